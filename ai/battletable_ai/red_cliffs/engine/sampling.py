"""Deals the cards that a seat cannot see, in ways that agree with its view and its memory."""

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.memory import Memory, Sighting
from battletable_ai.search.model import Worlds
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.cards import EVENT
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.engine.worlds import ask_again, unseen_cards, visible_state
from battletable_games.state import Event


@final
class RedCliffsWorlds(Worlds):
    def __init__(self, view: RedCliffsView, history: Sequence[Event]) -> None:
        memory = Memory(view.seats, history)
        self._sizes: Final = vec[i64](view.hand_sizes)
        self._trash_size: i64 = view.trash_size
        self._draw_pile_size: i64 = view.draw_pile_size
        self._doubtful: list[tuple[int, Sighting]] = []
        # Every card is put where it is known to be, and all others in the draw pile.
        known = visible_state(view)
        self._known: Final = known
        known.draw_pile.become(unseen_cards(view))

        for card in memory.trash:
            _deal_to(card, known, known.trash, view.trash_size)
        for seat, sightings in enumerate(memory.hands):
            for sighting in sightings:
                if sighting.chance == 1.0:
                    _deal_to(sighting.card, known, known.hands[seat], self._sizes[seat])
                else:
                    self._doubtful.append((seat, sighting))
        # The Event is never in a hand, and enters the Trash only in plain sight.
        self._event_places: i64 = 0
        if known.draw_pile.find(EVENT) >= 0:
            known.draw_pile.remove(EVENT)
            seen_all = len(history) > 0 and view.draw_pile_size > 0
            unknown_trash = 0 if seen_all else view.trash_size - len(known.trash)
            self._event_places = view.draw_pile_size + unknown_trash

    def sample(self, rng: Rng) -> RedCliffsState:
        world = self._known.copy()
        pile, trash = world.draw_pile, world.trash
        for holder, sighting in self._doubtful:
            if rng.fraction() < sighting.chance:
                _deal_to(sighting.card, world, world.hands[holder], self._sizes[holder])
        for last in range(pile.size - 1, 0, -1):
            pile.swap(last, rng.below(last + 1))
        for seat in range(len(self._sizes)):
            hand = world.hands[seat]
            while hand.size < self._sizes[seat]:
                hand.push_sorted(pile.pop())
        event_at = rng.below(self._event_places) if self._event_places else i64(-1)
        if event_at >= self._draw_pile_size:
            trash.push(EVENT)
        while trash.size < self._trash_size:
            trash.push(pile.pop())
        if 0 <= event_at < self._draw_pile_size:
            pile.push(EVENT)
            pile.swap(event_at, pile.size - 1)
        ask_again(world)
        return world


def _deal_to(card: i64, world: RedCliffsState, stack: Stack, size: i64) -> None:
    """Move it out of the draw pile, unless a history with gaps has made that impossible."""
    if stack.size < size and world.draw_pile.find(card) >= 0:
        world.draw_pile.remove(card)
        stack.push_sorted(card)
