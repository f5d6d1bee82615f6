"""The finished games that this user has saved."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from battletable_client.folders import records_folder
from battletable_games.phrases import listed
from battletable_games.records.record import Record
from battletable_games.records.store import list_records, read_record
from battletable_games.registry import GAMES
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box
from battletable_tui.flows import run_flow, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import title_of
from battletable_tui.look.text import columns, moment, plain
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.review.opening import open_replay, open_review


class PastGames(InnerPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", "Replay", priority=True, tooltip="Step through the game"),
        Binding("v", "review", "Review", tooltip="See your chances, and what cost most"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._records = list_records(records_folder(), GAMES)
        self._menu = Menu(self._row, look_first=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Past games")
        with Box("Past games", classes="filling"):
            if self._records:
                yield self._menu
                yield KeyButtons("replay", "review")
            else:
                yield Static(plain("Each game that you finish is kept here, to replay or review."))
        yield KeyBar()

    def on_mount(self) -> None:
        if self._records:
            self._menu.show(list(self._records))

    def help_sections(self) -> list[tuple[str, str]]:
        return [("The files", f"Each game is a text file in {records_folder()}")]

    def why_not(self, action: str) -> str:
        return "There is no game yet." * (action in ("replay", "review") and not self._records)

    @on(Menu.OptionSelected)
    def action_replay(self) -> None:
        run_flow(self, self._open(open_replay))

    def action_review(self) -> None:
        run_flow(self, self._open(open_review))

    async def _open(self, show: Callable[[BaseApp, Record], Awaitable[None]]) -> None:
        path = self._menu.current or next(iter(self._records))
        reading = asyncio.to_thread(read_record, path, GAMES)
        await show(self.app, await waiting(self.app, "Reading", reading))

    def _row(self, path: Path, width: int) -> Content:
        record = self._records[path]
        winners = [record.names[seat] for seat in record.winners]
        if self.app.player_name in winners:
            outcome = Content.styled("You won", "bold")
        else:
            outcome = plain(f"{listed(winners)} won" if winners else "A draw")
        return columns(
            width,
            (moment(record.finished), 17),
            (title_of(record.game.id), 15),
            (outcome, max(16, width // 5)),
            ("Practice: " * record.practice + ", ".join(record.names), 0),
        )
