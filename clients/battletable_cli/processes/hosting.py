"""A server with all that goes with it: its own bot host, and its announcement on the LAN."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from battletable.invitation import page_url
from battletable_ai import LEVELS
from battletable_bot.task_group import task_group
from battletable_cli.processes.child import start_child, stop_child
from battletable_client.address import Address
from battletable_client.errors import DiscoveryError
from battletable_client.own_addresses import lan_addresses
from battletable_games.registry import GAMES
from battletable_server.config import Config
from battletable_server.server import Server

log = logging.getLogger(__name__)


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


def product_config(**settings: Any) -> Config:
    """A server's settings, with our games and bots."""

    def lan_host() -> str:
        return next((each.host for each in lan_addresses(Address(config.host))), "")

    config = Config(
        games=GAMES,
        bot_levels=LEVELS,
        bot_key=secrets.token_urlsafe(),
        lan_host=lan_host,
        **settings,
    )
    return config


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
        bots = tasks.create_task(_keep_bot_host(config, local_address, log_level))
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


async def _keep_bot_host(config: Config, address: Address, log_level: str) -> None:
    settings = {
        "address": str(address),
        "password": config.password,
        "key": config.bot_key,
        # Room for every bot's seat, and as many again to cover people.
        "capacity": min(2 * config.limits.bot_seats, 2**31 - 1),
        # The server's log already says when its host comes and goes.
        "log_level": "warning" if log_level == "info" else log_level,
    }
    delay = 0.5
    while True:
        started = time.monotonic()
        ending = await _run_bot_host(settings)
        delay = 0.5 if time.monotonic() - started > 30 else min(2 * delay, 30)
        log.warning("The bot host %s. Starting it again.", ending)
        await asyncio.sleep(delay)


async def _run_bot_host(settings: dict[str, Any]) -> str:
    """Says how it ended. It raises nothing, since an error here would stop the server too."""
    try:
        child = await start_child(
            "battletable_cli.processes.own_bots", settings, stdout=asyncio.subprocess.DEVNULL
        )
    except OSError as error:
        return f"did not start: {error.strerror}"
    try:
        return f"ended with status {await child.wait()}"
    finally:
        await stop_child(child)
