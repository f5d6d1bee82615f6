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
    #: How to play under a table's rules: headings and their text.
    guide: Callable[[Any], Sequence[tuple[str, str | Content]]]
    #: For a move, or a series that the board sends in one go: a short name, and a short reason
    #: from facts that the viewer knows.
    describe: Callable[[AnyScene, Sequence[int]], tuple[str, str]]


class Listing(NamedTuple):
    """What the home screen knows of a game without importing it."""

    title: str
    blurb: str
    #: Seats and team size, the usual table first.
    shapes: tuple[tuple[int, int], ...]
    #: Whether it has Peng windows, and so clocks for them.
    has_claims: bool
    package: str


LISTINGS = {
    "red-cliffs": Listing(
        "Red Cliffs",
        "Make sets of three, keep a card of each to score, and Peng! the discards.",
        ((4, 1), (5, 1), (6, 1), (7, 1), (4, 2), (6, 2), (8, 2), (6, 3), (9, 3), (2, 1), (3, 1)),
        has_claims=True,
        package="battletable_tui.red_cliffs",
    ),
    "battle-of": Listing(
        "The Battle Of…",
        "A duel of bluffs over four lanes, with an ordinary deck.",
        ((2, 1),),
        has_claims=False,
        package="battletable_tui.battle_of",
    ),
}


def title_of(game_id: str) -> str:
    """A newer server may have games that are not listed here."""
    return LISTINGS[game_id].title if game_id in LISTINGS else game_id


def shape_words(seats: int, team_size: int) -> str:
    return f"{seats}, no teams" if team_size < 2 else f"{seats}, in teams of {team_size}"


def kit_for(game_id: str) -> Kit:
    kit: Kit = import_module(f"{LISTINGS[game_id].package}.kit").KIT
    return kit
