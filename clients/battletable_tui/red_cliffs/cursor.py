"""Moving the cursor: along a group of targets, and up and down between groups."""

from collections.abc import Sequence
from typing import NamedTuple

from battletable_coach.red_cliffs.spots import Spot
from battletable_games.red_cliffs.engine.cards import FROM_HAND
from battletable_tui.look.canvas import Target


class Group(NamedTuple):
    targets: Sequence[Target]
    #: Drawn as a column, so that up and down go through it before they leave it.
    upright: bool = False


def target_at(spot: Spot) -> Target:
    return ("hand", spot.card, spot.copy) if spot.pile == FROM_HAND else ("pile", spot.pile)


def along(groups: Sequence[Group], cursor: Target, step: int) -> Target:
    group, index = _find(groups, cursor)
    targets = groups[group].targets
    return targets[(index + step) % len(targets)]


def across(groups: Sequence[Group], cursor: Target, step: int) -> Target:
    group, index = _find(groups, cursor)
    targets, upright = groups[group]
    if upright and 0 <= index + step < len(targets):
        return targets[index + step]
    entered = groups[(group + step) % len(groups)]
    return entered.targets[-1 if entered.upright and step < 0 else 0]


def _find(groups: Sequence[Group], cursor: Target) -> tuple[int, int]:
    for number, group in enumerate(groups):
        if cursor in group.targets:
            return number, group.targets.index(cursor)
    return 0, 0
