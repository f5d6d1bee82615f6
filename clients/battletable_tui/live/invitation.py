"""How others get to a table: by a phone's camera, in a browser, or in a terminal."""

import ipaddress
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from battletable.invitation import QR_STYLE, page_url, qr_lines, table_url
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import Box, Buttons, Explanation
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import plain


def table_link(session: TableSession) -> str:
    """Empty if the server has no page."""
    connection, host = session.server.connection, session.server.address.host
    if not (port := connection.server.web_port):
        return ""
    return table_url(page_url(host, port, tls=connection.access.tls), session.table.id)


async def show_invitation(app: BaseApp, session: TableSession) -> None:
    link, server = table_link(session), session.server
    ways = [("In a browser", link)] if link else []
    ways.append(("In a terminal", f"{server.invitation} --table {session.table.id}"))
    parts = [plain(f"{way}:\n", "$muted") + plain(text, "bold") for way, text in ways]
    if server.connection.server.password_required:
        parts.append(plain("They also need the server's password."))
    if local := _is_loopback(server.address.host):
        parts.append(plain("This address works only on this machine.", "$warning"))
    # Without its own colours, or its blocks, the code would not scan.
    code = qr_lines(link) if link and not (local or app.no_color or app.ascii_only) else []
    await app.visit(Invitation(Content("\n\n").join(parts), code))


class Invitation(Explanation):
    DEFAULT_CSS = """
    Invitation {
        & > Box#invitation { width: 80; padding: 0 1; }
        #code { width: auto; margin-right: 2; }
        #ways { width: 1fr; margin-top: 1; }
    }
    """

    def __init__(self, ways: Content, code: list[str]) -> None:
        super().__init__("Invite somebody", ways)
        self._code = code

    def compose(self) -> ComposeResult:
        with Box(self._heading, id="invitation"), HorizontalGroup():
            if self._code:
                yield Static(Content.styled("\n".join(self._code), QR_STYLE), id="code")
            with VerticalGroup(id="ways"):
                yield Static(self._body)
                yield Buttons(close="Close")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
