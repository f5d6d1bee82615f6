"""The form for a new table, on a shared server or against bots alone."""

from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Static

from battletable.v1.lobby_service_pb2 import ListGamesRequest, ListGamesResponse
from battletable.v1.table_pb2 import Rules
from battletable_client.errors import IncompatibleError
from battletable_client.folders import rules_folder
from battletable_client.table_client import SeatClient
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.house_rules.file import load_rules
from battletable_games.manifest import manifests
from battletable_games.registry import GAMES
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.fields import ChoiceField, Form, Note
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.dialogs import Box
from battletable_tui.flows import FAULTS, run_flow, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.live.seating import create_table, sit_at_table
from battletable_tui.live.server_session import ServerSession
from battletable_tui.lobby.rules_files import rules_files
from battletable_tui.lobby.table_fields import TableFields
from battletable_tui.look.text import plain
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.preferences import LEVELS, LastTable


async def set_table(app: BaseApp, server: ServerSession) -> None:
    connection = server.connection
    asking = connection.call(connection.lobby.ListGames, ListGamesRequest())
    form = NewTableForm(server, await waiting(app, "Asking the server", asking))
    await app.visit(form)
    if form.host is not None:
        await sit_at_table(app, server, form.host)


class NewTableForm(InnerPage):
    """Closes with `host` set once the server has made the table."""

    AUTO_FOCUS = "#game"
    DEFAULT_CSS = """
    NewTableForm {
        Form > HorizontalGroup { height: 19; }
        Form > Note, Form > KeyButtons { padding: 0 2; }
        #rules { height: 100%; }
        #changes { margin-top: 1; color: $muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "create", "Set the table", priority=True, tooltip="Make it, and sit down"),
    ]

    def __init__(self, server: ServerSession, offer: ListGamesResponse) -> None:
        super().__init__()
        self.host: SeatClient | None = None
        self._server = server
        self._offered = {game.id: game for game in offer.games if game.id in GAMES}
        if not (self._offered and offer.bot_levels):
            raise IncompatibleError("This server offers nothing that this version can play.")
        last = self.app.preferences.last_table
        self._fields = TableFields(list(self._offered.values()), offer.bot_levels, last)
        note = f"Rules files from the current folder and from {rules_folder()}"
        self._file = ChoiceField[Path | None]("Rules file", [("none", None)], id="file", note=note)
        self._options = {
            option.path: (
                game_id,
                option,
                ChoiceField(option.label, option.choices, note=option.note),
            )
            for game_id, manifest in manifests().items()
            for option in manifest.quick_rules
        }
        self._changes = Static(id="changes")

    @property
    def _game(self) -> AnyGame:
        return GAMES[self._fields.game.value]

    def compose(self) -> ComposeResult:
        fields, shared = self._fields, not self._server.private
        yield TitleBar("New table")
        with Form():
            with HorizontalGroup():
                with VerticalGroup():
                    with Box("Table"):
                        yield from (fields.game, fields.shape)
                        if shared:
                            yield fields.bots
                        yield from (fields.level, fields.first)
                        if shared:
                            yield from (fields.title, fields.manual_start)
                            yield from (fields.private, fields.hints)
                        yield fields.seed
                    with Box("Clocks"):
                        yield fields.pace
                        if shared:
                            yield from (fields.decision, fields.away, fields.claim)
                        yield fields.claim_minimum
                with Box("Rules", id="rules"):
                    yield self._file
                    yield from (choice for _, _, choice in self._options.values())
                    with VerticalScroll(can_focus=False):
                        yield self._changes
            yield Note()
            yield KeyButtons("create", "back")
        yield KeyBar()

    def on_mount(self) -> None:
        self._offer_files()

    @on(ChoiceField.Changed)
    def _follow_change(self, event: ChoiceField.Changed) -> None:
        match event.choice.id:
            case "game":
                self._fields.fit_to_game()
                self._offer_files()
            case "shape":
                self._fields.fit_to_seats()
            case "file":
                self._reset_options()
        self._show_changes()

    def _offer_files(self) -> None:
        self._file.offer([("none", None), *rules_files(self._game)], None)
        self._reset_options()
        self._show_changes()

    def _reset_options(self) -> None:
        try:
            base = self._base_rules()
        except GameError:  # shown in place of the changes
            base = self._offered[self._game.id].rules
        for game_id, option, choice in self._options.values():
            choice.display = game_id == self._game.id
            choice.offer(option.choices, option.read(base))

    def _base_rules(self) -> Rules:
        """The file's rules, or else the server's."""
        game, path = self._game, self._file.value
        if path is None:
            return game.write_rules(game.read_rules(self._offered[game.id].rules))
        return game.write_rules(load_rules(path, game)[1])

    def _rules(self) -> Any:
        message = self._base_rules()
        for game_id, option, choice in self._options.values():
            if game_id == self._game.id:
                option.write(message, choice.value)
        return self._game.read_rules(message)

    def _show_changes(self) -> None:
        try:
            changes = [f"• {change}" for change in self._game.rule_changes(self._rules())]
        except GameError as error:
            self._changes.update(plain(f"✗ {error}", "$error"))
        else:
            self._changes.update(plain("\n".join(changes) or "The usual rules."))

    def action_create(self) -> None:
        run_flow(self, self._create())

    async def _create(self) -> None:
        app, level = self.app, self._fields.level.value
        try:
            request = self._fields.request(alone=self._server.private)
            request.rules.CopyFrom(self._game.write_rules(self._rules()))
            creating = create_table(self._server, request, app.player_name)
            self.host = await waiting(app, "Setting the table", creating)
        except FAULTS as fault:
            self.query_one(Note).show_fault(str(fault))
            return
        level = level if level in LEVELS else app.preferences.last_table.level
        app.preferences.last_table = LastTable(
            request.game, request.seats, request.team_size, level
        )
        app.save_preferences()
        self.close()
