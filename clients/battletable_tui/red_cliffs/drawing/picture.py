"""All that the board's parts draw from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from textual.content import Content

from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.spots import CliffsScene, Spot
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.red_cliffs.words.cards import TEAM_NAMES
from battletable_tui.look.canvas import Target
from battletable_tui.look.cards import Mark
from battletable_tui.look.text import plain
from battletable_tui.red_cliffs.cursor import target_at
from battletable_tui.red_cliffs.offers import Offers


@dataclass(frozen=True)
class Picture:
    scene: CliffsScene
    draft: CliffsDraft
    offers: Offers
    cursor: Target
    #: In the order that the player chose.
    hand: Sequence[Spot]

    @property
    def view(self) -> RedCliffsView:
        return self.scene.view

    @property
    def is_in_play(self) -> bool:
        """Whether a round is under way, so that score cards are still to be counted."""
        return self.view.phase not in (Phase.START, Phase.ROUND_END, Phase.OVER)

    def marks(self, spot: Spot) -> Mark:
        marks = Mark.CURSOR if target_at(spot) == self.cursor else Mark.NONE
        if spot in self.draft.picks:
            return marks | Mark.PICKED
        if spot in self._joiners or target_at(spot) in self._receiving_piles:
            return marks | Mark.FITTING
        narrowed = self.draft.awaiting is Awaiting.KEEP or bool(self.draft.picks and self._joiners)
        return marks | Mark.DIMMED if narrowed and not self.draft.is_peng else marks

    @cached_property
    def _joiners(self) -> set[Spot]:
        return self.draft.joiners()

    @cached_property
    def _receiving_piles(self) -> set[Target]:
        if self.draft.awaiting not in (Awaiting.DISCARD, Awaiting.PLACE):
            return set()
        offered = self.draft.of_kind(moves.DISCARD, moves.PLACE, card=self.draft.hand_pick)
        return {("pile", moves.pile_of(move)) for move in offered}


def has_teams(scene: CliffsScene) -> bool:
    return scene.view.seats > scene.view.sides


def side_name(scene: CliffsScene, side: int) -> Content:
    if has_teams(scene):
        return Content.styled(f"Team {TEAM_NAMES[side]}", f"$team-{side}")
    return plain(scene.seats[side].name)


def seat_name(scene: CliffsScene, seat: int) -> Content:
    """With its team's letter before it, so that teams show without colour."""
    name = plain(scene.seats[seat].name, "bold" if seat == scene.seat else "")
    if not has_teams(scene):
        return name
    side = scene.seats[seat].side
    letter = TEAM_NAMES[side][0]
    return Content.assemble((letter, f"bold reverse $team-{side}"), " ", name)
