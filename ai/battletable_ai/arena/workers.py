"""Where a match's games run: in this process, on every core, or on a Dask cluster."""

import asyncio
import pickle
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import islice
from typing import TypeVar

from battletable_ai.arena.match import Match, ScheduledGame
from battletable_ai.worker_pool import WorkerError, WorkerPool, usable_cores

ResultT = TypeVar("ResultT")

_CONNECT_SECONDS = 10
# Enough to keep a large cluster busy, and few enough that a match can stop early.
_MOST_SUBMITTED = 2000


def run_locally(
    match: Match,
    play: Callable[[Match, ScheduledGame], ResultT],
    workers: int | None = None,
    games: Sequence[ScheduledGame] | None = None,
) -> Generator[ResultT]:
    """Each game's result as it ends. `play` must be a function that a worker can import.

    `games` are the match's own, unless some are given.
    """
    games = match.schedule() if games is None else games
    workers = min(workers or usable_cores(), len(games) or 1)
    waiting = iter(games)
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
    match: Match,
    play: Callable[[Match, ScheduledGame], ResultT],
    scheduler: str,
    games: Sequence[ScheduledGame] | None = None,
    tidy: Callable[[], object] | None = None,
) -> Generator[ResultT]:
    """As `run_locally`. Each of the cluster's workers needs this version of Battle Table.

    `tidy` is called on each worker at the end, since they outlast the match.
    """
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
        futures = (
            client.submit(
                pickle.loads, _sealed(play, match, scheduled), pure=False, priority=-place
            )
            for place, scheduled in enumerate(match.schedule() if games is None else games)
        )
        playing = distributed.as_completed(list(islice(futures, _MOST_SUBMITTED)), loop=client.loop)
        try:
            for future in playing:
                yield future.result()
                playing.update(list(islice(futures, 1)))
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise WorkerError(f"The cluster at {scheduler} failed: {error}") from None
        except (ImportError, AttributeError) as error:
            raise WorkerError(
                f"Each worker of the cluster at {scheduler} needs this version of Battle Table. "
                f"One of them says: {error}"
            ) from None
        finally:
            with suppress(OSError):
                client.cancel(list(playing.futures))
                if tidy is not None:
                    client.run(pickle.loads, _sealed(tidy), on_error="ignore")


def _sealed(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes that make the call when they are unpickled.

    Dask's scheduler unpickles each task, and would otherwise need Battle Table to do so.
    """

    class Call:
        def __reduce__(self) -> tuple[object, ...]:
            return function, arguments

    return pickle.dumps(Call())
