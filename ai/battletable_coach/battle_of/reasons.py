"""A move in a few words, and why it may be good, from facts that its player knows."""

from collections.abc import Sequence

from battletable_coach.battle_of.sums import (
    coming_span,
    fighter_at,
    laid_span,
    own_best,
    possible_damage,
)
from battletable_games.battle_of.engine import moves as kinds
from battletable_games.battle_of.engine.cards import NO_CARD, is_royal, rank_of, set_of
from battletable_games.battle_of.engine.moves import card_in, kind_of, lane_of, target_lane_of
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.units import has_advantage, helping_royal, worth
from battletable_games.battle_of.engine.view import BattleView, FighterView, Phase
from battletable_games.battle_of.notation import format_card, format_cards
from battletable_games.battle_of.words.cards import ROYAL_NAMES
from battletable_games.battle_of.words.moves import describe_move, shown_total
from battletable_games.phrases import counted
from battletable_games.scene import Scene

_LAYING = (kinds.ADD_POWER, kinds.ADD_KING_CARD)


def describe(scene: Scene[BattleView], moves: Sequence[int]) -> tuple[str, str]:
    """The name of a move, or of the series that is sent in one go, and the reason."""
    view, move, card = scene.view, moves[0], card_in(moves[0])
    lane, target_lane = lane_of(move), target_lane_of(move)
    unit, target = view.armies[view.seat].units[lane], view.armies[1 - view.seat].units[target_lane]
    own, enemy, given = map(format_card, (unit, target, card))
    match kind_of(move):
        case kinds.DEPLOY:
            return _deployment(view, lane, [card_in(each) for each in moves])
        case kinds.ATTACK:
            return f"Attack {enemy} with {own}", _attack(view, lane, target_lane)
        case kinds.SHOOT:
            return f"Shoot {enemy}, leaving {given}", _arrow(view, target, card)
        case kinds.EXCHANGE:
            old = view.fighters()[0].unit
            gain = worth(card, view.rules) - worth(old, view.rules)
            return (
                f"Use the Jack for {given}",
                f"{gain} stronger, and {format_card(old)} comes back",
            )
        case kinds.ROUT:
            fighter, foe = view.fighters()
            best = own_best(fighter, foe.unit, view)
            return "Rout", f"saves cards; your best is {best}, to {laid_span(foe, view)}"
        case kinds.TAKE_BACK:
            return f"Take {given} back", f"a card worth {worth(card, view.rules)}, for nothing"
        case kinds.MOVE:
            return f"Move {own} to lane {target_lane + 1}", _in_lane(view, unit, target_lane)
        case kinds.REGROUP:
            return f"Regroup {own}", _regrouping(view, unit, lane)
        case kinds.REINFORCE:
            return f"Reinforce lane {lane + 1} with {given}", _in_lane(view, card, lane)
        case kinds.DONE:
            kept = (
                "leaves room to draw" if view.phase is Phase.QUEEN else "keeps your units in place"
            )
            return describe_move(move, view), kept
    return _power(view, moves)


def _deployment(view: BattleView, lane: int, cards: list[int]) -> tuple[str, str]:
    if lane + len(cards) < LANES or len(cards) == 1:
        return f"Deploy {format_card(cards[0])} in lane {lane + 1}", _in_lane(view, cards[0], lane)
    kept = [card for card in view.hand if card not in cards]
    return f"Deploy {format_cards(cards)}", f"keeps {format_cards(kept)} as Combat Power"


def _attack(view: BattleView, lane: int, target_lane: int) -> str:
    attacker, defender = (
        fighter_at(view, view.seat, lane),
        fighter_at(view, 1 - view.seat, target_lane),
    )
    theirs, _ = coming_span(defender, attacker.unit, 1 - view.seat, view)
    edge = "advantage; " if has_advantage(attacker.unit, defender.unit) else ""
    return f"{edge}you reach {own_best(attacker, defender.unit, view)}, they at most {theirs.most}"


def _arrow(view: BattleView, target: int, card: int) -> str:
    drop = worth(target, view.rules) - worth(card, view.rules)
    if is_royal(target) and not is_royal(card):
        return f"takes their {ROYAL_NAMES[rank_of(target)]}; the unit drops by {drop}"
    if drop > 0:
        return f"their unit drops by {drop}, your hand gains {drop}"
    return f"gives you {format_card(target)} for {format_card(card)}"


def _power(view: BattleView, moves: Sequence[int]) -> tuple[str, str]:
    fighter, foe = view.fighters()
    cards = [card_in(move) for move in moves if kind_of(move) in _LAYING]
    fighter = fighter._replace(power=(*fighter.power, *cards))
    total, attacking = shown_total(fighter, view), view.phase is Phase.POWER
    laid = " + ".join(map(format_card, fighter.power)) or "the unit alone"
    name = f"{'Attack' if attacking else 'Defend'} with {laid}"
    if any(kind_of(move) == kinds.ADD_KING_CARD for move in moves):
        name += " (one face up)"
    if not attacking:
        return name, _defence(view, fighter, foe, total)
    theirs, count = coming_span(foe, fighter.unit, 1 - view.seat, view)
    if total > theirs.most:
        return name, f"{total} is sure: they reach at most {theirs.most}"
    if total == theirs.most:
        return name, f"total {total}, which they can only tie"
    needed = total + 1 - worth(foe.unit, view.rules)
    if needed <= theirs.least - worth(foe.unit, view.rules):
        return name, f"a bluff: {total} wins only if they Rout"
    return name, f"total {total}; they need {needed} from {counted(count, 'card')}"


def _defence(view: BattleView, fighter: FighterView, foe: FighterView, total: int) -> str:
    theirs = laid_span(foe, view)
    if total > theirs.most:
        return f"{total} is sure: they have at most {theirs.most}"
    if (card := possible_damage(foe.unit, fighter.power, view)) != NO_CARD:
        return (
            f"{total} against {theirs}; may damage {format_card(foe.unit)} to {format_card(card)}"
        )
    return f"total {total} against their {theirs}"


def _in_lane(view: BattleView, unit: int, lane: int) -> str:
    """What a unit would be in a lane."""
    line = [card for card in view.armies[view.seat].units if card not in (NO_CARD, unit)]
    facing, units = view.armies[1 - view.seat].units[lane], set_of([*line, unit])
    if facing != NO_CARD and has_advantage(unit, facing):
        return f"has the advantage over {format_card(facing)} ahead"
    if helped := [card for card in line if helping_royal(card, units) == unit]:
        return f"as a {ROYAL_NAMES[rank_of(unit)]} it helps {format_cards(helped)}"
    if (royal := helping_royal(unit, units)) != NO_CARD:
        return f"your {ROYAL_NAMES[rank_of(royal)]} {format_card(royal)} helps it"
    if facing == NO_CARD:
        return f"worth {worth(unit, view.rules)}, against a unit yet unknown"
    edge = ", which has the advantage" if has_advantage(facing, unit) else ""
    return f"worth {worth(unit, view.rules)}, facing {format_card(facing)}{edge}"


def _regrouping(view: BattleView, unit: int, lane: int) -> str:
    facing, value = view.armies[1 - view.seat].units[lane], worth(unit, view.rules)
    if facing != NO_CARD and has_advantage(facing, unit):
        return f"{format_card(facing)} ahead has the advantage over it"
    if (best := max((worth(card, view.rules) for card in view.hand), default=0)) > value:
        return f"worth only {value}, and you hold a card worth {best}"
    return f"worth {value} as Combat Power, or in another lane"
