"""Events to and from their messages."""

from collections.abc import Iterable

from battletable.v1 import red_cliffs_pb2 as pb
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.rules import Category
from battletable_games.red_cliffs.engine.scoring import ScoreLine
from battletable_games.red_cliffs.notation import CARD_TEXT, parse_card
from battletable_games.red_cliffs.wire.moves import (
    PILE_VALUES,
    PILES,
    read_optional_card,
    read_set,
    write_redeploy,
    write_salvage,
    write_set,
)
from battletable_games.state import Event

_Message = pb.RedCliffsEvent


def _texts(cards: Iterable[int]) -> list[str]:
    return [CARD_TEXT[card] for card in cards]


def _cards(texts: Iterable[str]) -> tuple[int, ...]:
    return tuple(map(parse_card, texts))


def write_event(event: Event, message: pb.RedCliffsEvent) -> None:
    match event:
        case events.Drew():
            drew = message.drew
            drew.seat, drew.count = event.seat, event.count
            drew.reason = _Message.Drew.Reason.ValueType(event.reason.value)
            drew.cards.extend(_texts(event.cards))
        case events.Discarded():
            discarded = message.discarded
            discarded.seat, discarded.card = event.seat, CARD_TEXT[event.card]
            discarded.pile, discarded.leftover = PILE_VALUES[event.pile], event.leftover
        case events.TurnBegan():
            message.turn_began.seat = event.seat
        case events.SetMade():
            message.set_made.seat = event.seat
            message.set_made.peng = moves.kind_of(event.move) == moves.PENG
            write_set(event.move, message.set_made.set)
        case events.ActionTaken():
            message.action_taken.seat = event.seat
            message.action_taken.card = CARD_TEXT[event.card]
        case events.BeautyDeclined():
            message.beauty_declined.seat = event.seat
        case events.Raided():
            message.raided.seat, message.raided.victim = event.seat, event.victim
            message.raided.card = CARD_TEXT[event.card]
        case events.Salvaged():
            message.salvaged.seat = event.seat
            write_salvage(event.card, event.pile, event.lower, message.salvaged.salvage)
        case events.Redeployed():
            message.redeployed.seat = event.seat
            write_redeploy(event.score_card, event.hand_card, message.redeployed.redeploy)
        case events.Reshuffled():
            message.reshuffled.count = event.size
            message.reshuffled.pile_cards.extend(_texts(event.pile_cards))
        case events.EventReturned():
            message.event_returned.SetInParent()
        case events.EventResolved():
            message.event_resolved.seat = event.seat
            message.event_resolved.cards.extend(_texts(event.cards))
        case events.GameBegan():
            message.game_began.target = event.target
            message.game_began.commands.extend(event.commands)
        case events.RoundBegan():
            message.round_began.round, message.round_began.starter = event.round, event.starter
            message.round_began.tzqs_from_draw_pile = event.tzqs_from_draw_pile
        case events.LastLap():
            message.last_lap.seat, message.last_lap.last_seat = event.seat, event.last_seat
        case events.RoundScored():
            _write_scores(event, message.round_scored)
        case events.GameWon():
            message.game_won.winning_seats.extend(event.seats)
            message.game_won.score = event.score
            message.game_won.margin = _Message.GameWon.Margin.ValueType(event.margin.value)


def _write_scores(event: events.RoundScored, message: pb.RedCliffsEvent.RoundScored) -> None:
    message.round = event.round
    for seat in event.seats:
        lines = message.seats.add(
            cards=_texts(seat.cards), bonus=seat.bonus, points=seat.points
        ).lines
        for line in seat.lines:
            category = line.category.name.lower()
            lines.add(category=category, cards=_texts(line.cards), points=line.points)
    for side in event.sides:
        message.sides.add(before=side.before, gained=side.gained, after=side.after)


def read_event(message: pb.RedCliffsEvent) -> Event | None:
    try:
        return _read_event(message)
    except (ValueError, KeyError):
        return None  # A later version's reason, pile or category. The event's text still tells it.


def _read_event(message: pb.RedCliffsEvent) -> Event | None:
    kind = message.WhichOneof("kind")
    if kind is None:
        return None
    told = getattr(message, kind)
    match kind:
        case "drew":
            reason = events.DrawReason(told.reason)
            return events.Drew(told.seat, told.count, _cards(told.cards), reason)
        case "discarded":
            card = parse_card(told.card)
            return events.Discarded(told.seat, card, PILES[told.pile], told.leftover)
        case "turn_began":
            return events.TurnBegan(told.seat)
        case "set_made":
            return events.SetMade(told.seat, read_set(told.set, told.peng))
        case "action_taken":
            return events.ActionTaken(told.seat, parse_card(told.card))
        case "beauty_declined":
            return events.BeautyDeclined(told.seat)
        case "raided":
            return events.Raided(told.seat, told.victim, read_optional_card(told.card))
        case "salvaged":
            card, pile = parse_card(told.salvage.card), PILES[told.salvage.pile]
            return events.Salvaged(told.seat, card, pile, told.salvage.lower)
        case "redeployed":
            swapped = _cards([told.redeploy.score_card, told.redeploy.hand_card])
            return events.Redeployed(told.seat, *swapped)
        case "reshuffled":
            return events.Reshuffled(told.count, _cards(told.pile_cards))
        case "event_returned":
            return events.EventReturned()
        case "event_resolved":
            return events.EventResolved(told.seat, _cards(told.cards))
        case "game_began":
            return events.GameBegan(tuple(told.commands), told.target)
        case "round_began":
            return events.RoundBegan(told.round, told.starter, told.tzqs_from_draw_pile)
        case "last_lap":
            return events.LastLap(told.seat, told.last_seat)
        case "round_scored":
            return _read_scores(told)
        case "game_won":
            return events.GameWon(tuple(told.winning_seats), told.score, events.Margin(told.margin))


def _read_scores(message: pb.RedCliffsEvent.RoundScored) -> events.RoundScored:
    seats = tuple(
        events.SeatScore(
            _cards(seat.cards), tuple(map(_read_line, seat.lines)), seat.bonus, seat.points
        )
        for seat in message.seats
    )
    sides = tuple(events.SideScore(side.before, side.gained, side.after) for side in message.sides)
    return events.RoundScored(message.round, seats, sides)


def _read_line(message: pb.RedCliffsEvent.ScoreLine) -> ScoreLine:
    return ScoreLine(Category[message.category.upper()], _cards(message.cards), message.points)
