"""A module of ours run as a child process, which cannot outlive its parent.

The child gets its settings on standard input, where no process list shows a secret. It stops when
that input closes, which happens on every system however the parent ends.
"""

import asyncio
import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import IO, Any

_SECONDS_TO_STOP = 10


async def start_child(
    module: str, settings: dict[str, Any], *, stdout: int, stderr: IO[bytes] | None = None
) -> asyncio.subprocess.Process:
    # -P keeps the current folder's files from standing in for modules.
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
    )
    assert child.stdin is not None
    child.stdin.write(f"{json.dumps(settings)}\n".encode())
    return child


async def stop_child(child: asyncio.subprocess.Process) -> None:
    assert child.stdin is not None
    child.stdin.close()
    try:
        await asyncio.wait_for(child.wait(), _SECONDS_TO_STOP)
    except TimeoutError:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def run_as_child(work: Callable[[dict[str, Any]], Coroutine[Any, Any, None]]) -> None:
    """Run `work(settings)`, and cancel it when the parent says so or ends."""
    # Ctrl-C reaches the whole process group, and the parent stops its children in order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    line = sys.stdin.buffer.readline()
    if line:
        with suppress(asyncio.CancelledError):
            asyncio.run(_until_input_closes(work(json.loads(line))))


async def _until_input_closes(work: Coroutine[Any, Any, None]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
    # On Windows, a process that inherits a pipe as its input hangs while a thread is reading it.
    from_parent = _take_input()

    def wait() -> None:
        while os.read(from_parent, 1):
            pass
        with suppress(RuntimeError):  # The work ended first, and the loop is closed.
            loop.call_soon_threadsafe(task.cancel)

    threading.Thread(target=wait, daemon=True).start()
    await task


def _take_input() -> int:
    """Move standard input to a descriptor that no child inherits."""
    private, empty = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, sys.stdin.fileno())
    os.close(empty)
    return private
