"""Where a match's games run: in this process, on every core, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from importlib import import_module
from typing import TypeVar

from battletable_ai.arena.match import Fixture, Match
from battletable_games.errors import GameError

ResultT = TypeVar("ResultT")

_CONNECT_SECONDS = 10
_MOST_WINDOWS_WORKERS = 61


class WorkerError(GameError):
    """The processes or the cluster that were to play the games cannot."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_locally(
    match: Match, play: Callable[[Match, Fixture], ResultT], workers: int | None = None
) -> Generator[ResultT]:
    """Each game's result as it ends. `play` must pickle, as a module's own function does."""
    fixtures = match.fixtures()
    workers = min(workers or usable_cores(), len(fixtures))
    if sys.platform == "win32":
        workers = min(workers, _MOST_WINDOWS_WORKERS)
    if workers == 1:
        yield from (play(match, fixture) for fixture in fixtures)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for future in as_completed([pool.submit(play, match, fixture) for fixture in fixtures]):
            yield future.result()
    except BrokenProcessPool:
        raise WorkerError("A worker process ended in the middle of a game.") from None
    except BaseException:
        # A game at `hard` can take minutes, which nobody who pressed Ctrl+C wants to wait for.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def run_on_cluster(
    match: Match, play: Callable[[Match, Fixture], ResultT], scheduler: str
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
        futures = [client.submit(play, match, fixture, pure=False) for fixture in match.fixtures()]
        try:
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise WorkerError(f"The cluster at {scheduler} failed: {error}") from None
