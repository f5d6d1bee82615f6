"""Text for players, in parts that each client draws in its own way.

A `str` is plain text, whatever it holds, and a tuple is its parts one after another.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class Tone(Enum):
    STRONG = auto()
    QUIET = auto()
    TITLE = auto()
    GOOD = auto()
    BAD = auto()
    CAUTION = auto()


@dataclass(frozen=True)
class Toned:
    prose: "Prose"
    tone: Tone = Tone.STRONG


@dataclass(frozen=True)
class CardName:
    #: A card in its game's notation, or a kind of card: "B7", "Spears".
    label: str


@dataclass(frozen=True)
class SeatName:
    #: A user's text, which a client may shorten.
    name: str


@dataclass(frozen=True)
class ControlName:
    """Stands for the client's own words for a key, a button or a way to do something."""

    id: str


@dataclass(frozen=True)
class Gain:
    points: int


@dataclass(frozen=True)
class FigureRow:
    """One line of a grid of numbers. None leaves a cell empty."""

    label: str
    figures: tuple[int | None, ...]
    remark: "Prose" = ""
    indented: bool = False


Prose: TypeAlias = (
    str | Toned | CardName | SeatName | ControlName | Gain | FigureRow | tuple["Prose", ...]
)

_MARKS = re.compile(r"(\*.+?\*|\[.+?\]|<.+?>)")


def marked(text: str) -> Prose:
    """Our own text, never a user's, written with `*emphasis*`, `[cards]` and `<controls>`."""
    parts = _MARKS.split(text)
    return tuple(_read_mark(part) if index % 2 else part for index, part in enumerate(parts))


def joined(separator: str, parts: Iterable[Prose]) -> Prose:
    """Leaves out the parts that are empty."""
    return tuple(each for part in parts if part for each in (separator, part))[1:]


def _read_mark(mark: str) -> Prose:
    inside = mark[1:-1]
    if mark[0] == "*":
        return Toned(marked(inside))
    return CardName(inside) if mark[0] == "[" else ControlName(inside)
