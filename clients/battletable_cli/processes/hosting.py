"""A server with all that goes with it: its own bot host, and its announcement on the LAN."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from battletable.invitation import page_url
from battletable_ai import LEVELS
from battletable_bot.task_group import task_group
from battletable_cli.processes.bot_host_keeper import keep_bot_host
from battletable_client.address import Address
from battletable_client.errors import DiscoveryError
from battletable_client.own_addresses import lan_addresses
from battletable_games.registry import GAMES
from battletable_server.config import Coach, Config
from battletable_server.server import Server


@dataclass(frozen=True)
class Hosted:
    id: str
    name: str
    port: int
    #: Reaches the server from this machine, without TLS.
    local_address: Address
    #: What others can type; none if the server listens on loopback alone.
    shared_addresses: tuple[Address, ...]
    warnings: tuple[str, ...]
    #: The page's link, for others if they can reach it. Empty if there is no web port.
    page_url: str


def product_config(*, coach: bool = True, **settings: Any) -> Config:
    """A server's settings, with our games, bots and coach."""

    def lan_host() -> str:
        return next((each.host for each in lan_addresses(Address(config.host))), "")

    config = Config(
        games=GAMES,
        bot_levels=LEVELS,
        bot_key=secrets.token_urlsafe(),
        coach=_new_coach if coach else None,
        lan_host=lan_host,
        **settings,
    )
    return config


def _new_coach() -> Coach:
    from battletable_coach.service.pooled import PooledCoach

    return PooledCoach()


def usual_web_port(port: int) -> dict[str, Any]:
    """The settings for the port after the server's own, or any free one if that is taken."""
    return {"web_port": port and port + 1, "web_port_may_move": True}


@asynccontextmanager
async def hosted(
    config: Config, *, discovery: bool = False, log_level: str = "warning"
) -> AsyncIterator[Hosted]:
    """Serve until the block ends. Raises `StartError`."""
    server = Server(config)
    async with AsyncExitStack() as stack:
        await server.start()
        local_address = Address("127.0.0.1", server.local_port)
        tasks = await stack.enter_async_context(task_group())
        bots = tasks.create_task(keep_bot_host(config, local_address, log_level))
        # The server stops first, so that it makes no move for the bots as they go.
        stack.callback(bots.cancel)
        stack.push_async_callback(server.stop)
        shared = tuple(lan_addresses(Address(config.host, server.port)))
        warnings = []
        if discovery and shared:
            try:
                await stack.enter_async_context(_announced(server, config, shared))
            except DiscoveryError as error:
                warnings.append(str(error))
        elif discovery and not config.host:
            warnings.append("This machine is on no network, so nobody else can join.")
        link = ""
        if server.web_port:
            host = shared[0].host if shared else config.host or "localhost"
            link = page_url(host, server.web_port, tls=config.tls_certificate is not None)
        yield Hosted(
            server.id, server.name, server.port, local_address, shared, tuple(warnings), link
        )


@asynccontextmanager
async def _announced(
    server: Server, config: Config, addresses: tuple[Address, ...]
) -> AsyncIterator[None]:
    from battletable_client.discovery import FoundServer, announced

    tls = config.tls_certificate is not None
    async with announced(
        FoundServer(
            server.id, server.name, version("battletable"), bool(config.password), tls, addresses
        )
    ):
        yield
