"""Combat Power. The rules take it card by card; here it is picked whole, and then sent."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import HAND, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import KING, NO_CARD, rank_of, set_of, suit_of
from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    COMMIT,
    ROUT,
    card_in,
    kind_of,
    move_of,
)
from battletable_games.battle_of.engine.units import most_cards, total
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.engine.worlds import visible_state
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES
from battletable_games.chance import Chance
from battletable_games.phrases import counted
from battletable_games.prose import (
    Prose,
    marked,
)


class Powering(BattleDraft):
    def __init__(self, view: BattleView, moves: Sequence[int]) -> None:
        super().__init__(view, moves)
        self.fighter, self._foe = view.fighters()
        self._most = most_cards(self.fighter.unit, self._foe.unit, self.fighter.royal)
        #: Which of the ways to lay the picks is meant.
        self.way = 0
        self._known_plans: dict[tuple[int, ...], list[tuple[int, ...]]] = {}

    @property
    def cards(self) -> list[int]:
        return [spot.at for spot in self.picked]

    @property
    def king_card(self) -> int:
        """The picked card that would lie face up for an attacker's King, or `NO_CARD`."""
        return _king_card(self.plan())

    @property
    def can_turn_card(self) -> bool:
        """Whether the picks could be laid with another card face up, or none."""
        return len(self._plans(self.cards)) > 1

    def turn_card(self) -> None:
        self.way = (self.way + 1) % len(self._plans(self.cards))

    def fitting(self) -> list[Spot]:
        cards = self.cards
        spare = [card for card in self.view.hand if card not in cards]
        return [Spot(HAND, card) for card in spare if self._plans([*cards, card])]

    def pick(self, spot: Spot) -> None:
        if spot.row != HAND:
            raise PickError("The fighters are settled. Pick Combat Power from your hand.")
        if spot in self.picked:
            self.picked.remove(spot)
        elif self._plans([*self.cards, spot.at]):
            self.picked.append(spot)
        elif self._most == 1:
            self.picked = [spot]
        elif len(self.fighter.power) + len(self.picked) < self._most:
            kind = UNIT_NAMES[suit_of(self.fighter.unit)]
            raise PickError(f"Your King's extra card must be {kind}, like the unit.")
        else:
            raise PickError(
                marked(f"{counted(self._most, 'card')} are the most. <back> takes one back.")
            )
        self.way = 0

    def back(self) -> None:
        super().back()
        self.way = 0

    def point_along(self, moves: Sequence[int]) -> None:
        self.picked = [Spot(HAND, card_in(move)) for move in moves if kind_of(move) != COMMIT]
        ways = [_king_card(plan) for plan in self._plans(self.cards)]
        self.way = ways.index(_king_card(moves)) if _king_card(moves) in ways else 0

    def plan(self) -> tuple[int, ...]:
        plans = self._plans(self.cards)
        return plans[self.way] if plans else ()

    def summary(self) -> str:
        power = set_of([*self.fighter.power, *self.cards])
        verb = "Attack" if self.view.phase is Phase.POWER else "Defend"
        return f"{verb} with a total of {total(self.fighter.unit, power, self.view.rules)}"

    def prompt(self) -> Prose:
        attacking = self.view.phase is Phase.POWER
        if self.plan():
            more = " You may pick another card first." if self.fitting() else ""
            return marked(f"<confirm> {'attacks' if attacking else 'defends'}.{more}")
        most = min(self._most, len(self.view.hand))
        cards = "a card" if most == 1 else f"up to {most} cards"
        if attacking:
            return f"Combat Power: pick {cards} to back {format_card(self.fighter.unit)}."
        rout = ", or Rout" if self.offered(ROUT) else ""
        return f"{format_card(self.fighter.unit)} is attacked: Defend with {cards}{rout}."

    def _plans(self, cards: Sequence[int]) -> list[tuple[int, ...]]:
        """A way to lay these cards for each card that could lie face up, with none first."""
        if (key := tuple(cards)) not in self._known_plans:
            self._known_plans[key] = self._find_plans(cards)
        return self._known_plans[key]

    def _find_plans(self, cards: Sequence[int]) -> list[tuple[int, ...]]:
        by_king_card: dict[int, tuple[int, ...]] = {}
        if len(cards) <= self._most:
            for moves in self._orders(cards):
                if _king_card(moves) not in by_king_card and (plan := self._tried(moves)):
                    by_king_card[_king_card(moves)] = plan
        return [plan for _, plan in sorted(by_king_card.items())]

    def _orders(self, cards: Sequence[int]) -> Iterator[tuple[int, ...]]:
        for order in permutations(cards):
            moves = [move_of(ADD_POWER, card=card) for card in order]
            yield tuple(moves)
            if order and rank_of(self.fighter.royal) == KING:
                yield (*moves[:-1], move_of(ADD_KING_CARD, card=order[-1]))

    def _tried(self, moves: tuple[int, ...]) -> tuple[int, ...]:
        """The moves, and a commit if they leave one owed; or none, if the rules refuse them."""
        state, seat = visible_state(self.view), self.view.seat
        for move in moves:
            if move not in state.moves(seat):
                return ()
            state.apply(seat, move, Chance())
        if seat not in state.owing():
            return moves
        return (*moves, move_of(COMMIT)) if move_of(COMMIT) in state.moves(seat) else ()


def _king_card(moves: Sequence[int]) -> int:
    return next((card_in(move) for move in moves if kind_of(move) == ADD_KING_CARD), NO_CARD)
