"""Each event as a sentence for the log."""

from collections.abc import Sequence

from battletable_games.battle_of.engine import events
from battletable_games.battle_of.engine.cards import NO_CARD
from battletable_games.battle_of.engine.rules import TURN_LIMIT
from battletable_games.battle_of.engine.units import has_advantage
from battletable_games.battle_of.notation import format_card, format_cards
from battletable_games.battle_of.words.cards import card_list, unit_name
from battletable_games.phrases import counted
from battletable_games.state import Event


def describe_event(event: Event, names: Sequence[str]) -> str:
    text = _skirmish(event, names) or _turn(event, names) or _start_and_end(event, names)
    if text is None:
        raise TypeError(f"{type(event).__name__} is not an event of the lane battle")
    return text


def _skirmish(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.AttackDeclared(seat, lane, unit, target_lane, target):
            text = (
                f"{names[seat]} attacks {unit_name(target)} in lane {target_lane + 1} with "
                f"{unit_name(unit)}{'' if lane == target_lane else f' from lane {lane + 1}'}."
            )
            if has_advantage(unit, target):
                return f"{text} The attacker has the advantage."
            if has_advantage(target, unit):
                return f"{text} The defender has the advantage."
            return text
        case events.JackExchanged(seat, _, unit, card):
            return f"{names[seat]}'s Jack exchanges {unit_name(unit)} for {format_card(card)}."
        case events.PowerLaid(seat, hidden_count, king_card):
            king = "" if king_card == NO_CARD else f", and {format_card(king_card)} for the King"
            return f"{names[seat]} lays {counted(hidden_count, 'card')} face down{king}."
        case events.Defended(seat, unit, power, total):
            return f"{names[seat]} defends: {_sum(unit, power)} = {total}."
        case events.Routed(seat, unit):
            return f"{names[seat]} routs, and gives up {unit_name(unit)}."
        case events.PowerShown(seat, unit, power, total):
            return f"{names[seat]} shows {_sum(unit, power)} = {total}."
        case events.Tied(total):
            return f"A tie at {total}: both units stay."
        case events.PointScored(seat, _, target, points):
            return f"{names[seat]} takes {unit_name(target)}, and has {counted(points, 'point')}."
        case events.Damaged(seat, _, unit, card):
            fate = "takes no damage" if card == NO_CARD else f"is damaged to {format_card(card)}"
            return f"{names[seat]}'s {unit_name(unit)} {fate}."
        case events.QueenReturned(seat, card):
            returned = "nothing" if card == NO_CARD else f"{format_card(card)} to the hand"
            return f"{names[seat]}'s Queen returns {returned}."
        case events.PowerDiscarded(cards):
            verb = "are" if len(cards) > 1 else "is"
            return f"{card_list(cards) or 'No Combat Power'} {verb} discarded."
    return None


def _turn(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.TurnBegan(seat, turn):
            return f"Turn {turn}: {names[seat]}."
        case events.Drew(seat, count, cards):
            return f"{names[seat]} draws {card_list(cards) or counted(count, 'card')}."
        case events.ArrowShot(seat, target_lane, target, card):
            return (
                f"{names[seat]} shoots {unit_name(target)} in lane {target_lane + 1}, takes it "
                f"into the hand, and leaves {format_card(card)} in its place."
            )
        case events.AttackSkipped(seat, empty_hand):
            cause = "the hand is empty" if empty_hand else "no unit has a target"
            return f"{names[seat]} cannot attack: {cause}."
        case events.Moved(seat, lane, unit, gap):
            return f"{names[seat]} moves {unit_name(unit)} from lane {lane + 1} to lane {gap + 1}."
        case events.Regrouped(seat, lane, unit):
            return f"{names[seat]} regroups {unit_name(unit)} from lane {lane + 1} into the hand."
        case events.ReinforcementDue(seat, count):
            return f"{names[seat]} must fill {counted(count, 'gap')}."
        case events.Reinforced(seat, lane, unit):
            return f"{names[seat]} reinforces lane {lane + 1} with {unit_name(unit)}."
        case events.Reshuffled(count):
            return f"The discard pile is shuffled into a draw pile of {counted(count, 'card')}."
    return None


def _start_and_end(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case events.Deployed(seat):
            return f"{names[seat]} has laid four units face down."
        case events.UnitsShown(seat, units):
            return f"{names[seat]} turns up {format_cards(units)}."
        case events.StarterChosen(seat, by_lot):
            cause = "by lot, as the ranks are equal" if by_lot else "with the higher units"
            return f"{names[seat]} starts, {cause}."
        case events.GameEnded(winning_seats, points, by_turn_limit):
            limit = f"All {TURN_LIMIT} turns are played. " if by_turn_limit else ""
            result = f"{names[winning_seats[0]]} wins" if winning_seats else "It is a draw"
            return f"{limit}{result}, {max(points)} to {min(points)}."
    return None


def _sum(unit: int, power: Sequence[int]) -> str:
    return " + ".join(map(format_card, (unit, *power)))
