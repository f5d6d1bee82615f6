"""Text that stays text.

Textual reads a `str` as markup, so whatever a user, a server or a rules file wrote is made a
`Content` before any widget sees it.
"""

from datetime import datetime
from typing import Literal

from textual.content import Content

from battletable_games.plain_text import clean_text


def plain(text: str, style: str = "") -> Content:
    """The text as it is, less control characters. Line breaks are kept."""
    cleaned = "\n".join(map(clean_text, text.split("\n")))
    return Content.styled(cleaned, style) if style else Content(cleaned)


def as_content(text: str | Content) -> Content:
    return plain(text) if isinstance(text, str) else text


def clip(text: str | Content, width: int) -> Content:
    """At most `width` cells, ending in an ellipsis if something was cut."""
    return as_content(text).truncate(width, ellipsis=True) if width > 0 else Content()


def fit(
    text: str | Content, width: int, align: Literal["left", "center", "right"] = "left"
) -> Content:
    """Exactly `width` cells, whatever the script."""
    clipped = clip(text, width)
    spare = max(0, width - clipped.cell_length)
    left = {"left": 0, "center": spare // 2, "right": spare}[align]
    return Content.assemble(" " * left, clipped, " " * (spare - left))


def columns(width: int, *cells: tuple[str | Content, int]) -> Content:
    """A row of a list: each cell at its width, and the one of width 0 on what is left."""
    spare = width - sum(cell_width + 1 for _, cell_width in cells) + 1
    return Content(" ").join(fit(text, cell_width or spare) for text, cell_width in cells)


def moment(when: datetime) -> str:
    return f"{when.astimezone():%Y-%m-%d %H:%M}"
