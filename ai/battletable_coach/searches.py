"""The coach's searches. A worker is given one seat's update as bytes, and nothing else of a game.

A search is seeded from that update, so the same knowledge always gives the same answer.
"""

import asyncio
import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, TypeAlias, TypeVar

from battletable.v1.update_pb2 import Update
from battletable_ai import Budget, Estimate, analyse
from battletable_ai.analysis import pooled
from battletable_ai.game_ai import find_ai
from battletable_ai.search.rng import Rng
from battletable_ai.worker_pool import WorkerOptions, WorkerPool
from battletable_games.decision import Decision
from battletable_games.messages import read_decision, whole_update
from battletable_games.registry import find_game
from battletable_games.scene import AnyScene

ResultT = TypeVar("ResultT")
#: Is given a function and its arguments.
RunInWorker: TypeAlias = Callable[..., Awaitable[Any]]

MOST_OPTIONS = 3

_SHORTLIST_SHARE = 0.4
_RUNS = 6
#: A search takes a second or two, so one that takes this long is stuck.
_STUCK_SECONDS = 60


class SearchError(Exception):
    """A search gave no answer. The message is fit to show."""


class Advice(NamedTuple):
    #: The estimated move, and those that best follow it before anybody is told anything.
    moves: tuple[int, ...]
    estimate: Estimate


def search_pool() -> WorkerPool:
    """Workers for the coach, each started when it is first needed. The caller closes it."""
    options = WorkerOptions(time_limit=_STUCK_SECONDS, nice=True, quiet=True, stateless=True)
    return WorkerPool(options=options)


async def viewers_update(scene: AnyScene) -> bytes:
    return (await asyncio.to_thread(whole_update, scene)).SerializeToString()


async def search(pool: WorkerPool, function: Callable[..., ResultT], *arguments: object) -> ResultT:
    """Raises `SearchError`."""
    try:
        return await pool.run(function, *arguments)
    except Exception as error:  # a failed search must not end the game that it is about
        raise SearchError(
            f"The search failed ({str(error).rstrip('.') or repr(error)})."
        ) from error


async def advise(
    run: RunInWorker, idle_workers: int, update: bytes, budget: Budget, later_move: Budget
) -> list[Advice]:
    """The best few options. Each later move of a series is searched on the `later_move` budget."""
    shortlist = await run(weigh, update, budget.scaled(_SHORTLIST_SHARE), ())
    among = [estimate.move for estimate in shortlist[: MOST_OPTIONS + 1]]
    share = budget.scaled((1 - _SHORTLIST_SHARE) / _RUNS)
    if share.seconds and idle_workers:
        # Searches that run side by side can each take longer, for the same wait.
        share = replace(share, seconds=share.seconds * _RUNS / ceil(_RUNS / idle_workers))
    runs = await asyncio.gather(*(run(_one_run, update, share, among, n) for n in range(_RUNS)))
    advice: list[Advice] = await run(_distinct_series, update, later_move, pooled(runs))
    return advice


def weigh(update: bytes, budget: Budget, among: Sequence[int] = ()) -> list[Estimate]:
    """Every option, best first; or only those `among`, from several searches in fresh worlds."""
    if not among:
        return analyse(_read(update), zlib.crc32(update), budget)
    return pooled([_one_run(update, budget.scaled(1 / _RUNS), among, n) for n in range(_RUNS)])


def _one_run(update: bytes, budget: Budget, among: Sequence[int], number: int) -> list[Estimate]:
    return analyse(replace(_read(update), moves=among), zlib.crc32(update) + 1 + number, budget)


def _distinct_series(update: bytes, budget: Budget, estimates: Sequence[Estimate]) -> list[Advice]:
    distinct: dict[frozenset[int], Advice] = {}
    for estimate in estimates:
        if len(distinct) < MOST_OPTIONS:
            moves = _series(_read(update), estimate.move, zlib.crc32(update), budget)
            distinct.setdefault(frozenset(moves), Advice(moves, estimate))
    return list(distinct.values())


@lru_cache(maxsize=1)
def _read(serialized: bytes) -> Decision:
    update = Update.FromString(serialized)
    return read_decision(find_game(update.table.game), update)


def _series(decision: Decision, first: int, seed: int, budget: Budget) -> tuple[int, ...]:
    # A move that tells nobody anything leads to the same view in every world, so any one will do.
    seat, rng = decision.view.seat, Rng(seed)
    world = find_ai(decision.game.id).worlds(decision.view, decision.history).sample(rng)
    moves = [first]
    while not world.play(seat, moves[-1], rng) and (offered := world.moves(seat)):
        following = replace(decision, view=world.view(seat), moves=offered)
        moves.append(analyse(following, seed, budget)[0].move if offered[1:] else offered[0])
    return tuple(moves)
