"""Move and Regroup: a unit alone is regrouped, and a unit with a gap is moved."""

from collections.abc import Sequence

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import NO_CARD, suit_of
from battletable_games.battle_of.engine.moves import (
    MOVE,
    REGROUP,
    SHOOT,
    kind_of,
    lane_of,
    move_of,
    target_lane_of,
)
from battletable_games.battle_of.notation import format_card
from battletable_games.battle_of.words.cards import UNIT_NAMES, unit_name
from battletable_games.prose import (
    Prose,
    marked,
)


class Maneuvering(BattleDraft):
    @property
    def row(self) -> str:
        return OWN

    def fitting(self) -> list[Spot]:
        if self.picked:
            return [Spot(OWN, gap) for gap in self._gaps(self.picked[0].at)]
        lanes = {lane_of(move) for kind in (MOVE, REGROUP) for move in self.offered(kind)}
        return [Spot(OWN, lane) for lane in sorted(lanes)]

    def pick(self, spot: Spot) -> None:
        if spot.row != OWN:
            arrow = " To shoot an arrow, press <arrow>." if self.offered(SHOOT) else ""
            raise PickError(marked(f"Move and Regroup are for your own units.{arrow}"))
        if spot in self.picked:
            del self.picked[self.picked.index(spot) :]
        elif self.own[spot.at] == NO_CARD:
            self._pick_gap(spot)
        elif self.offered(REGROUP) or self._gaps(spot.at):
            self.picked = [spot]
        else:
            raise PickError(f"You have regrouped, and {unit_name(self.own[spot.at])} cannot Move.")

    def point_along(self, moves: Sequence[int]) -> None:
        self.picked = [Spot(OWN, lane_of(moves[0]))]
        if kind_of(moves[0]) == MOVE:
            self.picked.append(Spot(OWN, target_lane_of(moves[0])))

    def plan(self) -> tuple[int, ...]:
        lanes = [spot.at for spot in self.picked]
        move = move_of(MOVE if len(lanes) == 2 else REGROUP, *lanes)
        return (move,) if lanes and move in self.moves else ()

    def summary(self) -> str:
        unit = format_card(self.own[self.picked[0].at])
        if len(self.picked) == 2:
            return f"Move {unit} to lane {self.picked[1].at + 1}"
        return f"Regroup {unit}"

    def prompt(self) -> Prose:
        if len(self.picked) == 2:
            return marked("<confirm> makes the Move.")
        if self.picked:
            unit = format_card(self.own[self.picked[0].at])
            ways = [f"<confirm> takes {unit} into your hand"] if self.plan() else []
            ways += ["pick a gap to Move it"] if self.fitting() else []
            text = ", or ".join(ways)
            return marked(f"{text[0].upper()}{text[1:]}.")
        left = [word for word, kind in (("Move", MOVE), ("Regroup", REGROUP)) if self.offered(kind)]
        if not left:
            return marked("No unit can Move or Regroup. <confirm> goes on.")
        return f"Pick a unit to {' or '.join(left)}, or go on."

    def pending_units(self) -> dict[Spot, int]:
        return {self.picked[1]: self.own[self.picked[0].at]} if len(self.picked) == 2 else {}

    def _gaps(self, lane: int) -> list[int]:
        return [target_lane_of(move) for move in self.offered(MOVE) if lane_of(move) == lane]

    def _pick_gap(self, gap: Spot) -> None:
        if self.view.moved:
            raise PickError("You have made this turn's Move. Gaps are filled when you Reinforce.")
        if not self.picked:
            raise PickError("Pick the unit to Move first. Gaps are filled when you Reinforce.")
        if gap not in self.fitting():
            kind = UNIT_NAMES[suit_of(self.own[self.picked[0].at])]
            raise PickError(f"{kind} Move only into a gap beside them.")
        self.picked[1:] = [gap]
