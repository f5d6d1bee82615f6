"""Moves and chances in words, the same in hints, reviews and replays."""

from typing import NamedTuple

from battletable_coach.game_coach import find_coach
from battletable_games.scene import AnyScene


class RatedOption(NamedTuple):
    moves: tuple[int, ...]
    chance: float
    name: str
    reason: str
    #: It is one of several best, which the search can hardly tell apart.
    as_good: bool = False


def rated(
    scene: AnyScene, moves: tuple[int, ...], chance: float, as_good: bool = False
) -> RatedOption:
    """Of a series that starts with one of the scene's moves."""
    return RatedOption(moves, chance, *find_coach(scene.game.id).describe(scene, moves), as_good)


def percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    whole = round(100 * chance)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"
