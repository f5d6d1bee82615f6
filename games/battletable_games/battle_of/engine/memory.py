"""Card counting: what a seat's history says about the cards that its view does not show."""

from collections.abc import Sequence

from mypy_extensions import i64

from battletable_games.battle_of.engine import events
from battletable_games.battle_of.engine.cards import DECK, NO_CARD, just, set_of
from battletable_games.state import Event


class Memory:
    """Sets of cards. Every card that is discarded or taken was shown first, so these are exact."""

    def __init__(self, seat: int, history: Sequence[Event]) -> None:
        self._seat = seat
        #: Surely in the other hand, or face down from it.
        self.held: i64 = 0
        #: Those of `held` that everybody saw go there, so that it takes no counting to know them.
        self.seen_in_hand: i64 = 0
        self.discarded: i64 = 0
        self.taken: i64 = 0
        # In the draw pile, or drawn from it by the other seat.
        self._unseen: i64 = DECK
        for event in history:
            self._follow_hands(event)
            self._follow_piles(event)

    def _follow_hands(self, event: Event) -> None:
        if isinstance(event, events.Drew):
            self._see(set_of(event.cards))
        elif isinstance(event, events.UnitsShown):
            self._see(set_of(event.units))
        elif isinstance(event, (events.PowerShown, events.Defended)):
            self._see(set_of(event.power))
        elif isinstance(event, events.PowerLaid) and event.king_card != NO_CARD:
            self._see(just(event.king_card))
        elif isinstance(event, events.Reinforced):
            self._see(just(event.unit))
        elif isinstance(event, events.ArrowShot):
            self._see(just(event.card))
            self._enters_hand(event.seat, event.target)
        elif isinstance(event, events.JackExchanged):
            self._see(just(event.card))
            self._enters_hand(event.seat, event.unit)
        elif isinstance(event, events.Regrouped):
            self._enters_hand(event.seat, event.unit)
        elif isinstance(event, events.QueenReturned) and event.card != NO_CARD:
            self._enters_hand(event.seat, event.card)

    def _follow_piles(self, event: Event) -> None:
        if isinstance(event, events.PowerDiscarded):
            self.discarded |= set_of(event.cards)
        elif isinstance(event, events.PointScored):
            self.taken |= just(event.target)
        elif isinstance(event, events.Damaged) and event.card != NO_CARD:
            self.discarded = self.discarded & ~just(event.card) | just(event.unit)
        elif isinstance(event, events.Reshuffled):
            # The draw pile was empty, so the other hand holds every card not yet seen.
            self.held |= self._unseen
            self._unseen = self.discarded
            self.discarded = 0

    def _see(self, cards: i64) -> None:
        self._unseen &= ~cards
        self.held &= ~cards
        self.seen_in_hand &= ~cards

    def _enters_hand(self, seat: int, card: int) -> None:
        if seat != self._seat:
            self.held |= just(card)
            self.seen_in_hand |= just(card)
