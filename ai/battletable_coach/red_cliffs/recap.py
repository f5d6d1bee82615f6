"""What just happened, in fewer words than the log: only the moves that matter to the others."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from battletable_coach.red_cliffs.spots import CliffsScene, Spot, hand_spots
from battletable_games.prose import (
    Prose,
    SeatName,
)
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, NO_CARD
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import action_name, named, piles_name
from battletable_games.state import Event


class Headline(NamedTuple):
    line: Prose
    #: Such as "PENG!", for news that deserves a banner.
    flag: str = ""
    is_old: bool = False


def scored_rounds(scene: CliffsScene) -> list[events.RoundScored]:
    return [told.event for told in scene.history if isinstance(told.event, events.RoundScored)]


def this_round(scene: CliffsScene) -> Iterator[Event]:
    """The round's events, the newest first."""
    for told in reversed(scene.history):
        if isinstance(told.event, events.RoundBegan):
            return
        if told.event is not None:
            yield told.event


def since_own_turn(scene: CliffsScene) -> Iterator[Event]:
    """The newest first, back to the viewer's last set or discard; at most a lap."""
    turns = 0
    for event in this_round(scene):
        turns += isinstance(event, events.TurnBegan)
        if turns > scene.view.seats:
            return
        yield event
        if isinstance(event, events.SetMade | events.Discarded) and event.seat == scene.seat:
            return


def recap(scene: CliffsScene, most: int) -> list[Prose]:
    """The last few moves, the oldest first."""
    lines = filter(None, (_line(scene, event) for event in this_round(scene)))
    return list(islice(lines, most))[::-1]


def newly_kept(scene: CliffsScene, seat: int) -> set[int]:
    return {
        moves.kept_of(event.move)
        for event in since_own_turn(scene)
        if isinstance(event, events.SetMade) and event.seat == seat
    }


def just_drawn(scene: CliffsScene) -> set[Spot]:
    """The cards that came last into the hand, since the viewer last did anything."""
    seat, drawn = scene.seat, Counter[int]()
    for told in reversed(scene.history):
        match told.event:
            case events.Drew(who, _, cards, reason) if who == seat:
                if reason is not events.DrawReason.DEAL:
                    drawn.update(cards)
                break
            case events.Raided(who, _, card) | events.Salvaged(who, card) if who == seat:
                drawn[card] += 1
                break
            case events.SetMade(who) | events.Discarded(who) if who == seat:
                break
    return {spot for spot in hand_spots(scene.view.hand) if spot.copy < drawn[spot.card]}


def headline(scene: CliffsScene) -> Headline | None:
    """What nobody should miss, until play moves on. The viewer's lost card stays, as old news."""
    is_this_turn, movers = True, set[int]()
    for event in since_own_turn(scene):
        if flagged := _flag(scene, event):
            flag, seat = flagged
            # A refill can bring the Event in the very step that ends the turn.
            is_fresh = isinstance(event, events.EventResolved) and event in scene.events
            if movers <= {seat} and (is_this_turn or is_fresh):
                return Headline(_line(scene, event), flag)
        match event:
            case events.Raided(_, victim) if victim == scene.seat:
                return Headline(("Earlier: ", _line(scene, event)), is_old=True)
            case events.LastLap() if event in scene.events:
                return Headline(_line(scene, event))
            case events.TurnBegan():
                is_this_turn = False
            case events.SetMade(seat) | events.Discarded(seat) | events.ActionTaken(seat):
                movers.add(seat)
    return None


def _flag(scene: CliffsScene, event: Event) -> tuple[str, int] | None:
    """The banner's word, and the seat whose doing it is."""
    match event:
        case events.Raided(seat, victim) if victim == scene.seat:
            return "RAID", seat
        case events.SetMade(seat, move) if moves.kind_of(move) == moves.PENG:
            return "PENG!", seat
        case events.EventResolved(seat):
            return "EVENT", seat
    return None


def _line(scene: CliffsScene, event: Event) -> Prose:
    def say(seat: int, *parts: Prose) -> Prose:
        return _other_mover(scene, event, seat) or name(seat, "You"), " ", *parts

    def name(seat: int, own: str = "you") -> Prose:
        return own if seat == scene.seat else SeatName(scene.names[seat])

    match event:
        case events.SetMade(seat, move):
            pile, kept = moves.pile_of(move), named(moves.kept_of(move))
            source = "" if pile == FROM_HAND else f" from {PILE_LETTERS[pile]}"
            if moves.kind_of(move) == moves.PENG:
                return say(seat, "claimed ", named(moves.third_of(move)), source, ", kept ", kept)
            return say(seat, "made ", named(*moves.cards_of(move)), source, ", kept ", kept)
        case events.Discarded(seat, card, pile, False):
            return say(seat, "discarded ", named(card), f" to {PILE_LETTERS[pile]}")
        case events.ActionTaken(seat, card):
            return say(
                seat, "used ", named(card), f" to {action_name(scene.rules.action_of(card))}"
            )
        case events.Raided(seat, victim, card):
            return say(
                seat, "took ", "a card" if card == NO_CARD else named(card), " from ", name(victim)
            )
        case events.Salvaged(seat, card, pile):
            return say(seat, "took ", named(card), f" from {PILE_LETTERS[pile]}")
        case events.Redeployed(seat, score_card, hand_card):
            return say(seat, "put ", named(hand_card), " in place of ", named(score_card))
        case events.EventResolved():
            piles = piles_name(scene.rules.event_piles)
            return f"{scene.rules.event_name} cleared {piles}"
        case events.LastLap(_, last_seat):
            return name(last_seat, "You"), " will play the round's last turn"
    return ""


def _other_mover(scene: CliffsScene, event: Event, seat: int) -> Prose:
    """Who made the seat's move, if a stand-in or an earlier player did."""
    told = next(told for told in reversed(scene.history) if told.event is event)
    mover, occupant = told.mover, scene.names[seat]
    if mover is None or told.seat != seat:
        return ""
    if not mover.stand_in:
        return "" if mover.name == occupant else SeatName(mover.name)
    player = mover.name.rpartition("'s ")[0]
    if player == occupant and seat == scene.seat:
        return "Your stand-in"
    return SeatName(player), "'s stand-in"
