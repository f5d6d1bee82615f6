"""The review of one seat's game."""

import asyncio
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from battletable_games.records.record import Record
from battletable_tui.coach.judging import Findings, judge
from battletable_tui.coach.replay import ReplayScreen
from battletable_tui.coach.review_sheet import ReviewSheet
from battletable_tui.coach.searchers import SearchError, searchers_of
from battletable_tui.coach.timeline import Timeline
from battletable_tui.key_bar import KeyBar
from battletable_tui.page import InnerPage, TitleBar

_HOW = (
    "Each of your decisions is searched as a bot would have searched it: from your own view and "
    "what you had been told by then, never from cards that you could not see. The chances are "
    "estimates, against opponents who play as the bots expect. A move is listed only if several "
    "fresh searches again find it worse, by more than their own noise."
)


class ReviewScreen(InnerPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Replay here", tooltip="See this decision on the board"),
        Binding("down", "mistake(1)", "Mistakes", key_display="↑↓", tooltip="Choose a mistake"),
        Binding("up", "mistake(-1)", show=False),
        Binding("right", "step(1)", "Decisions", key_display="←→", tooltip="Choose any decision"),
        Binding("left", "step(-1)", show=False),
        Binding("r", "replay", "Replay all", tooltip="Step through the game from its start"),
    ]

    def __init__(self, record: Record, seat: int) -> None:
        super().__init__()
        self.sheet: ReviewSheet | None = None
        self._record = record
        self._seat = seat

    def compose(self) -> ComposeResult:
        yield TitleBar("Review", self._record.game.title)
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._review())

    def help_sections(self) -> list[tuple[str, str]]:
        return [("How a game is judged", _HOW)]

    async def _review(self) -> None:
        findings = await asyncio.to_thread(lambda: Findings(Timeline(self._record), self._seat))
        sheet = self.sheet = ReviewSheet(findings)
        await self.mount(sheet)

        def progressed() -> None:
            sheet.refresh()

        try:
            await judge(findings, searchers_of(self.app.closers), progressed)
        except SearchError as error:
            sheet.fault = str(error)
            sheet.refresh()

    def action_step(self, direction: int) -> None:
        if self.sheet is not None and self.sheet.chosen is not None:
            self.sheet.choose(self.sheet.chosen + direction)

    def action_mistake(self, direction: int) -> None:
        if self.sheet is not None and (mistakes := self.sheet.findings.mistakes()):
            chosen = self.sheet.chosen
            place = mistakes.index(chosen) + direction if chosen in mistakes else 0
            self.sheet.choose(mistakes[place % len(mistakes)])

    @on(ReviewSheet.Opened)
    def action_open(self) -> None:
        if self.sheet is None or (number := self.sheet.chosen) is None or not self.is_active:
            return
        findings = self.sheet.findings
        verdicts = {findings.moments[n]: self.sheet.options(n) for n in findings.mistakes()}
        moment = findings.moments[number]
        self.app.push_screen(ReplayScreen(self._record, self._seat, moment, verdicts))

    def action_replay(self) -> None:
        self.app.push_screen(ReplayScreen(self._record, self._seat))
