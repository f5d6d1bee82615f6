"""The games that the TUI can show. A game's own code is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from battletable_games.manifest import manifests

if TYPE_CHECKING:
    from textual.content import Content

    from battletable_coach.game_coach import GameCoach
    from battletable_games.scene import AnyScene
    from battletable_tui.board import AnyBoard
    from battletable_tui.look.painter import Painter


@dataclass(frozen=True)
class Kit:
    """What a game's folder offers, as `KIT` in its `kit.py`."""

    board: Callable[[AnyScene], AnyBoard]
    painter: Painter
    coach: GameCoach

    def guide(self, rules: Any) -> Sequence[tuple[str, Content]]:
        return [(heading, self.painter(text)) for heading, text in self.coach.guide(rules)]


def title_of(game_id: str) -> str:
    """A newer server may have games that are not listed here."""
    return manifests()[game_id].short_title if game_id in manifests() else game_id


def shape_words(seats: int, team_size: int) -> str:
    return f"{seats}, no teams" if team_size < 2 else f"{seats}, in teams of {team_size}"


def kit_for(game_id: str) -> Kit:
    kit: Kit = manifests()[game_id].load("battletable_tui.{}.kit:KIT")
    return kit
