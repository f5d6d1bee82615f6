"""Finding a server, by discovery or by its address, and entering its lobby."""

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from battletable.defaults import DEFAULT_PORT
from battletable_client.address import Address, parse_address
from battletable_client.channel import Access
from battletable_client.discovery import FoundServer, find_servers
from battletable_client.errors import AddressError, DiscoveryError
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.fields import Form, Note, TextField
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box, TextQuestion
from battletable_tui.flows import ask, run_flow
from battletable_tui.key_bar import KeyBar
from battletable_tui.live.server_session import network_session
from battletable_tui.lobby.screen import LobbyScreen
from battletable_tui.look.text import columns, plain
from battletable_tui.page import InnerPage, TitleBar
from battletable_tui.preferences import LONGEST_NAME
from battletable_tui.start import OpenLobby


async def join(app: BaseApp, start: OpenLobby) -> None:
    if start.address is None:
        await app.visit(ServerList(start))
    else:
        await _visit_server(app, [parse_address(start.address)], start)


async def _visit_server(
    app: BaseApp, addresses: Sequence[Address], start: OpenLobby, server_id: str | None = None
) -> None:
    async with network_session(app, addresses, start.access, server_id) as server:
        app.preferences.last_address = str(server.connection.address)
        app.save_preferences()
        if not app.chosen_name:
            text = "What should the others call you?"
            question = TextQuestion("Your name", text, app.player_name, longest=LONGEST_NAME)
            app.choose_name(await ask(app, question))
        await app.visit(LobbyScreen(server, start.table_id))


class ServerList(InnerPage):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "connect", "Connect", priority=True, tooltip="Go to the server's lobby"),
    ]

    def __init__(self, start: OpenLobby) -> None:
        super().__init__()
        self._start = start
        self._servers = Menu(_row, lambda server: server.id)
        self._search = Static(plain("Looking for servers…", "$muted"))
        self._address = TextField(
            "Address",
            self.app.preferences.last_address,
            id="address",
            longest=300,
            example=f"192.168.1.20, or den.local:{DEFAULT_PORT}",
            note="The host sees the address at the foot of the lobby.",
        )

    def compose(self) -> ComposeResult:
        yield TitleBar("Join")
        with Box("Servers on this network", classes="filling"):
            yield self._search
            yield self._servers
        with Form(), Box("Or type an address"):
            yield self._address
            yield Note()
            yield KeyButtons("connect")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_servers([])
        self.run_worker(self._discover())

    def show_servers(self, servers: Sequence[FoundServer]) -> None:
        untouched = self._address.value in ("", self.app.preferences.last_address)
        first_found = bool(servers) and not self._servers.items
        self._servers.show(servers)
        self._servers.display, self._search.display = bool(servers), not servers
        if first_found and untouched:
            self.set_focus(self._servers)
        elif not servers:
            self.set_focus(self._address.input)

    async def _discover(self) -> None:
        try:
            if not self.app.discovery:
                raise DiscoveryError("Discovery is turned off, so addresses have to be typed.")
            async with aclosing(find_servers()) as lists:
                async for servers in lists:
                    self.show_servers(servers)
        except DiscoveryError as error:
            self.show_servers([])
            self._search.update(plain(str(error), "$muted"))

    @on(Menu.OptionSelected)
    @on(Input.Submitted)
    def action_connect(self) -> None:
        start, server = self._start, self._servers.current
        if self.focused is self._servers and server is not None:
            access = start.access or Access()
            start = replace(start, access=replace(access, tls=access.tls or server.tls))
            run_flow(self, _visit_server(self.app, server.addresses, start, server.id))
            return
        try:
            address = parse_address(self._address.value)
        except AddressError as error:
            typed = self._address.value
            self.query_one(Note).show_fault(str(error) if typed else "Type the server's address.")
        else:
            run_flow(self, _visit_server(self.app, [address], start))


def _row(server: FoundServer, width: int) -> Content:
    needs = {"password": server.password_required, "TLS": server.tls}
    remark = ", ".join(need for need, holds in needs.items() if holds)
    remark = remark if server.answers else "no answer"
    return columns(width, (server.name, 0), (str(server.addresses[0]), 26), (remark, 13))
