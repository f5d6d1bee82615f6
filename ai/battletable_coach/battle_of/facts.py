"""The facts in which two moves may differ, each weighed roughly in the worth of cards."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from battletable_coach.battle_of.outcome import Outcome
from battletable_coach.battle_of.sums import possible_damage
from battletable_coach.contrast import ONLY, Fact, Facts
from battletable_games.battle_of.engine import moves as kinds
from battletable_games.battle_of.engine.cards import NO_CARD, set_of
from battletable_games.battle_of.engine.units import has_advantage, helping_royal, reaches, worth
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.battle_of.notation import format_card

_Topics: TypeAlias = Iterator[tuple[str, Fact]]
_Line: TypeAlias = list[int]
_Pairs: TypeAlias = set[tuple[int, int]]

#: Of a card that is neither worth keeping nor worth getting rid of.
_MIDDLING_WORTH = 4.5
_POINT = 15
#: For each kind of pair: its weight, and the words for having and for lacking one.
_PAIRS = (
    (2, "lets {} attack {} with advantage", "misses the advantage of {} over {}"),
    (-2, "lets their {} attack {} with advantage", "avoids the advantage of their {} over {}"),
    (1.5, "has {} helping {}", "does not have {} helping {}"),
    (-1.5, "leaves their {} helping {}", "stops their {} helping {}"),
)


def facts(view: BattleView, series: Sequence[int], rival: Sequence[int]) -> Facts:
    own, other = Outcome(view, series), Outcome(view, rival)
    parts = _fight, _hand, _lines, _pairs
    return dict(topic for part in parts for topic in part(view, own, other))


def _fight(view: BattleView, own: Outcome, rival: Outcome) -> _Topics:
    if own.kind == kinds.ROUT:
        yield "total", Fact(-1, "gives up the point")
    # An arrow leaves the attack still to come, so it is not set against one.
    if (fight := own.fight) is None or rival.kind == kinds.SHOOT:
        return
    least, most = fight.theirs
    share = min(max((fight.total - least + 0.5) / (most - least + 1), 0), 1)
    words = f"reaches {ONLY}{fight.total} against {fight.theirs}"
    if fight.is_sure and rival.fight and rival.fight.is_sure:
        words = f"reaches {fight.total}" if fight.total > rival.fight.total else ""
    elif fight.is_sure:
        words = f"is sure to win with {fight.total}"
    yield "total", Fact(_POINT * share + fight.total / 40, words)
    if own.kind == kinds.ATTACK:
        target, helps = format_card(fight.foe), _helps(own.enemy)
        helped = sorted(unit for royal, unit in helps if royal == fight.foe)
        value = worth(fight.foe, view.rules)
        words = f"which helps {format_card(helped[0])}" if helped else f"worth {ONLY}{value}"
        yield (
            "target",
            Fact(value / 8 + len(helped), f"goes for {target}, {words}"),
        )
    for whose, unit, weight in (("your", fight.unit, -0.5), ("their", fight.foe, 0.3)):
        if (card := possible_damage(unit, fight.power, view)) != NO_CARD:
            drop: int = worth(unit, view.rules) - worth(card, view.rules)
            words = f"may damage {whose} {format_card(unit)} to {format_card(card)}"
            yield whose, Fact(weight * drop, words)
        elif whose == "your" and rival.fight and rival.fight.unit == unit:
            yield whose, Fact(0, f"lays no card that damages your {format_card(unit)}")


def _hand(view: BattleView, own: Outcome, rival: Outcome) -> _Topics:
    if {own.kind, rival.kind} == {kinds.SHOOT, kinds.ATTACK}:
        return

    def weight(card: int) -> float:
        return 0.6 * (int(worth(card, view.rules)) - _MIDDLING_WORTH)

    def told(card: int) -> str:
        is_good, name = weight(card) > 0, format_card(card)
        if card not in view.hand:
            return f"{'takes' if card in own.hand else 'does not take'} {name} into your hand"
        if card in own.hand:
            return f"saves {name}" if is_good else f"keeps the weak {name}"
        return f"spends {name}" if is_good else f"gets rid of {name}"

    leads = [(weight(card), card) for card in own.hand - rival.hand]
    leads += [(-weight(card), card) for card in rival.hand - own.hand]
    if leads:
        _, card = max(leads) if sum(lead for lead, _ in leads) > 0 else min(leads)
        yield "hand", Fact(sum(map(weight, own.hand)), told(card))


def _lines(view: BattleView, own: Outcome, rival: Outcome) -> _Topics:
    def strength(line: Sequence[int]) -> int:
        return sum(worth(unit, view.rules) for unit in line if unit != NO_CARD)

    if own.kind in (kinds.DEPLOY, kinds.REINFORCE):
        yield "line", Fact(0.7 * strength(own.line), f"has a line worth {ONLY}{strength(own.line)}")
    elif own.kind == kinds.SHOOT:
        drop = strength(view.armies[1 - view.seat].units) - strength(own.enemy)
        verb = "weakens" if drop > 0 else "strengthens"
        yield "enemy", Fact(0.7 * drop, f"{verb} their line by {ONLY}{abs(drop)}" if drop else "")
    elif own.kind == kinds.REGROUP:
        # The gap is filled from the hand, so the best card there takes the unit's place.
        best = max(own.hand, key=lambda card: worth(card, view.rules))
        gain = strength([*own.line, best]) - strength(view.armies[view.seat].units)
        if gain > 0:
            yield "line", Fact(0.5 * gain, f"makes room for {format_card(best)} in the line")


def _pairs(view: BattleView, own: Outcome, rival: Outcome) -> _Topics:
    def found(outcome: Outcome) -> list[_Pairs]:
        line, enemy = outcome.line, outcome.enemy
        return [_edges(line, enemy), _edges(enemy, line), _helps(line), _helps(enemy)]

    for (weight, has, lacks), ours, theirs in zip(_PAIRS, found(own), found(rival), strict=True):
        if len(ours) != len(theirs):
            more, fewer = sorted((ours, theirs), key=len, reverse=True)
            words = (has if more is ours else lacks).format(*map(format_card, max(more - fewer)))
            yield has, Fact(weight * len(ours), words)


def _edges(line: _Line, enemy: _Line) -> _Pairs:
    """Each unit, with each enemy that it could attack with the advantage."""
    return {
        (unit, foe)
        for lane, unit in enumerate(line)
        for target, foe in enumerate(enemy)
        if NO_CARD not in (unit, foe) and reaches(unit, lane, target) and has_advantage(unit, foe)
    }


def _helps(line: _Line) -> _Pairs:
    """Each Royal, with each unit that it helps."""
    pairs = ((helping_royal(unit, set_of(line)), unit) for unit in line if unit != NO_CARD)
    return {pair for pair in pairs if pair[0] != NO_CARD}
