"""What is known of a game without loading it. A folder that has a `manifest.py` is a game.

The TUI's first screen is drawn from these, so they import neither protobuf nor any rules.
"""

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from battletable_games.errors import SetupError


class Shape(NamedTuple):
    seats: int
    #: 1 when each plays for themselves.
    team_size: int = 1

    @property
    def sides(self) -> int:
        return self.seats // self.team_size


class QuickRule(NamedTuple):
    """A rule that a new-table form sets directly. A rules file can set them all."""

    label: str
    note: str
    #: The field of the `Rules` message that it sets.
    path: str
    #: Labels and values. An enum's value is given by its name.
    choices: Sequence[tuple[str, Any]]

    def read(self, rules: Any) -> Any:
        *parents, name = self.path.split(".")
        message = reduce(getattr, parents, rules)
        value, enum = getattr(message, name), message.DESCRIPTOR.fields_by_name[name].enum_type
        return enum.values_by_number[value].name if enum else value

    def write(self, rules: Any, value: Any) -> None:
        *parents, name = self.path.split(".")
        setattr(reduce(getattr, parents, rules), name, value)


class Manifest(NamedTuple):
    #: As on the command line and in the protocol: "red-cliffs".
    id: str
    #: Games are listed in this order, and the first is the default.
    order: int
    title: str
    short_title: str
    blurb: str
    shapes: tuple[Shape, ...]
    #: The table that `battletable play` sets when it is not told.
    usual_shape: Shape
    #: Whether it has windows for claims out of turn, and so clocks for them.
    has_claims: bool
    quick_rules: tuple[QuickRule, ...]

    @property
    def shapes_from_usual(self) -> tuple[Shape, ...]:
        start = self.shapes.index(self.usual_shape)
        return self.shapes[start:] + self.shapes[:start]

    def load(self, name: str) -> Any:
        """Import a part of this game, such as `battletable_ai.{}:GAME_AI`, by its folder's name."""
        return resolve_name(name.format(self.id.replace("-", "_")))


@cache
def manifests() -> Mapping[str, Manifest]:
    files = Path(__file__).parent.glob("*/manifest.py")
    found = [resolve_name(f"{__package__}.{file.parent.name}.manifest:MANIFEST") for file in files]
    return {manifest.id: manifest for manifest in sorted(found, key=lambda each: each.order)}


def find_manifest(game_id: str) -> Manifest:
    if game_id not in manifests():
        raise SetupError(f"There is no game {game_id!r}. The games are {', '.join(manifests())}.")
    return manifests()[game_id]
