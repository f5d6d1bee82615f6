"""Runs a training step's tasks where the arena runs its games: on every core, or on Dask."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from battletable_ai.arena.workers import run_locally, run_on_cluster

ResultT = TypeVar("ResultT")


def run_tasks(tasks: Sequence[Callable[[], ResultT]], scheduler: str | None) -> list[ResultT]:
    # The arena's runners only pass a match and its games on, so tasks can take the games' place.
    match: Any = None
    games: Any = list(enumerate(tasks))
    if scheduler is None:
        results = dict(run_locally(match, _run, len(tasks), games))
    else:
        results = dict(run_on_cluster(match, _run, scheduler, games))
    return [results[number] for number in range(len(tasks))]


def _run(_: object, numbered: Any) -> tuple[int, Any]:
    number, task = numbered
    return number, task()
