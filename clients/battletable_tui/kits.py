"""The games that the TUI can show. A game's own code is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from textual.content import Content

    from battletable_tui.table.board import AnyBoard
    from battletable_tui.table.scene import AnyScene


@dataclass(frozen=True)
class Kit:
    """What a game's folder offers, as `KIT` in its `kit.py`."""

    board: Callable[[AnyScene], AnyBoard]
    #: The tutorial's lessons, in order.
    lessons: Callable[[], Sequence[Any]]
    #: A short reason for one of the scene's moves, from facts that the viewer knows.
    reason: Callable[[AnyScene, int], str]
    #: How to play under a table's rules: headings and their text.
    guide: Callable[[Any], Sequence[tuple[str, str | Content]]]


class Listing(NamedTuple):
    title: str
    blurb: str
    package: str


LISTINGS = {
    "red-cliffs": Listing(
        "The Battle of Red Cliffs",
        "Make sets, keep the best card of each, and call Peng! For 2 to 9.",
        "battletable_tui.red_cliffs",
    ),
    "battle-of": Listing(
        "The Battle Of…",
        "A duel of bluffs over four lanes, with an ordinary deck. For 2.",
        "battletable_tui.battle_of",
    ),
}


def kit_for(game_id: str) -> Kit:
    kit: Kit = import_module(f"{LISTINGS[game_id].package}.kit").KIT
    return kit
