"""A grid to draw on by position, whose parts can be clicked."""

from collections.abc import Iterable
from typing import TypeAlias

from rich.cells import cell_len
from textual.content import Content
from textual.events import MouseEvent
from textual.style import Style

from battletable_tui.look.text import as_content, clip

#: What a click landed on, such as `("hand", 3)`.
Target: TypeAlias = tuple[str | int, ...]


def clickable(text: str | Content, target: Target | None) -> Content:
    content = as_content(text)
    return content if target is None else content.stylize(Style.from_meta({"target": target}))


def target_of(event: MouseEvent) -> Target | None:
    target: Target | None = event.style.meta.get("target")
    return target


def button(key: str, label: str | Content, target: Target, *, current: bool = False) -> Content:
    """A one-row button that names its key: `[e End turn]`."""
    face = Content.assemble((f"{key} " if key else "", "bold $primary"), as_content(label))
    if current:
        drawn = Content.assemble("►", face.plain, "◄").stylize("bold reverse $primary")
    else:
        drawn = Content.assemble(("[", "$muted"), face, ("]", "$muted")).stylize_before("on $panel")
    return clickable(drawn, target)


class Canvas:
    """What is put later covers what was put before, and what falls outside is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows = [Content()] * height
        #: Whether anything was cut off, which tests forbid.
        self.overflowed = False

    def put(self, x: int, y: int, text: str | Content, target: Target | None = None) -> int:
        """Draw one line, and return the column after it. A `str` is never markup."""
        content = clickable(text, target)
        end = x + content.cell_length
        if x < 0 or end > self.width or not 0 <= y < self.height:
            self.overflowed = self.overflowed or bool(content.plain.strip())
            if not (0 <= x < self.width and 0 <= y < self.height):
                return end
            content = content.truncate(self.width - x)
        row = self.rows[y]
        if row.cell_length <= x:
            self.rows[y] = row + " " * (x - row.cell_length) + content
        else:
            before = row.truncate(x) if x else ""
            self.rows[y] = Content.assemble(before, content, _after(row, end))
        return end

    def put_lines(
        self, x: int, y: int, lines: Iterable[str | Content], target: Target | None = None
    ) -> int:
        """Draw lines one under another, such as a card's, and return the column after them."""
        return max((self.put(x, y + n, line, target) for n, line in enumerate(lines)), default=x)

    def centre(self, y: int, text: str | Content, target: Target | None = None) -> int:
        content = as_content(text)
        return self.put(max(0, (self.width - content.cell_length) // 2), y, content, target)

    def box(
        self, x: int, y: int, width: int, height: int, title: str | Content = "", style: str = ""
    ) -> None:
        """A rounded frame, blank inside."""
        style = style or "$faint"
        side = Content.styled("│", style)
        self.put(x, y, Content.styled(f"╭{'─' * (width - 2)}╮", style))
        self.put_lines(x, y + 1, [side + " " * (width - 2) + side] * (height - 2))
        self.put(x, y + height - 1, Content.styled(f"╰{'─' * (width - 2)}╯", style))
        if title:
            self.put(x + 2, y, Content.assemble(" ", clip(title, width - 6), " "))

    def content(self) -> Content:
        return Content("\n").join(self.rows)


def _after(row: Content, column: int) -> Content:
    """From `column` on. Half of a wide character becomes a space."""
    if row.cell_length <= column:
        return Content()
    index = min(column, len(row))
    while cell_len(row.plain[:index]) > column:
        index -= 1
    while (width := cell_len(row.plain[:index])) < column:
        index += 1
    return Content.assemble(" " * (width - column), row[index:])
