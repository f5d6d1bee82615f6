"""How others get to a table: by a phone's camera, in a browser, or in a terminal."""

import ipaddress
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from battletable.invitation import page_url, qr_lines, table_url
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Box, Buttons
from battletable_tui.live.server_session import ServerSession
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import plain
from battletable_tui.page import Dialog


def page_link(server: ServerSession) -> str:
    """Empty if the server has no page."""
    port, tls = server.connection.server.web_port, server.connection.access.tls
    return page_url(server.address.host, port, tls=tls) if port else ""


def table_link(session: TableSession) -> str:
    page = page_link(session.server)
    return page and table_url(page, session.table.id)


async def show_invitation(app: BaseApp, session: TableSession) -> None:
    # Without its own colours, or its blocks, the code would not scan.
    await app.visit(Invitation(session, can_draw=not (app.no_color or app.ascii_only)))


class Invitation(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,i", "cancel", show=False)]

    def __init__(self, session: TableSession, *, can_draw: bool) -> None:
        super().__init__()
        self._can_draw = can_draw
        self._session = session

    def compose(self) -> ComposeResult:
        link, server = table_link(self._session), self._session.server
        local = _is_loopback(server.address.host)
        has_code = bool(link) and self._can_draw and not local
        remarks = {
            "Point a phone's camera at the code. There is nothing to install.": has_code,
            "Guests also need the server's password.": server.connection.server.password_required,
            "This address works only on this machine.": local,
        }
        with Box("Invite somebody"):
            with HorizontalGroup():
                if has_code:
                    yield Static(Content.from_markup("\n".join(qr_lines(link))), id="code")
                yield Static(
                    "\n\n".join(text for text, holds in remarks.items() if holds), id="remarks"
                )
            command = f"{server.invitation} --table {self._session.table.id}"
            for way, text in (("Browser   ", link), ("Terminal  ", command)):
                if text:
                    yield Static(plain(way, "$muted") + plain(text, "bold"))
            yield Buttons(close="Close")

    def on_button_pressed(self) -> None:
        self.finish(None)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
