"""All that one drawing of the board is made from."""

from dataclasses import dataclass
from functools import cached_property

from battletable_coach.battle_of.drafts.draft import BattleDraft
from battletable_coach.battle_of.spots import HAND, OWN, Spot
from battletable_games.battle_of.engine.events import Damaged
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.scene import Scene
from battletable_games.state import Event
from battletable_tui.battle_of.layout import Layout
from battletable_tui.battle_of.selection import Selection
from battletable_tui.look.cards import Mark


@dataclass
class Picture:
    selection: Selection
    layout: Layout
    #: Damage that has happened, and is not shown until the point has been seen.
    withheld: Damaged | None = None
    #: How the Enter key is written, which depends on ASCII mode.
    enter_key: str = "⏎"

    @property
    def scene(self) -> Scene[BattleView]:
        return self.selection.scene

    @property
    def view(self) -> BattleView:
        return self.scene.view

    @property
    def draft(self) -> BattleDraft:
        return self.selection.draft

    @property
    def numbered_row(self) -> str | None:
        return self.draft.row if self.scene.prompt else None

    @cached_property
    def events(self) -> list[Event]:
        events = self.scene.all_events
        cut = [place for place, event in enumerate(events) if event is self.withheld]
        return events[: cut[0]] if cut else events

    @cached_property
    def fitting(self) -> list[Spot]:
        return self.draft.fitting() if self.scene.prompt else []

    def seat_of(self, row: str) -> int:
        """The viewer is at the bottom; for a spectator, the first seat is."""
        near = self.scene.seat or 0
        return near if row in (OWN, HAND) else 1 - near

    def view_of(self, seat: int) -> BattleView:
        """The fullest view of a seat's own cards that may be shown."""
        return self.scene.open_views[seat] if self.scene.open_views else self.view

    def line(self, row: str) -> list[int]:
        seat = self.seat_of(row)
        units = list(self.view_of(seat).armies[seat].units)
        if self.withheld is not None and self.withheld.seat == seat:
            units[self.withheld.lane] = self.withheld.unit
        return units

    def marks(self, spot: Spot) -> Mark:
        marks = Mark.CURSOR if spot == self.selection.cursor else Mark.NONE
        if spot in self.draft.picked:
            return marks | Mark.PICKED
        if spot.row != HAND:
            return marks | Mark.FITTING if spot in self.fitting else marks
        # When any card will do, or none is wanted, marking them all would say nothing.
        rest = [at for at in self.selection.spots(HAND) if at not in self.draft.picked]
        fits = [at in self.fitting for at in rest]
        choosy = self.numbered_row == HAND and (any(fits) or self.draft.aims)
        if all(fits) or not choosy:
            return marks
        return marks | (Mark.FITTING if spot in self.fitting else Mark.DIMMED)
