"""A server's finished games, with their scores."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from battletable.v1.lobby_service_pb2 import ListRecordsRequest, RecordSummary
from battletable_client.connection import Connection
from battletable_games.phrases import listed
from battletable_games.records.record import Record
from battletable_games.records.text import parse_record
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


async def show_finished_games(app: BaseApp, connection: Connection) -> None:
    asking = connection.call(connection.lobby.ListRecords, ListRecordsRequest())
    found = await waiting(app, "Asking the server", asking)
    await app.visit(FinishedGames(connection, found.records))


class FinishedGames(InnerPage):
    DEFAULT_CSS = "FinishedGames #scores { height: 4; margin-top: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", "Replay", priority=True, tooltip="Step through the game"),
        Binding("v", "review", "Review", tooltip="See a player's chances, and what cost most"),
    ]

    def __init__(self, connection: Connection, games: Sequence[RecordSummary]) -> None:
        super().__init__()
        self._connection = connection
        self._games = games
        self._menu = Menu(_row, lambda game: game.table_id, look_first=True)
        self._scores = Static(id="scores")

    def compose(self) -> ComposeResult:
        yield TitleBar("Finished games", self._connection.server.name)
        with Box("Finished games", classes="filling"):
            if self._games:
                yield from (self._menu, self._scores, KeyButtons("replay", "review"))
            else:
                yield Static(plain("No game has been finished here yet, but for private ones."))
        yield KeyBar()

    def on_mount(self) -> None:
        if self._games:
            self._menu.show(self._games)

    def why_not(self, action: str) -> str:
        return "There is no game yet." if action in ("replay", "review") and not self._games else ""

    @on(Menu.OptionHighlighted)
    def _show_scores(self) -> None:
        if (game := self._menu.current) is not None:
            heading = plain(f"{game.title or title_of(game.game)} ({game.table_id}): ", "$muted")
            self._scores.update(Content.assemble(heading, _outcome(game), "\n", _scores(game)))

    @on(Menu.OptionSelected)
    def action_replay(self) -> None:
        run_flow(self, self._open(open_replay))

    def action_review(self) -> None:
        run_flow(self, self._open(open_review))

    async def _open(self, show: Callable[[BaseApp, Record], Awaitable[None]]) -> None:
        async def fetch() -> Record:
            text = await self._connection.record_text(
                (self._menu.current or self._games[0]).table_id
            )
            return await asyncio.to_thread(parse_record, text, GAMES)

        await show(self.app, await waiting(self.app, "Fetching the game", fetch()))


def _row(game: RecordSummary, width: int) -> Content:
    when = moment(game.finish_time.ToDatetime(UTC))
    return columns(width, (when, 17), (title_of(game.game), 15), (_scores(game), 0))


def _scores(game: RecordSummary) -> Content:
    """The winners first, with a star."""
    entries = []
    for seat, name in enumerate(game.names):
        won, points = seat in game.winning_seats, game.scores[seat : seat + 1]
        text = " ".join([*"★" * won, name, *map(str, points)])
        entries.append((not won, -sum(points), seat, plain(text, "bold" if won else "")))
    return Content(", ").join(entry[-1] for entry in sorted(entries))


def _outcome(game: RecordSummary) -> Content:
    names = dict(enumerate(game.names))
    winners = [names.get(seat, "?") for seat in game.winning_seats]
    text = f"{listed(winners)} won" if winners else "a draw"
    if game.HasField("resigned_seat"):
        text += f", since {names.get(game.resigned_seat, '?')} resigned"
    return plain(f"{text}." + " A practice game." * game.practice)
