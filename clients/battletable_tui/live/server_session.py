"""A server that the user is on, and the ways of getting onto one."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from battletable.v1.refusal_pb2 import REFUSAL_REASON_BAD_PASSWORD
from battletable_client.address import Address, parse_address
from battletable_client.channel import Access
from battletable_client.connection import Connection, connect
from battletable_client.errors import RefusedError
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import TextQuestion
from battletable_tui.flows import ask, waiting
from battletable_tui.launcher import Launched


@dataclass(frozen=True)
class ServerSession:
    connection: Connection
    #: The user's own server for games against bots.
    private: bool = False
    #: What friends can type to get here, if the user is the host.
    shared_addresses: tuple[str, ...] = ()

    @property
    def address(self) -> Address:
        """Where others reach the server."""
        shared = self.shared_addresses
        return parse_address(shared[0]) if shared else self.connection.address

    @property
    def invitation(self) -> str:
        return f"battletable join {self.address}"


@asynccontextmanager
async def private_session(
    app: BaseApp, server_id: str | None = None
) -> AsyncIterator[ServerSession]:
    async def start() -> Connection:
        return await connect_to_own(await app.launcher.start_private(server_id))

    async with await waiting(app, "Setting the table", start()) as connection:
        yield ServerSession(connection, private=True)


@asynccontextmanager
async def network_session(
    app: BaseApp,
    addresses: Sequence[Address],
    access: Access | None = None,
    server_id: str | None = None,
) -> AsyncIterator[ServerSession]:
    """Asks for the password if the server wants one, until it is right."""
    connecting = connect(addresses, access, server_id=server_id)
    async with await waiting(app, f"Connecting to {addresses[0]}", connecting) as connection:
        if connection.server.password_required:
            await _log_in(app, connection)
        yield ServerSession(connection)


async def connect_to_own(launched: Launched) -> Connection:
    return await connect([parse_address(launched.address)], Access(launched.password))


async def _log_in(app: BaseApp, connection: Connection) -> None:
    password, remark = connection.access.password, ""
    while True:
        if not password:
            text = f"{remark}{connection.server.name} asks for a password. Its host knows it."
            password = await ask(app, TextQuestion("Password", text, secret=True))
        try:
            return await waiting(app, "Checking the password", connection.log_in(password))
        except RefusedError as refusal:
            if refusal.reason != REFUSAL_REASON_BAD_PASSWORD:
                raise
            password, remark = None, "That password is wrong. "
