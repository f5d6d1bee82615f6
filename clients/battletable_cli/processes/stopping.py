"""Runs a command's work until it ends, or until Ctrl-C or a service manager stops it."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    with suppress(asyncio.CancelledError):
        asyncio.run(_cancel_on_signal(work))


async def _cancel_on_signal(work: Coroutine[Any, Any, None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends the process at once.
        loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            # Unlike a plain handler, this wakes the loop when a gRPC thread takes the signal.
            loop.add_signal_handler(number, stop, number, None)
        except NotImplementedError:
            signal.signal(number, stop)
    await task
