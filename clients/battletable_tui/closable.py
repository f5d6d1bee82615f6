"""A screen that can be waited for until it closes, and that says when it has too little room."""

import asyncio
from typing import Any, TypeVar

from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

ResultT = TypeVar("ResultT")

LEAST_SIZE = Size(80, 24)


def too_small(size: Size) -> bool:
    return size.width < LEAST_SIZE.width or size.height < LEAST_SIZE.height


class TooSmall(Widget):
    def render(self) -> Content:
        width, height = self.app.size
        return Content.assemble(
            ("The terminal is too small\n", "bold $warning"),
            f"It is {width}×{height}, and Battle Table needs "
            f"{LEAST_SIZE.width}×{LEAST_SIZE.height}.\nEnlarge it, or press Ctrl+Q to quit.",
        )


class ClosableScreen(Screen[ResultT]):
    """A page or a dialog. A message covers it while the terminal is too small."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        #: Set as it leaves the app's stack, by whatever way.
        self.closed = asyncio.Event()

    def close(self) -> None:
        """Leave, with whatever is open on top."""
        while self in self.app.screen_stack:
            self.app.pop_screen()

    def input_began(self) -> None:
        """A key or a click is about to be handled."""

    def run_worker(self, *arguments: Any, **options: Any) -> Worker[Any]:
        """A message that was still queued when it closed starts no work."""
        worker = super().run_worker(*arguments, **options)
        if self.closed.is_set():
            worker.cancel()
        return worker

    def on_resize(self) -> None:
        covers = self.query_children(TooSmall)
        if not too_small(self.app.size):
            covers.remove()
        elif not covers:
            self.mount(TooSmall())
