"""A form with a table's settings on the left, and its rules on the right."""

from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Static

from battletable.v1.lobby_service_pb2 import CreateTableRequest, ListGamesResponse
from battletable.v1.table_pb2 import Rules
from battletable_client.errors import IncompatibleError
from battletable_client.folders import rules_folder
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.house_rules.file import load_rules
from battletable_games.manifest import manifests
from battletable_games.registry import GAMES
from battletable_tui.controls.fields import ChoiceField, Form, Note
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.dialogs import Box
from battletable_tui.flows import FAULTS, run_flow
from battletable_tui.key_bar import KeyBar
from battletable_tui.live.rules_files import rules_files
from battletable_tui.live.table_fields import TableFields
from battletable_tui.look.text import plain
from battletable_tui.page import InnerPage, TitleBar


class TableForm(InnerPage):
    """A subclass chooses the fields, binds Enter to `submit`, and sends the request."""

    HEADING: ClassVar[str]
    DEFAULT_CSS = """
    TableForm {
        Form > HorizontalGroup { height: 19; }
        Form > Note, Form > KeyButtons { padding: 0 2; }
        #rules { height: 100%; }
        #changes { margin-top: 1; color: $muted; }
    }
    """

    def __init__(self, offer: ListGamesResponse, no_file: str) -> None:
        """`no_file` names the choice of the offer's own rules."""
        super().__init__()
        self._no_file = (no_file, None)
        self._offered = {game.id: game for game in offer.games if game.id in GAMES}
        if not (self._offered and offer.bot_levels):
            raise IncompatibleError("This server offers nothing that this version can play.")
        last = self.app.preferences.last_table
        self.fields = TableFields(list(self._offered.values()), offer, last)
        note = f"Rules files from the current folder and from {rules_folder()}"
        self._file = ChoiceField[Path | None]("Rules file", [self._no_file], id="file", note=note)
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
        return GAMES[self.fields.game.value]

    def compose_fields(self) -> ComposeResult:
        raise NotImplementedError

    async def send(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar(self.HEADING)
        with Form():
            with HorizontalGroup():
                with VerticalGroup():
                    yield from self.compose_fields()
                with Box("Rules", id="rules"):
                    yield self._file
                    yield from (choice for _, _, choice in self._options.values())
                    with VerticalScroll(can_focus=False):
                        yield self._changes
            yield Note()
            yield KeyButtons("submit", "back")
        yield KeyBar()

    def on_mount(self) -> None:
        self._offer_files()

    @on(ChoiceField.Changed)
    def _follow_change(self, event: ChoiceField.Changed) -> None:
        match event.choice.id:
            case "game":
                self.fields.fit_to_game()
                self._offer_files()
            case "shape":
                self.fields.fit_to_seats()
            case "file":
                self._reset_options()
        self._show_changes()

    def _offer_files(self) -> None:
        self._file.offer([self._no_file, *rules_files(self._game)], None)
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

    def request(self, *, alone: bool) -> CreateTableRequest:
        request = self.fields.request(alone)
        request.rules.CopyFrom(self._game.write_rules(self._rules()))
        return request

    def action_submit(self) -> None:
        run_flow(self, self._submit())

    async def _submit(self) -> None:
        try:
            await self.send()
        except FAULTS as fault:
            self.query_one(Note).show_fault(str(fault))
        else:
            self.close()
