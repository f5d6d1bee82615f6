"""A report on the fight at hand, the last one, or how a step works."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from battletable_coach.battle_of.drafts.attacking import Attacking
from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.drafts.powering import Powering
from battletable_coach.battle_of.drafts.routing import Routing
from battletable_coach.battle_of.drafts.shooting import Shooting
from battletable_coach.battle_of.recollection import PastSkirmish, last_skirmish
from battletable_coach.battle_of.spots import OWN, Spot
from battletable_coach.battle_of.sums import (
    Span,
    coming_span,
    fighter_at,
    laid_span,
    own_best,
    possible_damage,
)
from battletable_games.battle_of.engine import events as told
from battletable_games.battle_of.engine.cards import NO_CARD, rank_of
from battletable_games.battle_of.engine.units import has_advantage, worth
from battletable_games.battle_of.engine.view import BattleView, FighterView, Phase
from battletable_games.battle_of.words.cards import ROYAL_NAMES, named
from battletable_games.phrases import counted
from battletable_games.prose import (
    Prose,
    SeatName,
    Tone,
    Toned,
)
from battletable_games.scene import Scene
from battletable_games.state import Event

BattleScene: TypeAlias = Scene[BattleView]


@dataclass
class Sum:
    """One side of a skirmish."""

    seat: int
    heading: Prose
    #: The unit, and the Combat Power that is seen.
    cards: Sequence[int]
    #: Empty for a unit that routs.
    total: str
    face_down: int = 0
    #: How many cards may yet be laid.
    to_come: int = 0
    note: str = ""


@dataclass
class Report:
    title: str
    sums: list[Sum] = field(default_factory=list)
    remarks: list[Prose] = field(default_factory=list)


def report_on(scene: BattleScene, draft: BattleDraft, events: Sequence[Event]) -> Report:
    """`events` are the scene's, less any that the client is yet to show."""
    view = scene.view
    if view.phase in (Phase.START, Phase.DEPLOY):
        return Report("Deployment", remarks=list(_DEPLOYMENT))
    if isinstance(draft, Shooting):
        return _arrow(draft)
    if isinstance(draft, Attacking) and draft.picked:
        seat, (unit, target) = view.seat, draft.picked
        return _fight(
            scene, draft, fighter_at(view, seat, unit.at), fighter_at(view, 1 - seat, target.at)
        )
    if view.attacker and view.defender and view.phase in (Phase.POWER, Phase.DEFEND):
        fullest = scene.open_views or (view, view)
        attacker = fullest[view.active_seat].attacker or view.attacker
        defender = fullest[1 - view.active_seat].defender or view.defender
        return _fight(scene, draft, attacker, defender)
    if (fought := last_skirmish(events)) is not None:
        return _outcome(scene, fought)
    goal = counted(view.rules.points_to_win, "point")
    remarks: list[Prose] = [f"Each unit taken is a point. The first to {goal} wins."]
    if view.phase is Phase.LINE_UP:
        remarks.insert(0, Toned(_does(scene, view.active_seat, "start")))
    return Report("The battle", remarks=remarks)


_DEPLOYMENT = (
    "Lay four units face down. The highest unit starts.",
    "The other cards stay in your hand as Combat Power.",
)


def _does(scene: BattleScene, seat: int, verb: str, rest: Prose = "") -> Prose:
    """As in "You attack" and "Ann attacks"."""
    if seat == scene.seat:
        return (f"You {verb}", rest)
    return (SeatName(scene.names[seat]), f" {verb}s", rest)


def _fight(
    scene: BattleScene, draft: BattleDraft, attacker: FighterView, defender: FighterView
) -> Report:
    view, seat = scene.view, scene.view.active_seat
    attack, attack_span = _side(scene, draft, seat, attacker, defender.unit, "attack")
    defence, defence_span = _side(scene, draft, 1 - seat, defender, attacker.unit, "defend")
    report = Report("Skirmish" if view.attacker else "If you attack", [attack, defence])
    if isinstance(draft, Routing):
        defence.heading, defence.total, defence.to_come = _does(scene, 1 - seat, "rout"), "", 0
        report.remarks = [Toned("They score, unharmed", Tone.CAUTION)]
    elif isinstance(draft, Powering) and draft.plan():
        own, other = (attack_span, defence_span)[:: 1 if view.seat == seat else -1]
        report.remarks = [_prospect(own.least, other, attacking=view.seat == seat)]
        if draft.king_card != NO_CARD:
            report.remarks.append((named(draft.king_card), " lies face up"))
        fighter, foe = (attacker, defender)[:: 1 if view.seat == seat else -1]
        for whose, unit, may_win in (
            ("your", fighter.unit, own.least > other.least),
            ("their", foe.unit, other.most > own.least),
        ):
            if may_win and (card := possible_damage(unit, draft.cards, view)) != NO_CARD:
                line = (named(card), f" may damage {whose} ", named(unit))
                report.remarks.append(line)
    return report


