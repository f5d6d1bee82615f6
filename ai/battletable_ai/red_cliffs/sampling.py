"""Deals the cards that a seat cannot see, in ways that agree with its view and its memory."""

from collections.abc import Sequence
from typing import final

from mypy_extensions import i64

from battletable_ai.red_cliffs.memory import Memory, Sighting
from battletable_ai.search.model import Worlds
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.cards import EVENT
from battletable_games.red_cliffs.state import RedCliffsState
from battletable_games.red_cliffs.view import RedCliffsView
from battletable_games.red_cliffs.worlds import state_from_view, unseen_cards, with_hidden
from battletable_games.state import Event


@final
class RedCliffsWorlds(Worlds):
    def __init__(self, view: RedCliffsView, history: Sequence[Event]) -> None:
        memory = Memory(view.seats, history)
        self._sizes = list(view.hand_sizes)
        self._trash_size: i64 = view.trash_size
        self._draw_pile_size: i64 = view.draw_pile_size
        self._unplaced = unseen_cards(view)
        self._hands: list[list[int]] = [[] for _ in range(view.seats)]
        self._hands[view.seat] = list(view.hand)
        self._trash: list[int] = []
        self._doubtful: list[tuple[int, Sighting]] = []

        for card in memory.trash:
            self._place(card, self._trash, view.trash_size)
        for seat, sightings in enumerate(memory.hands):
            for sighting in sightings:
                if sighting.chance == 1.0:
                    self._place(sighting.card, self._hands[seat], self._sizes[seat])
                else:
                    self._doubtful.append((seat, sighting))
        # The Event is never in a hand, and enters the Trash only in plain sight.
        self._event_places: i64 = 0
        if EVENT in self._unplaced:
            self._unplaced.remove(EVENT)
            seen_all = len(history) > 0 and view.draw_pile_size > 0
            unknown_trash = 0 if seen_all else view.trash_size - len(self._trash)
            self._event_places = view.draw_pile_size + unknown_trash
        self._public = state_from_view(view, [hand.copy() for hand in self._hands], [], [])

    def _place(self, card: int, place: list[int], size: int) -> None:
        if len(place) < size and card in self._unplaced:
            self._unplaced.remove(card)
            place.append(card)

    def sample(self, rng: Rng) -> RedCliffsState:
        cards = self._unplaced.copy()
        hands = [hand.copy() for hand in self._hands]
        trash = self._trash.copy()
        for holder, sighting in self._doubtful:
            has_room = len(hands[holder]) < self._sizes[holder]
            if rng.fraction() < sighting.chance and has_room and sighting.card in cards:
                cards.remove(sighting.card)
                hands[holder].append(sighting.card)
        rng.shuffle("world", cards)
        for seat in range(i64(len(hands))):
            _fill(hands[seat], self._sizes[seat], cards)
        event_at = rng.below(self._event_places) if self._event_places else i64(-1)
        if event_at >= self._draw_pile_size:
            trash.append(EVENT)
        _fill(trash, self._trash_size, cards)
        if 0 <= event_at < self._draw_pile_size:
            cards.insert(event_at, EVENT)
        return with_hidden(self._public, hands, cards, trash)


def _fill(place: list[int], size: i64, cards: list[int]) -> None:
    for _ in range(size - len(place)):
        place.append(cards.pop())
