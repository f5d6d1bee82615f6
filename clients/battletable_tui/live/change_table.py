"""The form in which the host changes a waiting table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from battletable.v1.lobby_service_pb2 import ChangeTableRequest, GameInfo, ListGamesResponse
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Box
from battletable_tui.flows import waiting
from battletable_tui.live.table_form import TableForm
from battletable_tui.live.table_session import TableSession


async def change_table(app: BaseApp, session: TableSession) -> None:
    await app.visit(ChangeTableForm(session))


class ChangeTableForm(TableForm):
    AUTO_FOCUS = "#shape"
    HEADING = "Settings of the table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Change the table", priority=True, tooltip="Use these settings"),
    ]

    def __init__(self, session: TableSession) -> None:
        table = session.table
        game = GameInfo(id=table.game, rules=table.rules)
        super().__init__(ListGamesResponse(games=[game], bot_levels=["none"]), "as now")
        self._client = session.client
        self.fields.show_table(table)

    def compose_fields(self) -> ComposeResult:
        fields = self.fields
        with Box("Table"):
            yield from (fields.shape, fields.title, fields.hints)
        with Box("Clocks"):
            yield from (fields.pace, fields.decision, fields.away)
            yield from (fields.claim, fields.claim_minimum)

    async def send(self) -> None:
        wanted = self.request(alone=False)
        names = ("seats", "team_size", "pace", "title", "rules", "timers", "hints")
        request = ChangeTableRequest(**{name: getattr(wanted, name) for name in names})
        changing = self._client.change_table(request)
        await waiting(self.app, "Changing the table", changing)
