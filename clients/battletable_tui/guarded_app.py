"""Our changes to Textual's app: themes, ASCII mode, plain toasts, closing, keys and pastes."""

import os
from typing import Any

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.keys import _character_to_key
from textual.notifications import Notification, Notify, SeverityLevel
from textual.timer import Timer
from textual.widgets import Input
from textual.worker import WorkerFailed

from battletable_tui.closable import ClosableScreen, too_small
from battletable_tui.held_keys import NEXT_REPEAT, HeldKeys, KeyHandling
from battletable_tui.look.ascii_filter import AsciiFilter
from battletable_tui.look.text import plain
from battletable_tui.look.themes import DARK, NO_COLOUR_VARIABLES, THEMES
from battletable_tui.terminal.driver import TerminalDriver
from battletable_tui.terminal.layouts import meant_key
from battletable_tui.terminal.pasting import NO_FIELD, fit_into

_QUIT_KEYS = ("ctrl+q", "ctrl+c")
_NOTE_SECONDS = 8


class _Notification(Notification):
    @property
    def time_left(self) -> float:
        """A toast's timer is set to this, and with less than none it would freeze the app."""
        return max(super().time_left, 0.05)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


class GuardedApp(App[None]):
    def __init__(self, theme: str, ascii_only: bool) -> None:
        # With native colours Textual drops all colour; otherwise NO_COLOR gets shades of grey.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.held_keys: HeldKeys | None = HeldKeys()
        self._kept_key: tuple[events.Key, Timer] | None = None
        self._keys_on_hold: list[events.Event] | None = None
        self._last_note = "", 0.0
        self._ascii_filter = AsciiFilter(enabled=ascii_only)
        for ours in THEMES.values():
            self.register_theme(ours)
        self.theme = theme

    async def visit(self, screen: ClosableScreen[Any]) -> None:
        """Show a page or a dialog until it is closed."""
        self.push_screen(screen)
        await screen.closed.wait()

    def pop_screen(self) -> AwaitComplete:
        top = self.screen
        # Textual would let a screen's workers run on until its widgets are gone.
        self.workers.cancel_node(top)
        if isinstance(top, ClosableScreen):
            top.closed.set()
        return super().pop_screen()

    def exit(self, *arguments: Any, **options: Any) -> None:
        self.workers.cancel_all()
        super().exit(*arguments, **options)

    def panic(self, *renderables: Any) -> None:
        """Textual's report of a crash shows local variables, which hold tokens. See `crash`."""
        self._return_code = 1
        super().panic()

    def _fatal_error(self) -> None:
        self.panic()

    @property
    def crash(self) -> BaseException | None:
        """The error that ended the app, for its caller to raise."""
        error = self._exception
        return error.error if isinstance(error, WorkerFailed) else error

    def get_driver_class(self) -> type[Driver]:
        return TerminalDriver

    def action_command_palette(self) -> None:
        from battletable_tui.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    def get_css_variables(self) -> dict[str, str]:
        variables = super().get_css_variables()
        if "NO_COLOR" in os.environ:
            variables.update(NO_COLOUR_VARIABLES)
        return variables

    def get_line_filters(self) -> list[LineFilter]:
        filters = [*super().get_line_filters()]
        return [*filters, self._ascii_filter] if self.ascii_only else filters

    def get_key_display(self, binding: Binding) -> str:
        display = super().get_key_display(binding)
        return display.replace("⏎", "enter") if self.ascii_only else display

    @property
    def ascii_only(self) -> bool:
        return self._ascii_filter.enabled

    @ascii_only.setter
    def ascii_only(self, wanted: bool) -> None:
        self._ascii_filter.enabled = wanted
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                widget.refresh()

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """A toast is never markup, whatever its caller asks for."""
        message, title = plain(message).plain, plain(title).plain
        seconds = self.NOTIFICATION_TIMEOUT if timeout is None else timeout
        self.post_message(Notify(_Notification(message, title, severity, seconds, markup=False)))

    def hold_keys(self) -> None:
        """Between two pages: keep what is typed from whatever lies under them."""
        self._keys_on_hold = self._keys_on_hold or []

    async def release_keys(self) -> None:
        for event in self.stop_holding_keys():
            await self.on_event(event)

    def stop_holding_keys(self) -> list[events.Event]:
        held, self._keys_on_hold = self._keys_on_hold, None
        return held or []

    async def on_event(self, event: events.Event) -> None:
        if self._keys_on_hold is not None and _can_wait(event):
            self._keys_on_hold.append(event)
            return
        if isinstance(event, events.Key) and event.key == "ctrl+v" and not event.is_forwarded:
            event = events.Paste(self.clipboard)
        if isinstance(event, events.Paste) and event.text and not event.is_forwarded:
            event.text = self._fit(event.text, event.time, pasted=True)
        is_new = isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
        if is_new and isinstance(event, events.Key) and not await self._admit(event):
            return
        if isinstance(event, events.InputEvent):
            await self._wait_until_built()
        if is_new and isinstance(self.screen, ClosableScreen):
            self.screen.input_began()
        await super().on_event(event)

    async def _wait_until_built(self) -> None:
        """Textual gives input to a new page, and runs its actions, before it has any widgets."""
        while self.is_running and not self.screen.is_mounted:
            await self.screen._mounted_event.wait()

    async def _admit(self, event: events.Key) -> bool:
        if event.key in _QUIT_KEYS:
            return True
        if too_small(self.size):
            return False
        if (typed := event.character) and typed >= " " and typed != "\x7f":
            if isinstance(self.focused, Input):
                text = self._fit(typed, event.time, pasted=False)
                if not text.isprintable():  # Textual's field ignores joiners and wide spaces.
                    await super().on_event(events.Paste(text))
                return bool(text) and text.isprintable()
            if (meant := meant_key(typed)) != typed:
                event.key, event.character = _character_to_key(meant), meant
            elif not meant.isascii():
                self._note_on_input("The keys here are Latin letters and digits.", event.time)
                return False
        if self.held_keys is None:
            return True
        handling = self.held_keys.judge(event.key, event.time)
        await self._release_kept_key(unless=handling is KeyHandling.DROP)
        if handling is KeyHandling.WAIT:
            self._kept_key = event, self.set_timer(NEXT_REPEAT, self._release_kept_key)
        return handling is KeyHandling.PASS

    def _fit(self, text: str, now: float, *, pasted: bool) -> str:
        field = self.focused
        text, note = fit_into(field, text, pasted=pasted) if isinstance(field, Input) else NO_FIELD
        self._note_on_input(note, now)
        return text

    def _note_on_input(self, note: str, now: float) -> None:
        """One toast serves for a whole run of keys."""
        shown, until = self._last_note
        if note and (note != shown or now > until):
            self._last_note = note, now + _NOTE_SECONDS
            self.notify(note, severity="warning", timeout=_NOTE_SECONDS)

    async def _release_kept_key(self, *, unless: bool = False) -> None:
        kept, self._kept_key = self._kept_key, None
        if kept is not None:
            kept[1].stop()
            if not unless:
                await self._wait_until_built()
                await super().on_event(kept[0])


def _can_wait(event: events.Event) -> bool:
    """The keys that give up or quit cannot, since the next page may never come."""
    if isinstance(event, events.Key):
        return not event.is_forwarded and event.key not in ("escape", "ctrl+q", "ctrl+c")
    return isinstance(event, events.Paste) and not event.is_forwarded
