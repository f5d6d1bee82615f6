"""Runs functions in other processes, for the arena, the bot host and the coach alike.

The workers are plain child processes. Those of a `ProcessPoolExecutor` cannot be stopped in the
middle of a call or replaced one at a time, and they can write over a player's screen.
"""

import asyncio
import heapq
import itertools
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import psutil

from battletable_ai import worker_process
from battletable_ai.worker_process import HEADER, framed
from battletable_games.errors import GameError

ResultT = TypeVar("ResultT")

_MOST_BY_DEFAULT = 4
_SECONDS_TO_EXIT = 5


class WorkerError(GameError):
    """A worker gave no answer: it did not start, it ended, or it took too long."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _newly_compiled() -> list[str]:
    """The folder of the copy that `make play` has compiled since this program began, if any."""
    folder = os.environ.get("BATTLETABLE_COMPILING")
    return [folder] if folder and Path(folder).is_dir() else []


@dataclass(frozen=True)
class WorkerOptions:
    #: Seconds after which a call counts as stuck, and its process is killed.
    time_limit: float | None = None
    #: For calls that only compute: seconds without any use of the CPU after which one is stuck.
    stall_limit: int | None = None
    #: Run at a low priority, so that a server or a screen on the same machine comes first.
    nice: bool = False
    #: Drop what a call prints. Otherwise it goes to this process's standard error.
    quiet: bool = False
    #: Calls leave nothing that a later one needs, so a process may be replaced between them.
    stateless: bool = False
    #: Called once in each new process.
    prepare: Callable[[], object] | None = None


class Worker:
    """Runs one call at a time, in a process that is started, or started again, when needed."""

    def __init__(self, options: WorkerOptions) -> None:
        self.process: Process | None = None
        #: The latest call. It goes on if its caller gives up, or the next would get its answer.
        self.call: asyncio.Task[bytes] | None = None
        self._options = options
        self._closed = False
        self._compiled: list[str] = []

    async def run(self, function: Callable[..., ResultT], *arguments: object) -> ResultT:
        """Raises what the function raises, or `WorkerError`.

        The function must be importable, so not in `__main__`. Arguments and result must pickle.
        """
        if self._closed:
            raise WorkerError("The workers have been stopped.")
        self.call = asyncio.create_task(self._exchange(framed((function, arguments))))
        result: ResultT
        result, error = pickle.loads(await asyncio.shield(self.call))
        if error is not None:
            raise error
        return result

    async def start(self) -> Process:
        if self._options.stateless and not self._compiled and (compiled := _newly_compiled()):
            await self._kill()
            self._compiled = compiled
        if self.process is None or self.process.returncode is not None:
            options = self._options
            # -P keeps the current folder's files from being imported in place of ours.
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", worker_process.__name__),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL if options.quiet else None,
                env=os.environ | {"PYTHONPATH": self._compiled[0]} if self._compiled else None,
            )
            assert self.process.stdin is not None
            path = [*self._compiled, *sys.path]
            self.process.stdin.write(framed((path, options.nice, options.prepare)))
        return self.process

    async def close(self) -> None:
        self._closed = True
        try:
            if self.call is not None and self.call.cancel():
                await asyncio.wait([self.call])
            elif self.process is not None and self.process.stdin is not None:
                # An idle worker exits by itself, and so writes out the files that calls left open.
                self.process.stdin.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.process.wait(), _SECONDS_TO_EXIT)
        finally:
            await self._kill()

    async def _exchange(self, request: bytes) -> bytes:
        """A failure is returned as an answer, since the caller may no longer be there for it."""
        try:
            process = await self.start()
            assert process.stdin is not None and process.stdout is not None
            process.stdin.write(request)
            async with asyncio.timeout(self._options.time_limit):
                header = await self._first_bytes(process)
                return await process.stdout.readexactly(*HEADER.unpack(header))
        except TimeoutError:
            cause = "took too long"
        except asyncio.IncompleteReadError:
            cause = "ended before it answered"
        except OSError as error:
            cause = f"did not start: {error}"
        await self._kill()
        return pickle.dumps((None, WorkerError(f"A worker process {cause}.")))

    async def _first_bytes(self, process: Process) -> bytes:
        """Counts waits, not time, since this process may have been stopped with the worker."""
        assert process.stdout is not None
        limit, idle_waits, used = self._options.stall_limit, 0, None
        while idle_waits != limit:
            with suppress(TimeoutError):
                async with asyncio.timeout(limit and 1):
                    return await process.stdout.readexactly(HEADER.size)
            used_before = used
            with suppress(psutil.Error, OSError):
                used = psutil.Process(process.pid).cpu_times()[:2]
            idle_waits = idle_waits + 1 if used == used_before else 0
        raise TimeoutError

    async def _kill(self) -> None:
        if self.process is not None:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.wait()


class WorkerPool:
    """Shares workers among callers. Use it with `async with`, or await `close`."""

    def __init__(self, size: int | None = None, options: WorkerOptions | None = None) -> None:
        self.size = size or min(usable_cores(), _MOST_BY_DEFAULT)
        self._workers = [Worker(options or WorkerOptions()) for _ in range(self.size)]
        #: The last one used is used next, so no process starts while a running one is free.
        self._idle = list(self._workers)
        self._queue: list[tuple[float, int, asyncio.Future[Worker]]] = []
        self._arrivals = itertools.count()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def processes(self) -> list[Process]:
        started = (worker.process for worker in self._workers)
        return [process for process in started if process and process.returncode is None]

    @property
    def waiting(self) -> int:
        """How many callers wait for a worker."""
        return sum(not turn.cancelled() for *_, turn in self._queue)

    @property
    def idle(self) -> int:
        """How many workers nobody has reserved."""
        return len(self._idle)

    async def start(self) -> None:
        """Start every process now, ahead of the first call."""
        for worker in self._workers:
            await worker.start()

    async def run(self, function: Callable[..., ResultT], *arguments: object) -> ResultT:
        """As `Worker.run`, on the next free worker."""
        async with self.reserve() as worker:
            return await worker.run(function, *arguments)

    @asynccontextmanager
    async def reserve(self, priority: float = 0) -> AsyncIterator[Worker]:
        """Wait for a worker. The lowest `priority` goes first, and then whoever came first."""
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (priority, next(self._arrivals), turn))
        self._hand_out()
        try:
            yield await turn
        finally:
            if turn.done() and not turn.cancelled():
                self._take_back(turn.result())

    async def close(self) -> None:
        """End every process, even in the middle of a call. Callers that wait are cancelled."""
        for *_, turn in self._queue:
            turn.cancel()
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def _take_back(self, worker: Worker) -> None:
        if worker.call is None or worker.call.done():
            self._idle.append(worker)
            self._hand_out()
        else:
            worker.call.add_done_callback(lambda _: self._take_back(worker))

    def _hand_out(self) -> None:
        while self._idle and self._queue:
            *_, turn = heapq.heappop(self._queue)
            if not turn.cancelled():
                turn.set_result(self._idle.pop())
