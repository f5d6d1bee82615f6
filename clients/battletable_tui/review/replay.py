"""A finished game, stepped through both ways, from any view."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.timer import Timer

from battletable_coach.options import RatedOption
from battletable_coach.timeline import Timeline, next_among
from battletable_games.records.record import Record
from battletable_games.state import SPECTATOR
from battletable_tui.board import Board
from battletable_tui.flows import run_flow
from battletable_tui.look.canvas import target_of
from battletable_tui.review.playing_on import PLAY_ON, play_on
from battletable_tui.review.replay_bar import replay_bar, view_switches
from battletable_tui.table.options_panel import OptionsPanel
from battletable_tui.table.screen import TableScreen

#: How long each moment stays while the replay runs by itself.
STEP_SECONDS = 1.0


def _key(key: str, action: str, name: str, tooltip: str, *, show: bool = False) -> Binding:
    """A replay's keys come before the board's."""
    return Binding(key, action, name, show, priority=True, tooltip=tooltip)


def _pair(
    keys: tuple[str, str], action: str, name: str, shown: str, tooltip: str, *, show: bool = True
) -> list[Binding]:
    """The keys that go back and on."""
    onward = replace(_key(keys[1], f"{action}(1)", name, tooltip, show=show), key_display=shown)
    return [onward, _key(keys[0], f"{action}(-1)", "", "")]


class ReplayScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *_pair(("left", "right"), "step", "Step", "←→", "One step back or on"),
        *_pair(("up", "down"), "turn", "Turn", "↑↓", "One turn back or on"),
        # Unnamed, since help lists every named key, and not every game has rounds.
        _key("pageup", "round(-1)", "", ""),
        _key("pagedown", "round(1)", "", ""),
        *_pair(("home", "end"), "edge", "Start, end", "home end", "To either end", show=False),
        _key("space", "run", "Play", "Let the game run by itself, or stop it", show=True),
        _key("v", "view", "View", "Take the next seat's view, or a spectator's"),
        _key("o", "open_hands", "Hands", "Open or close all hands"),
        _key("g", "play_on", "Play on", PLAY_ON, show=True),
        _key("tab", "cursor", "Cursor", "Lend the arrows to the board's cursor, or take them back"),
        Binding("escape", "leave", show=False, priority=True),
    ]

    def __init__(
        self,
        record: Record,
        seat: int | None = None,
        moment: int = 0,
        mistakes: Mapping[int, Sequence[RatedOption]] | None = None,
    ) -> None:
        """`mistakes` are the seat's, by moment: the better move, then the one played."""
        super().__init__(None, f"Replay of {record.game.title}")
        self.timeline: Timeline | None = None
        self.moment = moment
        self.viewer = SPECTATOR if seat is None else seat
        self.open_hands = seat is None
        self._record = record
        self._mistakes = {(seat, at): options for at, options in (mistakes or {}).items()}
        self._stops: list[int] = []
        self._autoplay: Timer | None = None
        self._arrows_lent = False

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        self.timeline = await asyncio.to_thread(Timeline, self._record)
        await self._change_view()

    def why_not(self, action: str) -> str:
        if self.board is None:
            return "" if action == "leave" else "The record is still being read."
        match action:
            case "hint":
                return "This view has no decision to come." * (self._next_decision() is None)
            case "step" | "turn" if self._arrows_lent:
                return "Tab gives the arrows back."
            case "round" if not self._has_rounds():
                return "This game has no rounds."
            case "play_on" if self.viewer == SPECTATOR:
                return "Take a seat's view first, with v."
            case "play_on" if self.moment == self._timeline.last:
                return "The game is over here. Step back first."
        return super().why_not(action)

    def lists_key(self, binding: Binding) -> bool:
        return binding.action == "play_on" or super().lists_key(binding)

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        rounds = [("Rounds", "PgUp and PgDn go one round back or on.")] * self._has_rounds()
        return [*rounds, *super().help_sections()]

    def _has_rounds(self) -> bool:
        return self.timeline is not None and self.timeline.dates[-1].round > 0

    # Moving in time

    async def action_step(self, direction: int) -> None:
        await self._go_among(self._stops, direction)

    async def action_turn(self, direction: int) -> None:
        await self._go_among(self._timeline.turn_starts(), direction)

    async def action_round(self, direction: int) -> None:
        await self._go_among(self._timeline.round_starts(), direction)

    async def action_edge(self, direction: int) -> None:
        await self._go_among([], direction)

    def action_run(self) -> None:
        self._set_playing(self._autoplay is None)

    async def _run_on(self) -> None:
        if self._autoplay is not None and self.is_active:
            await self._go(next_among(self._stops, self.moment, 1) or self._timeline.last)
            if self.moment == self._timeline.last or self.panel is not None:
                self._set_playing(False)

    def _set_playing(self, playing: bool) -> None:
        if self._autoplay is not None:
            self._autoplay.stop()
        self._autoplay = self.set_interval(STEP_SECONDS, self._run_on) if playing else None
        self._show_bar()

    async def _go_among(self, moments: Sequence[int], direction: int) -> None:
        self._set_playing(False)
        moment = next_among(moments, self.moment, direction)
        await self._go(moment if moment is not None else self._timeline.last * (direction > 0))

    async def _go(self, moment: int, *, asking: bool = False) -> None:
        self.moment = moment
        mistake = self._mistakes.get((self.viewer, moment))
        await self.show_panel(None)
        await self.show(
            self._timeline.scene(
                moment, self.viewer, asking=asking or bool(mistake), open_hands=self.open_hands
            )
        )
        self._show_bar()
        if mistake and self.board is not None:
            note = "A better move, then the one played. h shows each."
            await self.show_options(panel := OptionsPanel(self.board, "Review", note, mistake))
            panel.point(0)

    def action_play_on(self) -> None:
        self._set_playing(False)
        run_flow(self, play_on(self.app, self._record, self.moment, self.viewer))

    # Views

    async def action_view(self) -> None:
        self.viewer = self.viewer + 1 if self.viewer + 1 < len(self._record.names) else SPECTATOR
        await self._change_view()

    async def action_open_hands(self) -> None:
        self.open_hands = not self.open_hands
        await self._change_view()

    def action_cursor(self) -> None:
        self._arrows_lent = not self._arrows_lent
        self.refresh_bindings()
        self._show_bar()

    async def action_hint(self) -> None:
        """At the viewer's next decision, if this is not one."""
        if self.panel is None and (moment := self._next_decision()) is not None:
            self._set_playing(False)
            await self._go(moment, asking=True)
            if self.panel is not None:
                return
        await super().action_hint()

    async def _change_view(self) -> None:
        self._stops = self._timeline.stops(self.viewer, self.open_hands)
        await self._go(self.moment)

    def _next_decision(self) -> int | None:
        coming = range(self.moment, self._timeline.last)
        return next((at for at in coming if self._timeline.is_decision(at, self.viewer)), None)

    @property
    def _timeline(self) -> Timeline:
        assert self.timeline is not None
        return self.timeline

    # The bar

    def _show_bar(self) -> None:
        if self.board is None:
            return
        if self._arrows_lent:
            self.show_notice("The arrows move the board's cursor. Tab gives them back.")
            return
        viewer = "Spectator" if self.viewer == SPECTATOR else self.board.scene.names[self.viewer]
        width = self.query_one("#board-area").size.width or self.app.size.width
        view, playing = view_switches(viewer, self.open_hands), self._autoplay is not None
        self.show_notice(replay_bar(self._timeline, self.moment, view, playing, width - 4))

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_bar)

    async def on_click(self, event: events.Click) -> None:
        match target_of(event):
            case ("replay", str(action)):
                await self.run_action(action)
            case ("moment", int(moment)):
                self._set_playing(False)
                await self._go(next_among(self._stops, moment + 1, -1) or 0)

    @on(Board.Chosen)
    def _refuse_move(self) -> None:
        self.show_fault("This is a replay. Step on to see what was played.")
