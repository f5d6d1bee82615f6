"""Starting a server for friends, and being in its lobby for as long as it runs."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from battletable.defaults import DEFAULT_PORT
from battletable_tui.controls.fields import Form, Note, TextField
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.dialogs import Box
from battletable_tui.flows import run_flow, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.live.server_session import ServerSession, connect_to_own
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.preferences import LONGEST_NAME

_WARNING = (
    "You are the host, so this stops the server for everyone on it. "
    "Games in play are kept, and go on when you host again."
)


class HostForm(InnerPage):
    DEFAULT_CLASSES = "centred"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "host", "Start hosting", priority=True, tooltip="Start the server"),
    ]

    def __init__(self, port: int = DEFAULT_PORT) -> None:
        super().__init__()
        self._player = TextField(
            "Your name",
            self.app.player_name,
            id="player",
            longest=LONGEST_NAME,
            note="What the others at a table call you.",
        )
        self._server = TextField(
            "Server name",
            id="server",
            longest=40,
            example="named after you",
            note="What friends see in their list of servers.",
        )
        self._password = TextField(
            "Password",
            id="password",
            longest=100,
            example="none",
            secret=True,
            note="Without one, anyone on this network can join.",
        )
        self._port = TextField(
            "Port",
            str(port),
            id="port",
            longest=5,
            note="Change it if another program uses this one.",
        )

    def compose(self) -> ComposeResult:
        yield TitleBar("Host")
        with Form(), Box("Host a game night"):
            yield from (self._player, self._server, self._password, self._port)
            yield Note()
            yield KeyButtons("host", "back")
        yield KeyBar()

    def action_host(self) -> None:
        port = self._port.value
        if port.isascii() and port.isdigit() and 0 < int(port) < 65536:
            self.app.choose_name(self._player.value)
            run_flow(self, self._host(int(port)))
        else:
            self.query_one(Note).show_fault("The port is a number from 1 to 65535.")

    async def _host(self, port: int) -> None:
        app = self.app
        name = self._server.value or f"{app.player_name}'s games"
        try:
            starting = app.launcher.start_hosting(name, port, self._password.value or None)
            launched = await waiting(app, "Starting the server", starting)
            for warning in launched.warnings:
                app.notify(warning, severity="warning", timeout=10)
            async with await waiting(app, "Connecting", connect_to_own(launched)) as connection:
                app.quit_warning = _WARNING
                await app.visit(
                    LobbyScreen(ServerSession(connection, False, launched.shared_addresses))
                )
        finally:
            app.quit_warning = ""
            await app.launcher.stop_hosting()
        self.close()
