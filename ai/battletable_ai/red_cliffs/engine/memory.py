"""Card counting: what a seat's history says about the Trash and about the other hands."""

from collections.abc import Sequence

from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import EVENT, FROM_HAND, NO_CARD, TZQ, is_zero
from battletable_games.state import Event


class Sighting:
    """A card that was seen to enter a hand, and the chance that it is there still."""

    def __init__(self, card: int, chance: float) -> None:
        self.card = card
        self.chance = chance


class Memory:
    def __init__(self, seats: int, history: Sequence[Event]) -> None:
        self.hands: list[list[Sighting]] = [[] for _ in range(seats)]
        #: Only the cards that are known to be there.
        self.trash: list[int] = []
        self._hand_sizes = [0] * seats
        self._scored: list[int] = []
        self._piled: list[int] = []
        for event in history:
            self._note(event)

    def _note(self, event: Event) -> None:
        if isinstance(event, events.Discarded):
            self._piled.append(event.card)
            if not event.leftover:
                self._leave(event.seat, event.card)
        elif isinstance(event, events.Drew):
            self._hand_sizes[event.seat] += event.count - len(event.cards)
            for card in event.cards:
                self._enter(event.seat, card)
        elif isinstance(event, events.SetMade):
            self._note_set(event.seat, event.move)
        elif isinstance(event, events.ActionTaken):
            if is_zero(event.card):
                self._leave(event.seat, event.card)
                self._piled.append(event.card)
        elif isinstance(event, events.Raided):
            self._note_raid(event.seat, event.victim, event.card)
        elif isinstance(event, events.Salvaged):
            _take(self._piled, [event.card])
            self._enter(event.seat, event.card)
        elif isinstance(event, events.Redeployed):
            self._leave(event.seat, event.hand_card)
            self._enter(event.seat, event.score_card)
            _take(self._scored, [event.score_card])
            self._scored.append(event.hand_card)
        elif isinstance(event, events.EventResolved):
            _take(self._piled, event.cards)
            self.trash += [*event.cards, EVENT]
        elif isinstance(event, events.Reshuffled):
            _take(self._piled, event.pile_cards)
            self.trash = []
        elif isinstance(event, events.RoundBegan):
            self._begin_round(event.tzqs_from_draw_pile)

    def _note_set(self, seat: int, move: int) -> None:
        first, second, third = moves.cards_of(move)
        self._leave(seat, first)
        self._leave(seat, second)
        if moves.pile_of(move) == FROM_HAND:
            self._leave(seat, third)
        else:
            _take(self._piled, [third])
        self._scored.append(moves.kept_of(move))
        if moves.kind_of(move) == moves.PENG:
            self.trash += list(moves.leftovers_of(move))

    def _note_raid(self, seat: int, victim: int, card: int) -> None:
        if card != NO_CARD:
            self._leave(victim, card)
            self._enter(seat, card)
            return
        taken = 1.0 / max(self._hand_sizes[victim], 1)
        for sighting in self.hands[victim]:
            self.hands[seat].append(Sighting(sighting.card, sighting.chance * taken))
            sighting.chance *= 1.0 - taken
        self._hand_sizes[victim] -= 1
        self._hand_sizes[seat] += 1

    def _begin_round(self, tzqs_from_draw_pile: int) -> None:
        self.trash += self._scored + self._piled
        self._scored, self._piled = [], []
        for seat, hand in enumerate(self.hands):
            self.trash += [sighting.card for sighting in hand if sighting.chance == 1.0]
            self.hands[seat] = [Sighting(TZQ, 1.0)]
            self._hand_sizes[seat] = 1
        _take(self.trash, [TZQ] * (len(self.hands) - tzqs_from_draw_pile))

    def _enter(self, seat: int, card: int) -> None:
        self.hands[seat].append(Sighting(card, 1.0))
        self._hand_sizes[seat] += 1

    def _leave(self, seat: int, card: int) -> None:
        """Forget the surest sighting of the card, since that may be the copy that left."""
        self._hand_sizes[seat] -= 1
        surest: Sighting | None = None
        for sighting in self.hands[seat]:
            if sighting.card == card and (surest is None or sighting.chance > surest.chance):
                surest = sighting
        if surest is not None:
            self.hands[seat].remove(surest)


def _take(held: list[int], cards: Sequence[int]) -> None:
    for card in cards:
        if card in held:
            held.remove(card)
