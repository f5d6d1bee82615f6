"""Deploying and reinforcing: hand cards go into the gaps of one's own line."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import NO_CARD
from battletable_games.battle_of.engine.moves import card_in, kind_of, lane_of, move_of
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.notation import format_card
from battletable_games.phrases import counted
from battletable_games.prose import (
    Prose,
    marked,
)


class Filling(BattleDraft):
    def __init__(self, view: BattleView, moves: Sequence[int]) -> None:
        super().__init__(view, moves)
        self._deploying = view.phase is Phase.DEPLOY
        self._gaps = [lane for lane, unit in enumerate(self.own) if unit == NO_CARD]
        self._wanted = min(len(self._gaps), len(view.hand))
        #: Cards by lane, in the order picked.
        self._placed: dict[int, int] = {}
        self._chosen_gap: int | None = None

    @property
    def next_gap(self) -> int | None:
        """Where the next card goes."""
        if len(self._placed) == self._wanted:
            return None
        if self._chosen_gap is not None:
            return self._chosen_gap
        return next(lane for lane in self._gaps if lane not in self._placed)

    def fitting(self) -> list[Spot]:
        if self.next_gap is None:
            return []
        cards = [card for card in self.view.hand if card not in self._placed.values()]
        return [*(Spot(HAND, card) for card in cards), Spot(OWN, self.next_gap)]

    def pick(self, spot: Spot) -> None:
        if spot.row == ENEMY:
            raise PickError("That is the enemy's line. Pick a card from your hand.")
        if spot.row == OWN:
            self._choose_gap(spot.at)
        elif spot in self.picked:
            self._placed = {lane: card for lane, card in self._placed.items() if card != spot.at}
        elif self.next_gap is not None:
            self._placed[self.next_gap], self._chosen_gap = spot.at, None
        elif self._wanted == 1:
            self._placed = dict.fromkeys(self._placed, spot.at)
        else:
            raise PickError("Every lane is filled. Pick a placed card again to take it back.")
        self._note_picks()

    def back(self) -> None:
        if self._placed:
            self._placed.popitem()
        self._chosen_gap = None
        self._note_picks()

    def point_along(self, moves: Sequence[int]) -> None:
        self._placed = {lane_of(move): card_in(move) for move in moves}
        self._note_picks()

    def plan(self) -> tuple[int, ...]:
        lanes = sorted(self._placed)
        # The rules fill gaps from the left, unless cards are short. A reinforcement lies face up,
        # so it may go alone; a deployment goes whole, so that it can be rearranged to the last.
        in_order = self._wanted < len(self._gaps) or lanes == self._gaps[: len(lanes)]
        if not in_order or (self._deploying and len(lanes) < self._wanted):
            return ()
        kind = kind_of(self.moves[0])
        return tuple(move_of(kind, lane, 0, self._placed[lane]) for lane in lanes)

    def summary(self) -> str:
        cards = " ".join(format_card(card) for _, card in sorted(self._placed.items()))
        return f"Deploy {cards}" if self._deploying else f"Reinforce with {cards}"

    def prompt(self) -> Prose:
        verb = "Deploy" if self._deploying else "Reinforce"
        if self.next_gap is None:
            return marked(f"{verb}: <confirm> confirms, <back> takes a card back.")
        if self._wanted < len(self._gaps):
            cards = counted(self._wanted - len(self._placed), "card")
            return f"{verb}: {cards} left. Fill lane {self.next_gap + 1}, or pick another gap."
        left = self._wanted - len(self._placed)
        more = f" ({left} to fill)" if left > 1 else ""
        return f"{verb}: pick a card for lane {self.next_gap + 1}{more}."

    def pending_units(self) -> dict[Spot, int]:
        return {Spot(OWN, lane): card for lane, card in self._placed.items()}

    def _choose_gap(self, lane: int) -> None:
        if lane not in self._gaps:
            raise PickError(f"Lane {lane + 1} has a unit. Only gaps can be filled.")
        self._placed.pop(lane, None)
        self._chosen_gap = lane
        if len(self._placed) == self._wanted:  # no card is left, so the last one moves here
            self._placed[lane], self._chosen_gap = self._placed.popitem()[1], None

    def _note_picks(self) -> None:
        self.picked = [Spot(HAND, card) for card in self._placed.values()]
