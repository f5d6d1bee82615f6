"""What the box beside the lanes says: the fight at hand, the last one, or how a step works."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from textual.content import Content

from battletable_coach.battle_of.sums import Span, coming_span, laid_span, own_best, unfought, wound
from battletable_games.battle_of.engine import events as told
from battletable_games.battle_of.engine.cards import NO_CARD, rank_of
from battletable_games.battle_of.engine.units import has_advantage, worth
from battletable_games.battle_of.engine.view import FighterView, Phase
from battletable_games.battle_of.words.cards import ROYAL_NAMES
from battletable_games.phrases import counted
from battletable_games.state import Event
from battletable_tui.battle_of.card_art import word
from battletable_tui.battle_of.choices.attacking import Attacking
from battletable_tui.battle_of.choices.powering import Powering
from battletable_tui.battle_of.choices.routing import Routing
from battletable_tui.battle_of.choices.shooting import Shooting
from battletable_tui.battle_of.picture import Picture
from battletable_tui.battle_of.recollection import Fought, last_skirmish
from battletable_tui.battle_of.spots import OWN, Spot
from battletable_tui.look.text import clip, plain

_LONGEST_NAME = 11


@dataclass
class Sum:
    """One side of a skirmish."""

    seat: int
    heading: Content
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
    remarks: list[Content] = field(default_factory=list)


def report_on(picture: Picture) -> Report:
    view, choice = picture.view, picture.choice
    if view.phase in (Phase.START, Phase.DEPLOY):
        return Report("Deployment", remarks=[plain(line) for line in _DEPLOYMENT])
    if isinstance(choice, Shooting):
        return _arrow(choice)
    if isinstance(choice, Attacking) and choice.picked:
        seat, (unit, target) = view.seat, choice.picked
        return _fight(picture, unfought(view, seat, unit.at), unfought(view, 1 - seat, target.at))
    if view.attacker and view.defender and view.phase in (Phase.POWER, Phase.DEFEND):
        attacker = picture.view_of(view.active_seat).attacker or view.attacker
        defender = picture.view_of(1 - view.active_seat).defender or view.defender
        return _fight(picture, attacker, defender)
    if (fought := last_skirmish(picture.events)) is not None:
        return _outcome(picture, fought)
    goal = counted(view.rules.points_to_win, "point")
    remarks = [plain(f"Each unit taken is a point. The first to {goal} wins.")]
    if view.phase is Phase.LINE_UP:
        remarks.insert(0, _does(picture, view.active_seat, "start").stylize("bold"))
    return Report("The battle", remarks=remarks)


_DEPLOYMENT = (
    "Lay four units face down. The highest unit starts.",
    "The other cards stay in your hand as Combat Power.",
)


def _does(picture: Picture, seat: int, verb: str, rest: str | Content = "") -> Content:
    """As in "You attack" and "Ann attacks"."""
    if seat == picture.scene.seat:
        return Content.assemble(f"You {verb}", rest)
    return Content.assemble(clip(picture.scene.names[seat], _LONGEST_NAME), f" {verb}s", rest)


def _fight(picture: Picture, attacker: FighterView, defender: FighterView) -> Report:
    view, seat = picture.view, picture.view.active_seat
    attack, attack_span = _side(picture, seat, attacker, defender.unit, "attack")
    defence, defence_span = _side(picture, 1 - seat, defender, attacker.unit, "defend")
    report = Report("Skirmish" if view.attacker else "If you attack", [attack, defence])
    choice = picture.choice
    if isinstance(choice, Routing):
        defence.heading, defence.total, defence.to_come = _does(picture, 1 - seat, "rout"), "", 0
        report.remarks = [plain("They score, unharmed", "$warning")]
    elif isinstance(choice, Powering) and choice.plan():
        own, other = (attack_span, defence_span)[:: 1 if view.seat == seat else -1]
        report.remarks = [_prospect(own.least, other, attacking=view.seat == seat)]
        if choice.king_card != NO_CARD:
            report.remarks.append(Content.assemble(word(choice.king_card), " lies face up"))
        fighter, foe = (attacker, defender)[:: 1 if view.seat == seat else -1]
        for whose, unit, may_win in (
            ("your", fighter.unit, own.least > other.least),
            ("their", foe.unit, other.most > own.least),
        ):
            if may_win and (card := wound(unit, choice.cards, view)) != NO_CARD:
                line = Content.assemble(word(card), f" may damage {whose} ", word(unit))
                report.remarks.append(line)
    return report


def _side(
    picture: Picture, seat: int, fighter: FighterView, foe: int, verb: str
) -> tuple[Sum, Span]:
    view, choice, to_come = picture.view, picture.choice, 0
    sent = view.phase is Phase.DEFEND and seat == view.active_seat
    if seat == view.seat:
        picks = choice.cards if isinstance(choice, Powering) else []
        unit = choice.ghosts().get(Spot(OWN, fighter.lane), fighter.unit)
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
    cards, heading = [fighter.unit, *fighter.power], _does(picture, seat, verb)
    side = Sum(seat, heading, cards, str(span), fighter.hidden_count, to_come, ", ".join(notes))
    return side, span


def _prospect(total: int, other: Span, *, attacking: bool) -> Content:
    if total > other.most:
        return plain("You cannot lose", "bold $success")
    if total == other.most and total > other.least:
        return plain("They can only tie", "bold $success")
    if total <= other.least:
        return plain("You cannot win", "bold $warning")
    if attacking:
        return plain(f"They need {total + 1} to win")
    return plain(f"That beats {Span(other.least, total - 1)}")


def _arrow(choice: Shooting) -> Report:
    if not choice.picked:
        text = "Take an enemy unit into your hand, and leave a card of its suit in its place."
        return Report("Arrow", remarks=[plain(text)])
    target, card = choice.picked
    return Report(
        "Arrow",
        remarks=[
            Content.assemble(word(choice.enemy[target.at]), " goes to your hand."),
            Content.assemble(word(card.at), f" becomes their unit in lane {target.at + 1}."),
        ],
    )


def _outcome(picture: Picture, fought: Fought) -> Report:
    attack, answer = fought.attack, fought.answer
    heading = _does(picture, attack.seat, "attack")
    sums = [Sum(attack.seat, heading, [attack.unit, *attack.power], str(attack.total))]
    if isinstance(answer, told.Routed):
        sums.append(Sum(answer.seat, _does(picture, answer.seat, "rout"), [answer.unit], ""))
        verdict = "A Rout"
    else:
        heading = _does(picture, answer.seat, "defend")
        sums.append(Sum(answer.seat, heading, [answer.unit, *answer.power], str(answer.total)))
        low, high = sorted((attack.total, answer.total))
        verdict = f"{high} beats {low}" if high > low else f"{high} equals {low}"
    remarks = [_remark(picture, event) for event in fought.aftermath] or [plain(verdict, "bold")]
    fresh = picture.view.attacker is not None or any(
        isinstance(event, told.PointScored | told.Tied) for event in picture.scene.events
    )
    return Report("Skirmish" if fresh else "Last skirmish", sums, remarks)


def _remark(picture: Picture, event: Event) -> Content:
    match event:
        case told.PointScored(seat, _, target):
            style = "bold $success" if seat == picture.seat_of(OWN) else "bold $warning"
            taken = Content.assemble(" ", word(target), ": +1")
            return _does(picture, seat, "take", taken).stylize_before(style)
        case told.Damaged(unit=unit, card=card) if card == NO_CARD:
            return Content.assemble(word(unit), " takes no damage")
        case told.Damaged(unit=unit, card=card):
            return Content.assemble("Damage: ", word(unit), " falls to ", word(card))
        case told.QueenReturned(card=card):
            return Content.assemble("Queen returns ", "nothing" if card == NO_CARD else word(card))
    return plain("A tie: both units stay", "bold")
