"""The review of one seat's game."""

import asyncio
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from battletable_coach.review import HOW_IT_IS_JUDGED, Findings, judge
from battletable_coach.searches import SearchError
from battletable_coach.timeline import Timeline
from battletable_games.records.record import Record
from battletable_tui.flows import run_flow
from battletable_tui.key_bar import KeyBar
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.review.playing_on import PLAY_ON, play_on
from battletable_tui.review.replay import ReplayScreen
from battletable_tui.review.sheet import ReviewSheet


class ReviewScreen(InnerPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Replay here", tooltip="See this decision on the board"),
        Binding("down", "mistake(1)", "Mistakes", key_display="↑↓", tooltip="Choose a mistake"),
        Binding("up", "mistake(-1)", show=False),
        Binding("right", "step(1)", "Decisions", key_display="←→", tooltip="Choose any decision"),
        Binding("left", "step(-1)", show=False),
        Binding("g", "play_on", "Play on", tooltip=PLAY_ON),
        Binding("r", "replay", "Replay all", tooltip="Step through the game from its start"),
    ]

    def __init__(self, record: Record, seat: int, player: str | None = None) -> None:
        super().__init__()
        self.sheet: ReviewSheet | None = None
        self._record = record
        self._seat = seat
        self._player = player

    def compose(self) -> ComposeResult:
        yield TitleBar("Review", self._record.game.title)
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._review())

    def help_sections(self) -> list[tuple[str, str]]:
        return [("How a game is judged", HOW_IT_IS_JUDGED)]

    def why_not(self, action: str) -> str:
        if action not in ("open", "mistake", "step", "play_on"):
            return ""
        if self.sheet is None:
            return "The record is still being read."
        return "" if self.sheet.findings.moments else "There is no decision to look at."

    async def _review(self) -> None:
        findings = await asyncio.to_thread(
            lambda: Findings(Timeline(self._record), self._seat, self._player)
        )
        sheet = self.sheet = ReviewSheet(findings)
        await self.mount(sheet)
        self.refresh_bindings()
        try:
            await judge(findings, self.app.search_pool, sheet.refresh)
        except SearchError as error:
            sheet.fault = str(error)
            sheet.refresh()

    def action_step(self, direction: int) -> None:
        if self.sheet is not None and self.sheet.chosen is not None:
            self.sheet.choose(self.sheet.chosen + direction)

    def action_mistake(self, direction: int) -> None:
        if self.sheet is not None and (mistakes := self.sheet.findings.mistakes()):
            chosen = self.sheet.chosen
            rank = mistakes.index(chosen) + direction if chosen in mistakes else 0
            self.sheet.choose(mistakes[rank % len(mistakes)])
        else:
            self.show_fault("No mistake has been found. Left and right choose any decision.")

    @on(ReviewSheet.Opened)
    def action_open(self) -> None:
        if self.sheet is None or (number := self.sheet.chosen) is None or not self.is_active:
            return
        findings = self.sheet.findings
        mistakes = {findings.moments[n]: findings.options(n) for n in findings.mistakes()}
        moment = findings.moments[number]
        self.app.push_screen(ReplayScreen(self._record, self._seat, moment, mistakes))

    def action_play_on(self) -> None:
        if self.sheet is not None and (number := self.sheet.chosen) is not None:
            moment = self.sheet.findings.moments[number]
            run_flow(self, play_on(self.app, self._record, moment, self._seat))

    def action_replay(self) -> None:
        self.app.push_screen(ReplayScreen(self._record, self._seat))
