"""The coach that a server is handed. It only waits: all its work is done in worker processes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from google.protobuf.message import Message

from battletable.v1 import coach_service_pb2 as pb
from battletable_ai import Budget
from battletable_ai.worker_pool import WorkerError, WorkerOptions, WorkerPool
from battletable_coach.review import Judgement, Progress, judge_each
from battletable_coach.searches import search_pool
from battletable_coach.service import advice, answers

ResultT = TypeVar("ResultT")

_STUCK_SECONDS = 60
_SECONDS_BETWEEN_REPORTS = 1.0
#: A player who waits for a hint goes before any review.
_HINT, _REVIEW = 0, 1


class PooledCoach:
    """A worker starts when it is first needed."""

    def __init__(self) -> None:
        options = WorkerOptions(time_limit=_STUCK_SECONDS, quiet=True)
        # A tap in a Peng window must not wait while somebody's long record is played through.
        self._for_tables, self._for_study = WorkerPool(1, options), WorkerPool(1, options)
        self._for_searches = search_pool()
        #: The searches of the latest reviews, so that one that is asked for again goes on.
        self._searched: Callable[[str, int], dict[object, Judgement]]
        self._searched = lru_cache(maxsize=32)(lambda record, seat: {})

    async def close(self) -> None:
        pools = (self._for_tables, self._for_study, self._for_searches)
        await asyncio.gather(*(pool.close() for pool in pools))

    async def answer(
        self, request: Message, *, update: bytes = b"", fresh: int = 0, record: str = ""
    ) -> Message:
        pool = self._for_tables if update else self._for_study
        return await _run(pool, 0, answers.answer, request, update, fresh, record)

    async def hint(self, update: bytes) -> Message:
        pool = self._for_searches
        return await advice.hint(partial(_run, pool, _HINT), pool.idle, update)

    async def review(
        self, record: str, seat: int, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        pool, progress, searched = self._for_searches, Progress(), self._searched(record, seat)
        reported_at = time.monotonic()

        async def report() -> pb.ReviewResponse:
            state = dict(progress.judgements), progress.is_complete
            response = await _run(self._for_study, _REVIEW, advice.review, record, seat, *state)
            await send(response)
            return response

        async def look(number: int, budget: Budget, among: Sequence[int]) -> Judgement:
            nonlocal reported_at
            if time.monotonic() > reported_at + _SECONDS_BETWEEN_REPORTS:
                reported_at = float("inf")  # one writer at a time
                await report()
                reported_at = time.monotonic()
            if (key := (number, *among)) not in searched:
                task = record, seat, number, budget, among
                searched[key] = await _run(pool, _REVIEW, advice.judge, *task)
            return searched[key]

        count = len((await report()).decisions)
        await judge_each(progress, count, look, pool.size, lambda: None)
        await report()


async def _run(
    pool: WorkerPool, priority: int, function: Callable[..., ResultT], *arguments: object
) -> ResultT:
    try:
        async with pool.reserve(priority) as worker:
            return await worker.run(function, *arguments)
    except WorkerError as error:  # any other `GameError` is the caller's fault
        raise RuntimeError(f"The coach gave no answer. {error}") from error
