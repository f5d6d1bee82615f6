"""Moves and chances in words, the same in hints, reviews and replays."""

from collections.abc import Sequence
from typing import NamedTuple

from battletable_coach.contrast import Facts, contrast, though
from battletable_coach.game_coach import find_coach
from battletable_games.scene import AnyScene

NO_DIFFERENCE = "no real difference from the first"
LIKEWISE = "likewise"
#: For when the search sees a difference that none of the facts explains.
DID_BETTER = "did better in the search"
DID_WORSE = "did worse in the search"


class Candidate(NamedTuple):
    #: A series that starts with one of the scene's moves.
    moves: tuple[int, ...]
    chance: float
    #: It is one of several best, which the search can hardly tell apart.
    as_good: bool = False


class RatedOption(NamedTuple):
    moves: tuple[int, ...]
    chance: float
    name: str
    reason: str
    as_good: bool = False


def rated(scene: AnyScene, candidates: Sequence[Candidate]) -> list[RatedOption]:
    """Given best first. The best is set against the first worse one, and the rest against it."""
    best, *others = candidates
    rival = min(others, key=lambda other: other.as_good, default=best)
    options: list[RatedOption] = []
    above = ""
    for number, own in enumerate(candidates):
        name, description = find_coach(scene.game.id).describe(scene, own.moves)
        if own is best:
            reason = _for_the_best(scene, best, rival) or description
        else:
            reason = _beside_the_best(scene, own, best, description)
        is_repeated, above = reason == above, reason
        if is_repeated:
            reason = _likewise(scene, own, candidates[number - 1])
        options.append(RatedOption(own.moves, own.chance, name, reason, own.as_good))
    return options


def percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    whole = round(100 * chance)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"


def _for_the_best(scene: AnyScene, best: Candidate, rival: Candidate) -> str:
    merit, drawback = contrast(*_facts(scene, best, rival))
    if merit or rival.as_good:
        return merit and though(merit, drawback)
    return drawback and though(DID_BETTER, drawback)


def _beside_the_best(scene: AnyScene, own: Candidate, best: Candidate, description: str) -> str:
    ours, theirs = _facts(scene, own, best)
    merit, drawback = contrast(ours, theirs)
    if not own.as_good:
        return though(drawback or DID_WORSE, merit)
    is_alike = ours.keys() == theirs.keys() and not any(contrast(theirs, ours))
    return though(merit, drawback) or (NO_DIFFERENCE if is_alike else description)


def _likewise(scene: AnyScene, own: Candidate, above: Candidate) -> str:
    merit, drawback = contrast(*_facts(scene, own, above))
    if drawback:
        return f"{LIKEWISE}, and {drawback}"
    return though(LIKEWISE, merit)


def _facts(scene: AnyScene, own: Candidate, rival: Candidate) -> tuple[Facts, Facts]:
    facts = find_coach(scene.game.id).facts
    return facts(scene.view, own.moves, rival.moves), facts(scene.view, rival.moves, own.moves)
