"""Our own bots' decisions, searched in worker processes so that no stream waits for a search."""

import asyncio
import logging
import math
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from battletable.v1.table_pb2 import OCCUPANT_PERSON
from battletable.v1.update_pb2 import Prompt, Update
from battletable_ai import choose
from battletable_ai.bots import agreed_move, level_seconds, losses_at_hard
from battletable_ai.game_ai import find_ai
from battletable_ai.levels import BASELINES
from battletable_ai.worker_pool import Worker, WorkerError, WorkerOptions, WorkerPool
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision
from battletable_games.registry import GAMES, find_game

log = logging.getLogger(__name__)

# Of the time that the table waits anyway, a search gets this share. The rest is for the same
# turn's next small decisions, and for the answer's way back.
_SEARCH_SHARE = 0.6
# After this share, a bot stops waiting for its search and plays without one.
_LATEST_SHARE = 0.85
# How long after a search for a table with people another is expected.
_PEOPLE_SECONDS = 120
_AFTER_PEOPLE = 1e9
# How long after a search for one table `hard` at another leaves the idle workers alone.
_SHARED_SECONDS = 120


class SearchPool:
    """The workers for all the seats that one process plays. Use it with `async with`."""

    def __init__(self, workers: int | None = None) -> None:
        options = WorkerOptions(
            time_limit=120, stall_limit=3, nice=True, stateless=True, prepare=_load_games
        )
        self.workers = WorkerPool(workers, options)
        #: The searches that wait for a worker, by whether their table has people.
        self._waiting: Counter[bool] = Counter()
        self._all_but_one = asyncio.Semaphore(max(1, self.workers.size - 1))
        self._people_until = -math.inf
        self._last_table = ""
        self._shared_until = -math.inf

    async def __aenter__(self) -> Self:
        await self.workers.start()  # Now, so that the first Peng window does not wait for it.
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.workers.close()

    async def decide(self, level: str, player: SeatClient) -> int:
        """The id of the option that a bot of this level takes."""
        prompt = player.update.prompt
        if len(prompt.options) == 1:
            return prompt.options[0].id
        update, seed = player.whole_update(), secrets.randbits(31)
        if level in BASELINES:
            return _choose_at_once(level, update, seed)
        allowed = _time_allowed(prompt)
        try:
            async with asyncio.timeout(None if allowed is None else allowed * _LATEST_SHARE):
                return await self._search(level, update, seed, allowed)
        except TimeoutError:
            # A late answer would tell the others that this seat had something to think about.
            log.debug("No worker was free in time, so a bot plays without searching.")
        except WorkerError as error:
            log.warning("%s A bot plays one move without searching.", error)
        return _choose_at_once("greedy", update, seed)

    async def _search(self, level: str, update: Update, seed: int, allowed: float | None) -> int:
        due = time.monotonic() + (60 if allowed is None else allowed * _SEARCH_SHARE)
        people = any(seat.occupant == OCCUPANT_PERSON for seat in update.table.seats)
        if self._last_table not in ("", update.table.id):
            self._shared_until = time.monotonic() + _SHARED_SECONDS
        self._last_table = update.table.id
        async with self._turn(people, due) as worker:
            # Let all the prompts of one Peng window arrive, so that they can share the time.
            await asyncio.sleep(0.01 if update.prompt.interrupt and allowed else 0)
            rounds = 1 + math.ceil(self._waiting[people] / self.workers.size)
            share = (due - time.monotonic()) / rounds
            seconds = max(0.0, min(level_seconds(level, update.table.game), share))
            serialized = update.SerializeToString()
            # Another seat's Peng must never wait for a worker that was only idle.
            alone = not update.prompt.interrupt and time.monotonic() > self._shared_until
            # One core is left for the server, and for a screen on the same machine.
            spare = self.workers.idle - 1
            if level != "hard" or not alone or spare < 1:
                return await worker.run(_choose_in_worker, level, serialized, seed, seconds)
            runs = [worker.run] + [self.workers.run] * spare
            searches = await asyncio.gather(
                *(run(_losses, serialized, seed + n, seconds) for n, run in enumerate(runs))
            )
            return agreed_move(searches)

    @asynccontextmanager
    async def _turn(self, people: bool, due: float) -> AsyncIterator[Worker]:
        """Tables with people go first, and while they play, tables of bots leave them a worker."""
        async with AsyncExitStack() as held:
            self._waiting[people] += 1
            try:
                if people:
                    self._people_until = time.monotonic() + _PEOPLE_SECONDS
                elif time.monotonic() < self._people_until:
                    await held.enter_async_context(self._all_but_one)
                priority = due if people else due + _AFTER_PEOPLE
                worker = await held.enter_async_context(self.workers.reserve(priority))
            finally:
                self._waiting[people] -= 1
            yield worker


def _time_allowed(prompt: Prompt) -> float | None:
    limits = [
        getattr(prompt, field).ToMilliseconds() / 1000
        for field in ("free_time", "time_left")
        if prompt.HasField(field)
    ]
    return min(limits, default=None)


def _choose_at_once(level: str, update: Update, seed: int) -> int:
    del update.events[:]  # The baselines remember nothing.
    return _choose(level, update, seed, None)


def _choose_in_worker(level: str, serialized: bytes, seed: int, seconds: float) -> int:
    return _choose(level, Update.FromString(serialized), seed, seconds)


def _losses(serialized: bytes, seed: int, seconds: float) -> dict[int, float]:
    """By option id."""
    update = Update.FromString(serialized)
    decision = read_decision(find_game(update.table.game), update)
    ids = {move: update.prompt.options[index].id for index, move in enumerate(decision.moves)}
    return {ids[move]: loss for move, loss in losses_at_hard(decision, seed, seconds).items()}


def _choose(level: str, update: Update, seed: int, seconds: float | None) -> int:
    decision = read_decision(find_game(update.table.game), update)
    move = choose(level, decision, seed, seconds)
    return update.prompt.options[decision.moves.index(move)].id


def _load_games() -> None:
    for game_id in GAMES:
        find_ai(game_id).prepare()
