"""Where a match's games run: in this process, on every core, or on a Dask cluster."""

import asyncio
from collections.abc import Callable, Generator
from importlib import import_module
from itertools import islice
from typing import TypeVar

from battletable_ai.arena.match import Match, ScheduledGame
from battletable_ai.worker_pool import WorkerError, WorkerPool, usable_cores

ResultT = TypeVar("ResultT")

_CONNECT_SECONDS = 10


def run_locally(
    match: Match, play: Callable[[Match, ScheduledGame], ResultT], workers: int | None = None
) -> Generator[ResultT]:
    """Each game's result as it ends. `play` must be a function that a worker can import."""
    workers = min(workers or usable_cores(), match.games)
    waiting = iter(match.schedule())
    if workers == 1:
        yield from (play(match, scheduled) for scheduled in waiting)
        return
    pool = WorkerPool(workers)
    playing: set[asyncio.Task[ResultT]] = set()
    with asyncio.Runner() as runner:
        try:
            while True:
                for scheduled in islice(waiting, workers - len(playing)):
                    playing.add(runner.get_loop().create_task(pool.run(play, match, scheduled)))
                if not playing:
                    return
                for game in runner.run(asyncio.wait(playing, return_when="FIRST_COMPLETED"))[0]:
                    playing.remove(game)
                    yield game.result()
        finally:
            for game in playing:
                game.cancel()  # This also silences a failure that follows the first.
            runner.run(pool.close())


def run_on_cluster(
    match: Match, play: Callable[[Match, ScheduledGame], ResultT], scheduler: str
) -> Generator[ResultT]:
    """As `run_locally`. Each of the cluster's workers needs this version of Battle Table."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise WorkerError(
            "A cluster needs Dask. Install it with: pip install 'battletable[cluster]'"
        ) from None
    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise WorkerError(f"The Dask scheduler at {scheduler} has no workers.") from None
        futures = [
            client.submit(play, match, scheduled, pure=False) for scheduled in match.schedule()
        ]
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise WorkerError(f"The cluster at {scheduler} failed: {error}") from None
