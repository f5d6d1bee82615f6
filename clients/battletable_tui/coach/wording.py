"""Moves and chances in words, the same in hints, reviews and replays."""

from collections.abc import Sequence

from battletable_coach.game_coach import find_coach
from battletable_games.scene import AnyScene


def name_and_reason(scene: AnyScene, moves: Sequence[int]) -> tuple[str, str]:
    """Of a series that starts with one of the scene's moves."""
    return find_coach(scene.game.id).describe(scene, moves)


def percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    whole = round(100 * chance)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"
