"""The line under the board: what is asked, how long is left, and what went wrong."""

import math
import time

from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from battletable_games.scene import ScenePrompt
from battletable_tui.look.text import clip, fit

_FAULT_SECONDS = 6
_BAR = 10


class PromptLine(Widget):
    """A fault hides a notice, which hides the prompt. Long text takes a second row."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    PromptLine {
        height: auto;
        max-height: 2;
        background: $surface;
        color: $muted;
        &.-asked { background: $primary 22%; color: $foreground; text-style: bold; }
        &.-urgent { background: $warning 40%; }
        &.-notice { background: $secondary 25%; color: $foreground; text-style: bold; }
        &.-fault { background: $error 30%; color: $foreground; text-style: bold; }
        &.-asked:nocolor, &.-notice:nocolor, &.-fault:nocolor { text-style: bold reverse; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._words = Content()
        self._prompt: ScenePrompt | None = None
        self._allowed = 1.0
        self._look: object = None
        self._notice: Content | None = None
        self._fault: Content | None = None
        self._fault_timer: Timer | None = None

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.2, self.refresh, pause=True)

    def show(self, words: Content, prompt: ScenePrompt | None) -> None:
        if prompt and (self._prompt is None or prompt.id != self._prompt.id):
            self._fault = None
            self._allowed = max(1.0, (prompt.deadline or 0) - time.monotonic())
        self._words, self._prompt = words, prompt
        (self._ticker.resume if prompt and prompt.deadline else self._ticker.pause)()
        self._restyle()

    def show_notice(self, notice: Content | None) -> None:
        self._notice = notice
        self._restyle()

    def show_fault(self, fault: Content) -> None:
        if self._fault_timer:
            self._fault_timer.stop()
        self._fault, self._fault_timer = fault, self.set_timer(_FAULT_SECONDS, self.clear_fault)
        self._restyle()

    def clear_fault(self) -> None:
        if self._fault is not None:
            self._fault = None
            self._restyle()

    def render(self) -> Content:
        sign = "✗" if self._fault else "●" if self._notice else "►" if self._prompt else " "
        clock = self._countdown()
        width = max(1, self.size.width - 3 - clock.cell_length)
        first, *rest = (self._fault or self._notice or self._words).wrap(width) or [Content()]
        line = Content.assemble(f" {sign} ", fit(first, width), clock)
        if not rest:
            return line
        return Content.assemble(line, "\n   ", clip(Content(" ").join(rest), self.size.width - 3))

    def on_resize(self) -> None:
        self.refresh(layout=True)

    def _countdown(self) -> Content:
        if self._prompt is None or self._prompt.deadline is None or self._notice is not None:
            return Content()
        left = max(0.0, self._prompt.deadline - time.monotonic())
        seconds = f"{math.ceil(left):>3}s "
        if not self._prompt.interrupt:
            return Content(seconds)
        full = min(_BAR, math.ceil(_BAR * left / self._allowed))
        return Content(f" {'█' * full}{'░' * (_BAR - full)}{seconds}")

    def _restyle(self) -> None:
        shown = self._fault or self._notice or self._words
        look = (
            shown.plain,
            tuple(shown.spans),
            self._prompt,
            self._notice is None,
            self._fault is None,
        )
        if look == self._look:
            return
        self._look = look
        self.update_classes(
            {
                "-asked": self._prompt is not None,
                "-urgent": self._prompt is not None and self._prompt.interrupt,
                "-notice": self._notice is not None,
                "-fault": self._fault is not None,
            }
        )
        self.refresh(layout=self.render().plain.count("\n") + 1 != self.size.height)
