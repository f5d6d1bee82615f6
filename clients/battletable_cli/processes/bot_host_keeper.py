"""Keeps a server's own bot host running: one that ends, hangs or fails to start is replaced."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import psutil

from battletable_cli.processes.child import start_child, stop_child
from battletable_client.address import Address
from battletable_server.config import Config

log = logging.getLogger(__name__)

#: A new host is then playing well before a table would move in its place.
_SILENT_SECONDS = 10
_STARTING_SECONDS = 60
_LONGEST_DELAY = 8


async def keep_bot_host(config: Config, address: Address, log_level: str) -> None:
    settings = {
        "address": str(address),
        "password": config.password,
        "key": config.bot_key,
        # Room for every bot's seat, and as many again to cover people.
        "capacity": min(2 * config.limits.bot_seats, 2**31 - 1),
        # The server's log already says when its host comes and goes.
        "log_level": "warning" if log_level == "info" else log_level,
    }
    delay = 0.25
    while True:
        started = time.monotonic()
        ending = await _run(settings)
        delay = 0.5 if time.monotonic() - started > 10 else min(2 * delay, _LONGEST_DELAY)
        log.warning("The bot host %s. Starting it again.", ending)
        await asyncio.sleep(delay)


async def _run(settings: dict[str, Any]) -> str:
    """Says how it ended. It raises nothing, since an error here would stop the server too."""
    try:
        child = await start_child(
            "battletable_cli.processes.own_bots", settings, stdout=asyncio.subprocess.PIPE
        )
    except (OSError, RuntimeError) as error:  # RuntimeError: there is no thread to be had.
        return f"did not start: {getattr(error, 'strerror', error)}"
    try:
        assert child.stdout is not None
        if not await _falls_silent(child.stdout):
            return f"ended with status {await child.wait()}"
        _kill_with_workers(child)
        return "has hung"
    finally:
        await stop_child(child)


async def _falls_silent(signs_of_life: asyncio.StreamReader) -> bool:
    """False if they end instead. Counts waits, not time, in case this process was stopped too."""
    waits_left = _STARTING_SECONDS
    while waits_left:
        try:
            async with asyncio.timeout(1):
                if not await signs_of_life.read(4096):
                    return False
            waits_left = _SILENT_SECONDS
        except TimeoutError:
            waits_left -= 1
    return True


def _kill_with_workers(child: asyncio.subprocess.Process) -> None:
    """A worker that hangs too would not notice that its input has closed."""
    with suppress(psutil.Error, OSError):
        for worker in psutil.Process(child.pid).children(recursive=True):
            worker.kill()
    with suppress(ProcessLookupError):
        child.kill()
