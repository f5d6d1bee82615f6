"""The frame around a board: the prompt line, the log, a panel, and the keys that all tables have.

```
80×24                       140×40
board       80×20           title
prompt line                 board  104×36 │ panel
log, or the panel (2 rows)  prompt line   │ log
keys                        keys
```
"""

import time
from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget

from battletable_games.scene import AnyScene, ScenePrompt
from battletable_tui.board import AnyBoard, Board
from battletable_tui.dialogs import Explanation
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import kit_for
from battletable_tui.look.text import as_content, plain
from battletable_tui.page import Page, TitleBar
from battletable_tui.table.log import Ticker, WholeLog
from battletable_tui.table.options_panel import OptionsPanel
from battletable_tui.table.prompt_line import PromptLine
from battletable_tui.table.source import MoveRefusedError, Source

#: From this width on, the log stands beside the board.
WIDE = 116
#: Keys are ignored this long after an unexpected prompt: they were meant for something else.
SETTLING_SECONDS = 0.25
TICKER_LINES = 80


class TableScreen(Page):
    """Shows the scenes of a source. Without one, its owner calls `show`."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TableScreen {
        TitleBar { display: none; }
        #table { layers: base above; }
        #panel, #chat { display: none; }
        &.-panelled #panel { display: block; }
        &.-panelled #log { display: none; }
        &.-floating #aside { layer: above; dock: top; background: $surface; }
    }
    TableScreen.-wide {
        TitleBar { display: block; }
        #aside { dock: right; width: 36; height: 100%; }
        #chat.-wanted { display: block; height: 30%; min-height: 5; }
        #panel { height: auto; max-height: 70%; }
        &.-panelled #log { display: block; }
        Ticker { border: round $faint; border-title-color: $muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint", tooltip="Show the search's best options"),
        Binding("f", "skip_wait", "Skip wait", tooltip="Skip the wait until your next decision"),
        Binding("l", "log", "Log", tooltip="Read all that has happened"),
        Binding("q", "leave", "Leave", tooltip="Leave the table"),
    ]

    def __init__(self, source: Source | None = None, heading: str = "") -> None:
        super().__init__()
        self.source = source
        self.heading = heading
        self.scene: AnyScene | None = None
        self.board: AnyBoard | None = None
        self.panel: Widget | None = None
        self._panel_rows = 0
        self._answered: ScenePrompt | None = None
        self._settled_at = 0.0
        self._prompt_line = PromptLine()

    def compose(self) -> ComposeResult:
        yield TitleBar(self.heading)
        with Container(id="table"):
            yield Container(id="board-area")
            yield self._prompt_line
            with Vertical(id="aside"):
                yield Container(id="panel")
                yield Ticker("Log", id="log")
        yield KeyBar()

    def on_mount(self) -> None:
        self._share_rows()
        if self.source is not None:
            self.run_worker(self._follow(self.source), group="scenes")

    # For the screens that build on this one

    async def show(self, scene: AnyScene) -> None:
        before, self.scene = self.scene, scene
        if scene.prompt and not (before and before.prompt_id == scene.prompt_id):
            self._announce(scene.prompt, expected=bool(before and before.prompt))
        if (
            before
            and before.prompt_id != scene.prompt_id
            and self.panel
            and self.panel.has_class("for-prompt")
        ):
            await self.show_panel(None)
        if self.board is None:
            self.board = kit_for(scene.game.id).board(scene)
            await self.query_one("#board-area").mount(self.board)
            if self.focused is None:  # or a line is being typed
                self.board.focus()
            self.query_one(TitleBar).show(self.heading or scene.game.title)
            self._share_rows()
        else:
            self.board.show(scene)
        self.show_log()
        self.show_prompt()
        self.refresh_bindings()

    async def show_panel(self, panel: Widget | None, rows: int = 2) -> None:
        """Put a widget above the log; in a narrow terminal, on `rows` rows in its place.

        Rows beyond two come from the board. If it cannot spare them, the panel covers its top.
        """
        before, self.panel, self._panel_rows = self.panel, panel, rows if panel else 0
        if before is not panel:
            holder = self.query_one("#panel")
            await holder.remove_children()
            if panel is not None and self.panel is panel:
                await holder.mount(panel)
        self._share_rows()

    async def show_options(self, panel: OptionsPanel) -> None:
        await self.show_panel(panel, panel.rows(self.size.width))
        panel.refresh(layout=True)

    def show_fault(self, fault: str | Content) -> None:
        """In the prompt line, until the next key or prompt."""
        self._prompt_line.show_fault(as_content(fault))

    def show_notice(self, notice: str | Content | None) -> None:
        """In the prompt line, until it is taken away with None."""
        self._prompt_line.show_notice(None if notice is None else as_content(notice))

    @on(Board.Changed)
    def show_prompt(self) -> None:
        if self.board is not None and self.scene is not None:
            self._prompt_line.show(self.board.prompt(), self.scene.prompt)

    def show_log(self) -> None:
        self.query_one("#log", Ticker).show(self.log_lines(TICKER_LINES))

    def log_lines(self, most: int | None = None) -> list[Content]:
        """The newest lines, oldest first. What just happened is bright."""
        history = self.scene.history if self.scene else ()
        bright = len(history) - max(1, self.scene.fresh if self.scene else 0)
        first = max(0, len(history) - most) if most else 0
        return [
            plain(entry.text, "" if number >= bright else "$muted")
            for number, entry in enumerate(history[first:], first)
        ]

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        return kit_for(self.scene.game.id).guide(self.scene.rules) if self.scene else ()

    def lists_key(self, binding: Binding) -> bool:
        """Where no move can be made, the keys that would make one are left out."""
        live = (active.binding for active in self.active_bindings.values() if active.enabled)
        return self.source is not None or binding in live

    def input_began(self) -> None:
        self._prompt_line.clear_fault()

    # Keys

    def why_not(self, action: str) -> str:
        scene = self.scene
        if action == "hint" and not (scene and scene.prompt):
            return "A hint is for a decision of yours, and you have none now."
        if action == "hint" and not (scene and scene.hints):
            return "This table does not allow hints."
        if action == "skip_wait" and not (
            self.source and scene and not scene.prompt and scene.winners is None
        ):
            return "There is no wait to skip."
        return super().why_not(action)

    async def action_hint(self) -> None:
        """Open the hint; then show each of its options on the board in turn; then close it."""
        panel = self.panel
        if not isinstance(panel, OptionsPanel):
            if (scene := self.scene) is not None and self.board is not None:
                await self.show_options(panel := OptionsPanel(self.board, "Hint", "Thinking…"))
                self.run_worker(self._fill_hint(scene, panel), group="hint", exclusive=True)
        elif not panel.options:
            return
        elif (following := 0 if panel.current is None else panel.current + 1) < len(panel.options):
            panel.point(following)
        else:
            await self.show_panel(None)

    async def _fill_hint(self, scene: AnyScene, panel: OptionsPanel) -> None:
        from battletable_coach.hints import find_options  # the search is slow to import
        from battletable_coach.searches import SearchError

        try:
            panel.options = await find_options(self.app.search_pool, scene)
        except SearchError as error:
            if self.panel is panel:
                await self.show_panel(None)
                self.show_fault(str(error))
            return
        if self.panel is panel:
            legend = " (≈ about equal)" if any(option.as_good for option in panel.options) else ""
            panel.note = f"Chance to win{legend}. h shows each on the board."
            await self.show_options(panel)

    def action_skip_wait(self) -> None:
        if self.source is not None:
            self.run_worker(self.source.skip_wait())

    @on(Ticker.Opened)
    def action_log(self) -> None:
        self.app.push_screen(WholeLog(self.log_lines()))

    def action_leave(self) -> None:
        self.close()

    # Scenes in, moves out

    async def _follow(self, source: Source) -> None:
        async for scene in source.scenes():
            await self.show(scene)

    def _announce(self, prompt: ScenePrompt, *, expected: bool) -> None:
        self._answered = None
        if self.app.held_keys is not None:
            self.app.held_keys.prompt_appeared()
            self._settled_at = 0.0 if expected else time.monotonic() + SETTLING_SECONDS
        if not expected:
            self.app.call_attention()
            if prompt.deadline is None or self.is_active:
                return
            if prompt.interrupt and isinstance(self.app.screen, Explanation):
                self.app.screen.finish(None)
            else:
                self.notify(prompt.text, title="The clock is running", severity="warning")

    @on(Board.Chosen)
    def _send(self, chosen: Board.Chosen) -> None:
        prompt = self.scene.prompt if self.scene else None
        if prompt is None or prompt.id != chosen.prompt_id or self.source is None:
            return
        if self._answered is None and (chosen.planned or time.monotonic() >= self._settled_at):
            self._answered = prompt
            self.run_worker(self._answer(self.source, prompt, chosen.move))

    async def _answer(self, source: Source, prompt: ScenePrompt, move: int) -> None:
        try:
            await source.answer(prompt, move)
        except MoveRefusedError as refusal:
            if self._answered is prompt:
                self._answered = None
            self.show_fault(str(refusal))

    @on(Board.Refused)
    def _refuse(self, refused: Board.Refused) -> None:
        self.show_fault(refused.reason)

    # Layout

    def on_resize(self) -> None:
        self._share_rows()

    def _share_rows(self) -> None:
        width, height = self.app.size
        wide, floating = width >= WIDE, False
        if wide:
            rows = height - 4
        else:
            rows = height - 2 - min(6, max(2, height - 26))
            spared = min(rows, height - 2 - self._panel_rows)
            floating = self.board is not None and spared < min(rows, self.board.least_rows())
            rows = rows if floating else spared
        self.update_classes(
            {"-wide": wide, "-panelled": self.panel is not None, "-floating": floating}
        )
        self.query_one("#board-area").styles.height = max(1, rows)
        self.query_one("#aside").styles.height = self._panel_rows if floating else None
