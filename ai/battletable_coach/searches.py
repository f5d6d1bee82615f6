"""The coach's searches. A worker is given one seat's update as bytes, and nothing else of a game.

A search is seeded from that update, so the same knowledge always gives the same answer.
"""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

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
    return WorkerPool(options=WorkerOptions(time_limit=_STUCK_SECONDS, nice=True, quiet=True))


async def search(
    pool: WorkerPool, function: Callable[..., ResultT], scene: AnyScene, *arguments: object
) -> ResultT:
    """Run `advise` or `weigh` on what the scene's viewer knows. Raises `SearchError`."""
    update = await asyncio.to_thread(whole_update, scene)
    try:
        return await pool.run(function, update.SerializeToString(), *arguments)
    except Exception as error:  # a failed search must not end the game that it is about
        raise SearchError(
            f"The search failed ({str(error).rstrip('.') or repr(error)})."
        ) from error


def advise(update: bytes, budget: Budget, later_move: Budget) -> list[Advice]:
    """The best few options. Each later move of a series is searched on the `later_move` budget."""
    decision, seed = _read(update), zlib.crc32(update)
    distinct: dict[frozenset[int], Advice] = {}
    shortlist = analyse(decision, seed, budget.scaled(_SHORTLIST_SHARE))[: MOST_OPTIONS + 1]
    among = [estimate.move for estimate in shortlist]
    for estimate in _compare(decision, among, seed, budget.scaled(1 - _SHORTLIST_SHARE)):
        if len(distinct) < MOST_OPTIONS:
            moves = _series(decision, estimate.move, seed, later_move)
            distinct.setdefault(frozenset(moves), Advice(moves, estimate))
    return list(distinct.values())


def weigh(update: bytes, budget: Budget, among: Sequence[int] = ()) -> list[Estimate]:
    """Every option, best first; or only those `among`, from several searches in fresh worlds."""
    decision, seed = _read(update), zlib.crc32(update)
    return _compare(decision, among, seed, budget) if among else analyse(decision, seed, budget)


def _compare(decision: Decision, moves: Sequence[int], seed: int, budget: Budget) -> list[Estimate]:
    decision, share = replace(decision, moves=moves), budget.scaled(1 / _RUNS)
    return pooled([analyse(decision, seed + 1 + run, share) for run in range(_RUNS)])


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
