"""A decision in the making: the cards picked so far, and the offered moves that they leave."""

from collections.abc import Sequence
from enum import Enum, auto

from battletable_coach.errors import PickError
from battletable_coach.red_cliffs import objections
from battletable_coach.red_cliffs.spots import (
    CliffsScene,
    Spot,
    hand_spots,
    holds,
    set_spots,
    still_needed,
    top_spots,
)
from battletable_coach.red_cliffs.worth import gain, partners, prospect
from battletable_games.prose import (
    Prose,
)
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, is_wild


class Awaiting(Enum):
    """What a draft needs next."""

    NOTHING = auto()
    PICK = auto()
    KEEP = auto()
    DISCARD = auto()
    PLACE = auto()
    BEAUTY = auto()
    RAID = auto()
    SALVAGE = auto()
    REDEPLOY = auto()


_AWAITED_BY_KIND = {
    moves.PLACE: Awaiting.PLACE,
    moves.BEAUTY: Awaiting.BEAUTY,
    moves.NO_BEAUTY: Awaiting.BEAUTY,
    moves.RAID: Awaiting.RAID,
    moves.SALVAGE: Awaiting.SALVAGE,
    moves.REDEPLOY: Awaiting.REDEPLOY,
}


class CliffsDraft:
    """Whatever it allows leads to an offered move, so it needs no rule of its own."""

    def __init__(self, scene: CliffsScene, picks: Sequence[Spot] = ()) -> None:
        """Raises `PickError`."""
        self.view = scene.view
        self.offered = scene.moves
        self.picks: list[Spot] = []
        #: Why the card picked before this one was put back.
        self.remark: Prose = ""
        #: The pile that began this discard, and must be chosen again to send it.
        self.aim: int | None = None
        self._discarding = False
        self._sets = sorted(self.of_kind(moves.SET, moves.PENG), key=self._rank)
        if self.is_peng and self._sets:
            self.select(self._sets[0])
        for spot in picks:
            self.pick(spot)

    @property
    def is_peng(self) -> bool:
        return moves.NO_PENG in self.offered

    @property
    def awaiting(self) -> Awaiting:
        if not self.offered:
            return Awaiting.NOTHING
        if self._discarding:
            return Awaiting.DISCARD
        if len(self.picks) == 3:
            return Awaiting.KEEP
        return _AWAITED_BY_KIND.get(moves.kind_of(self.offered[0]), Awaiting.PICK)

    @property
    def takes_cards(self) -> bool:
        """Whether this decision is made by picking cards."""
        return self.awaiting in (Awaiting.PICK, Awaiting.KEEP, Awaiting.DISCARD, Awaiting.REDEPLOY)

    @property
    def hand_pick(self) -> int | None:
        """The picked card, if it is a single one from the hand."""
        if len(self.picks) == 1 and self.picks[0].pile == FROM_HAND:
            return self.picks[0].card
        return None

    def of_kind(self, *kinds: int, card: int | None = None) -> list[int]:
        return [
            move
            for move in self.offered
            if moves.kind_of(move) in kinds and card in (None, moves.card_of(move))
        ]

    def sets(self) -> list[int]:
        """The sets that hold the picks, once for each card to keep, the best first."""
        return [move for move in self._sets if holds(move, self.picks)]

    def different_sets(self) -> list[int]:
        """The same, each with only its best card to keep."""
        best: dict[object, int] = {}
        for move in self.sets():
            best.setdefault((moves.cards_of(move), moves.pile_of(move)), move)
        return list(best.values())

    def swaps(self) -> list[int]:
        """The Redeploys of the picked card, or of any, the best first."""
        found = [
            move
            for move in self.of_kind(moves.REDEPLOY)
            if self.hand_pick in (None, moves.second_of(move))
        ]
        return sorted(found, key=lambda m: -gain(self.view, moves.second_of(m), moves.card_of(m)))

    def joiners(self) -> set[Spot]:
        """The cards that could be picked next for a set."""
        sets = self.different_sets() if self.awaiting is Awaiting.PICK else []
        missing = {kind for move in sets for kind in still_needed(move, self.picks) or ()}
        spots = (*hand_spots(self.view.hand), *top_spots(self.view))
        return {spot for spot in spots if spot.kind in missing and spot not in self.picks}

    def pick(self, spot: Spot) -> None:
        """Pick a card, or put it back. Raises `PickError`."""
        self.remark = ""
        if spot in self.picks:
            self.picks.remove(spot)
        elif spot in self.joiners():
            self.picks.append(spot)
        elif self.awaiting is Awaiting.KEEP and self.is_peng:
            # The player did not make these picks, so another card means another Peng.
            if not any(holds(move, [spot]) for move in self._sets):
                raise PickError(objections.to_pick(self.view, [spot]))
            self.picks = [spot]
        elif spot.pile != FROM_HAND or len(self.picks) > 1 or self.is_peng:
            raise PickError(objections.to_pick(self.view, [*self.picks, spot]))
        else:
            # One card is also picked to discard or to play it, so a change of mind is no fault.
            if (
                self.picks
                and self.awaiting is Awaiting.PICK
                and not objections.to_any_set(self.view)
            ):
                self.remark = objections.to_pick(self.view, [*self.picks, spot])
            self.picks = [spot]
        self._discarding = False

    def best_set(self) -> int:
        """Of those that hold the picks. Raises `PickError`."""
        if sets := self.sets():
            return sets[0]
        if self.picks:
            raise PickError(objections.to_pick(self.view, self.picks))
        raise PickError(objections.to_any_set(self.view) or "Your cards make no set.")

    def onto(self, pile: int, meant: int) -> int:
        """The same discard, with this pile as its place. Raises `PickError`."""
        card = moves.card_of(meant)
        by_pile = {moves.pile_of(m): m for m in self.of_kind(moves.kind_of(meant), card=card)}
        if pile not in by_pile:
            raise PickError(objections.to_pile(card, pile, list(by_pile)))
        return by_pile[pile]

    def begin_discard(self, spot: Spot, aim: int | None = None) -> None:
        self.picks, self.remark, self._discarding, self.aim = [spot], "", True, aim

    def clear(self) -> None:
        self.picks, self.remark, self._discarding = [], "", False

    def select(self, move: int) -> None:
        """Pick whatever brings this move on offer."""
        kind, picked = moves.kind_of(move), self.picks
        self.clear()
        if kind in (moves.SET, moves.PENG):
            spots = set_spots(move)
            self.picks = _keeping(picked, spots) if holds(move, picked) else spots
        elif kind == moves.DISCARD:
            self.begin_discard(Spot(FROM_HAND, moves.card_of(move)))
        elif kind == moves.PLAY_ZERO:
            self.picks = [Spot(FROM_HAND, moves.card_of(move))]
        elif kind == moves.REDEPLOY:
            self.picks = [Spot(FROM_HAND, moves.second_of(move))]

    def _rank(self, move: int) -> tuple[int, int, bool, bool, int]:
        """Points first, then the fewest wild cards spent, then the best outlook."""
        kept = moves.kept_of(move)
        wilds = sum(map(is_wild, moves.cards_of(move)))
        hopeless, alike = not prospect(self.view, kept), len(partners(self.view, move))
        return -gain(self.view, kept), wilds, hopeless, is_wild(kept), -alike


def _keeping(picked: list[Spot], spots: list[Spot]) -> list[Spot]:
    """`spots`, with each of `picked` in the stead of an equal card."""
    rest = list(spots)
    for spot in sorted(picked, key=lambda spot: spot not in spots):
        rest.remove(spot if spot in rest else next(p for p in rest if p.kind == spot.kind))
    return [*picked, *rest]
