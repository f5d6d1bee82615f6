"""A panel of moves with their chances, each of which can be shown on the board."""

from collections.abc import Sequence

from textual import events
from textual.content import Content

from battletable_coach.options import RatedOption, percent
from battletable_tui.board import AnyBoard
from battletable_tui.look.canvas import clickable, target_of
from battletable_tui.look.text import clip, fit, plain
from battletable_tui.table.panel import Panel

_INDENT = 8
_SIDE_BAR = 60


class OptionsPanel(Panel):
    """Lasts as long as the prompt that it is about."""

    SCOPED_CSS = False
    DEFAULT_CLASSES = "for-prompt"
    DEFAULT_CSS = """
    OptionsPanel { height: auto; padding: 0 1; background: $surface; text-wrap: nowrap; }
    TableScreen.-wide OptionsPanel { border: round $secondary; background: transparent; }
    """

    def __init__(
        self, board: AnyBoard, heading: str, note: str, options: Sequence[RatedOption] = ()
    ) -> None:
        super().__init__()
        self.options = options
        #: The option that the board shows.
        self.current: int | None = None
        self._board = board
        self._heading = heading
        self.note = note

    def rows(self, width: int) -> int:
        """How many it needs under the board, on a screen this wide."""
        return max(2, 1 + len(self.options) + bool(self._overlong(width - 2)))

    def point(self, number: int) -> None:
        self.current = number
        self._board.point_along(self.options[number].moves)
        self._board.redraw()
        self.refresh(layout=True)

    def lines(self, width: int) -> list[Content]:
        heading = plain(self._heading, "bold $secondary")
        note = clickable(plain(self.note, "$muted"), ("key", "h"))
        if width < _SIDE_BAR:
            blocks = [self._block(number, width) for number in range(len(self.options))]
            return [heading, *note.wrap(width), *(line for block in blocks for line in block)]
        lines = [clip(Content.assemble(heading, "  ", note), width)]
        # There is one spare row, for the option shown if that needs it.
        on_two_rows = min(self._overlong(width), key=lambda n: n != self.current, default=None)
        for number, option in enumerate(self.options):
            rows = [self._row(number)]
            if number == on_two_rows:
                rows = [self._row(number, reason=False), _indented(plain(option.reason, "$muted"))]
            lines += [clickable(fit(row, width), ("option", number)) for row in rows]
        return lines

    def on_click(self, event: events.Click) -> None:
        match target_of(event):
            case ("option", int(number)):
                self.point(number)

    def _overlong(self, width: int) -> list[int]:
        return [n for n in range(len(self.options)) if self._row(n).cell_length > width]

    def _lead(self, number: int) -> Content:
        option = self.options[number]
        chance = f"{'≈' if option.as_good else ''}{percent(option.chance)}"
        style = "bold $success" if number == 0 or option.as_good else "bold"
        sign = "► " if number == self.current else "  "
        return Content.assemble((sign, "bold $primary"), (f"{chance:>5} ", style))

    def _move_name(self, number: int) -> Content:
        return plain(self.options[number].name, "bold $primary" if number == self.current else "")

    def _row(self, number: int, *, reason: bool = True) -> Content:
        why = self.options[number].reason if reason else ""
        return self._lead(number) + self._move_name(number) + plain(why and f" · {why}", "$muted")

    def _block(self, number: int, width: int) -> list[Content]:
        room = max(1, width - _INDENT)
        first, *rest = self._move_name(number).wrap(room) or [Content()]
        rest += plain(self.options[number].reason, "$muted").wrap(room)
        rows = [self._lead(number) + first, *map(_indented, rest)]
        return [Content(), *(clickable(fit(row, width), ("option", number)) for row in rows)]


def _indented(row: Content) -> Content:
    return " " * _INDENT + row
