"""The form for a new table, on a shared server or against bots alone."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from battletable.v1.lobby_service_pb2 import ListGamesRequest, ListGamesResponse
from battletable_client.table_client import SeatClient
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Box
from battletable_tui.flows import waiting
from battletable_tui.live.seating import create_table, sit_at_table
from battletable_tui.live.server_session import ServerSession
from battletable_tui.live.table_form import TableForm
from battletable_tui.preferences import LEVELS, LastTable


async def set_table(app: BaseApp, server: ServerSession) -> None:
    connection = server.connection
    asking = connection.call(connection.lobby.ListGames, ListGamesRequest())
    form = NewTableForm(server, await waiting(app, "Asking the server", asking))
    await app.visit(form)
    if form.host is not None:
        await sit_at_table(app, server, form.host)


class NewTableForm(TableForm):
    """Closes with `host` set once the server has made the table."""

    AUTO_FOCUS = "#game"
    HEADING = "New table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Set the table", priority=True, tooltip="Make it, and sit down"),
    ]

    def __init__(self, server: ServerSession, offer: ListGamesResponse) -> None:
        super().__init__(offer, "none")
        self.host: SeatClient | None = None
        self._server = server

    def compose_fields(self) -> ComposeResult:
        fields, shared = self.fields, not self._server.private
        with Box("Table"):
            yield from (fields.game, fields.shape)
            if shared:
                yield fields.bots
            yield from (fields.level, fields.first)
            if shared:
                yield from (fields.title, fields.manual_start, fields.private, fields.hints)
            yield fields.seed
        with Box("Clocks"):
            yield fields.pace
            if shared:
                yield from (fields.decision, fields.away, fields.claim)
            yield fields.claim_minimum

    async def send(self) -> None:
        app, level = self.app, self.fields.level.value
        request = self.request(alone=self._server.private)
        creating = create_table(self._server, request, app.player_name)
        self.host = await waiting(app, "Setting the table", creating)
        level = level if level in LEVELS else app.preferences.last_table.level
        app.preferences.last_table = LastTable(
            request.game, request.seats, request.team_size, level
        )
        app.save_preferences()
