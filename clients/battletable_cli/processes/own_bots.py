"""The process of the bot host that a server starts for itself."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import Any

from battletable_bot.host import host_bots
from battletable_bot.search_pool import SearchPool
from battletable_cli.output import log_to_console
from battletable_cli.processes.child import run_as_child
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_client.errors import ClientError
from battletable_client.retrying import retried


async def _host(settings: dict[str, Any]) -> None:
    log_to_console(settings["log_level"])
    _show_life()
    address, access = parse_address(settings["address"]), Access(settings["password"])
    async with (
        SearchPool() as search_pool,
        # A busy server can be slow to answer, and a new start would only add to its load.
        await retried(lambda: connect([address], access), None) as connection,
    ):
        await host_bots(
            connection,
            search_pool,
            name="the server's own",
            capacity=settings["capacity"],
            key=settings["key"],
        )


def _show_life() -> None:
    """From the event loop, so that the server hears nothing once that hangs."""
    with suppress(OSError):  # The server has gone, and this process is about to.
        os.write(sys.stdout.fileno(), b".")
    asyncio.get_running_loop().call_later(1, _show_life)


if __name__ == "__main__":
    try:
        run_as_child(_host)
    except ClientError as error:
        sys.exit(f"The bot host stopped: {error}")