def _side(
    scene: BattleScene, draft: BattleDraft, seat: int, fighter: FighterView, foe: int, verb: str
) -> tuple[Sum, Span]:
    view, to_come = scene.view, 0
    sent = view.phase is Phase.DEFEND and seat == view.active_seat
    if seat == view.seat:
        picks = draft.cards if isinstance(draft, Powering) else []
        unit = draft.pending_units().get(Spot(OWN, fighter.lane), fighter.unit)
        fighter = fighter._replace(unit=unit, power=(*fighter.power, *picks))
    if sent or fighter.power:
        span = laid_span(fighter, view)
    else:
        span, to_come = coming_span(fighter, foe, seat, view)
        if seat == view.seat and view.hand:
            least = min(worth(card, view.rules) for card in view.hand)
            span = Span(worth(fighter.unit, view.rules) + least, own_best(fighter, foe, view))
    notes = ["advantage"] if has_advantage(fighter.unit, foe) else []
    if fighter.royal != NO_CARD:
        notes.append(f"{ROYAL_NAMES[rank_of(fighter.royal)]} helps")
    cards, heading = [fighter.unit, *fighter.power], _does(scene, seat, verb)
    side = Sum(seat, heading, cards, str(span), fighter.hidden_count, to_come, ", ".join(notes))
    return side, span


def _prospect(total: int, other: Span, *, attacking: bool) -> Prose:
    if total > other.most:
        return Toned("You cannot lose", Tone.GOOD)
    if total == other.most and total > other.least:
        return Toned("They can only tie", Tone.GOOD)
    if total <= other.least:
        return Toned("You cannot win", Tone.BAD)
    if attacking:
        return f"They need {total + 1} to win"
    return f"That beats {Span(other.least, total - 1)}"


def _arrow(draft: Shooting) -> Report:
    if not draft.picked:
        text = "Take an enemy unit into your hand, and leave a card of its suit in its place."
        return Report("Arrow", remarks=[text])
    target, card = draft.picked
    return Report(
        "Arrow",
        remarks=[
            (named(draft.enemy[target.at]), " goes to your hand."),
            (named(card.at), f" becomes their unit in lane {target.at + 1}."),
        ],
    )


def _outcome(scene: BattleScene, fought: PastSkirmish) -> Report:
    attack, answer = fought.attack, fought.answer
    heading = _does(scene, attack.seat, "attack")
    sums = [Sum(attack.seat, heading, [attack.unit, *attack.power], str(attack.total))]
    if isinstance(answer, told.Routed):
        sums.append(Sum(answer.seat, _does(scene, answer.seat, "rout"), [answer.unit], ""))
        result = "A Rout"
    else:
        heading = _does(scene, answer.seat, "defend")
        sums.append(Sum(answer.seat, heading, [answer.unit, *answer.power], str(answer.total)))
        low, high = sorted((attack.total, answer.total))
        result = f"{high} beats {low}" if high > low else f"{high} equals {low}"
    remarks = [_remark(scene, event) for event in fought.aftermath] or [Toned(result)]
    fresh = scene.view.attacker is not None or any(
        isinstance(event, told.PointScored | told.Tied) for event in scene.events
    )
    return Report("Skirmish" if fresh else "Last skirmish", sums, remarks)


def _remark(scene: BattleScene, event: Event) -> Prose:
    match event:
        case told.PointScored(seat, _, target):
            tone = Tone.GOOD if seat == (scene.seat or 0) else Tone.BAD
            taken = (" ", named(target), ": +1")
            return Toned(_does(scene, seat, "take", taken), tone)
        case told.Damaged(unit=unit, card=card) if card == NO_CARD:
            return (named(unit), " takes no damage")
        case told.Damaged(unit=unit, card=card):
            return ("Damage: ", named(unit), " falls to ", named(card))
        case told.QueenReturned(card=card):
            return ("Queen returns ", "nothing" if card == NO_CARD else named(card))
    return Toned("A tie: both units stay")
