"""The app's search workers, each started when it is first needed.

They are plain child processes, since a `ProcessPoolExecutor` cannot be stopped in the middle of a
search, and lets its workers write on the screen.
"""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from battletable_tui.coach import worker

ResultT = TypeVar("ResultT")

#: A search takes a second or two, so one that takes this long is stuck.
PATIENCE_SECONDS = 60
_MOST_WORKERS = 4


class SearchError(Exception):
    """A search gave no answer. The message is fit to show."""


class Searchers:
    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, _MOST_WORKERS)
        self.processes: list[Process] = []
        self._idle: list[Process] = []
        self._turns = asyncio.Semaphore(self.count)
        self._calls: set[asyncio.Task[Any]] = set()

    async def run(self, function: Callable[..., ResultT], *arguments: object) -> ResultT:
        """Call a module's function in a worker. Raises `SearchError`."""
        await self._turns.acquire()
        call = asyncio.create_task(self._call(worker.framed((function, arguments))))
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        # If the caller gives up, the answer is still read, or the next caller would get it.
        result: ResultT
        result, fault = await asyncio.shield(call)
        if fault is not None:
            raise SearchError(f"The search failed ({fault}).")
        return result

    async def close(self) -> None:
        for call in self._calls:
            call.cancel()
        await asyncio.gather(*self._calls, return_exceptions=True)
        for process in list(self.processes):
            await self._end(process)

    async def _call(self, request: bytes) -> tuple[Any, str | None]:
        process = None
        try:
            process = await self._idle_process()
            assert process.stdin is not None and process.stdout is not None
            process.stdin.write(request)
            async with asyncio.timeout(PATIENCE_SECONDS):
                header = await process.stdout.readexactly(worker.HEADER.size)
            answer: tuple[Any, str | None] = pickle.loads(
                await process.stdout.readexactly(*worker.HEADER.unpack(header))
            )
            self._idle.append(process)
            return answer
        except (OSError, asyncio.IncompleteReadError) as error:
            if process is None:
                return None, f"its process did not start: {error}"
            await self._end(process)
            late = isinstance(error, TimeoutError)
            return None, "it took too long" if late else "its process ended"
        finally:
            self._turns.release()

    async def _idle_process(self) -> Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
        # -P keeps the current folder's files from being imported in place of ours.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", worker.__name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        self.processes.append(process)
        return process

    async def _end(self, process: Process) -> None:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        self.processes.remove(process)


_BY_OWNER: WeakKeyDictionary[AsyncExitStack, Searchers] = WeakKeyDictionary()


def searchers_of(closers: AsyncExitStack) -> Searchers:
    """The workers that end when an app's closers are unwound."""
    if closers not in _BY_OWNER:
        _BY_OWNER[closers] = Searchers()
        closers.push_async_callback(_BY_OWNER[closers].close)
    return _BY_OWNER[closers]
