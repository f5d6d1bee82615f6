"""A list whose entries may change under the cursor."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.content import Content
from textual.widgets import OptionList

from battletable_tui.paging import fails_in

ItemT = TypeVar("ItemT")


class Menu(OptionList, Generic[ItemT]):
    """`draw` gives an item's row for a width, and `key` keeps the cursor on it across changes."""

    def __init__(
        self,
        draw: Callable[[ItemT, int], Content],
        key: Callable[[ItemT], object] = lambda item: item,
        *,
        look_first: bool = False,
    ) -> None:
        """With `look_first`, a click only moves the cursor, and a second one chooses."""
        super().__init__(markup=False, compact=True)
        self.items: Sequence[ItemT] = ()
        self._draw = draw
        self._key = key
        self._look_first = look_first

    @property
    def current(self) -> ItemT | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[ItemT]) -> None:
        current, row = self.current, self.highlighted or 0
        keys = [self._key(item) for item in items]
        if current is not None and self._key(current) in keys:
            row = keys.index(self._key(current))
        row = min(row, len(items) - 1)
        self.highlighted = None
        self.items = items
        self.set_options([self._row(item, n == row) for n, item in enumerate(items)])
        self.highlighted = row if items else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not fails_in(self, action)

    def on_mount(self) -> None:
        self.watch(self, "highlighted", self._move_cursor, init=False)

    def _move_cursor(self, before: int | None, now: int | None) -> None:
        for row in {before, now}:
            if row is not None and row < self.option_count:
                drawn = self._row(self.items[row], row == self.highlighted)
                self.replace_option_prompt_at_index(row, drawn)

    def _row(self, item: ItemT, current: bool) -> Content:
        row = self._draw(item, max(20, self.size.width - 3))
        if not current:
            return " " + row
        # The row's own colours would be lost on the cursor's, and without colour it has none.
        return Content.styled(f"►{row.plain}", "reverse" if self.app.no_color else "bold")

    def on_resize(self) -> None:
        self.show(self.items)

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("option")
        if row is not None and (row >= len(self.items) or (self._look_first and event.chain < 2)):
            event.prevent_default()
            self.highlighted = row if self.items else None
