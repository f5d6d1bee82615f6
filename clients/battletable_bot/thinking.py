"""Our own bots' decisions, searched in worker processes so that no stream waits for a search."""

import asyncio
import heapq
import itertools
import logging
import math
import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress

import psutil

from battletable.v1.update_pb2 import Prompt, Update
from battletable_ai import choose, usual_seconds
from battletable_ai.game_ai import find_ai
from battletable_ai.levels import BASELINES
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision
from battletable_games.registry import GAMES, find_game

log = logging.getLogger(__name__)

# Of the time that the table waits anyway, a search gets this share. The rest is for the same
# turn's next small decisions, and for the answer's way back.
_SEARCH_SHARE = 0.6
_LATEST_SHARE = 0.85
_MOST_WORKERS = 4


class Thinkers:
    """A pool of workers, shared by all the seats that one process plays."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or min(os.cpu_count() or 1, _MOST_WORKERS)
        self._pool = self._new_pool()
        self._idle = self._workers
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()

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
        except BrokenProcessPool:
            log.warning("A search worker ended, so a bot plays one move without searching.")
        return _choose_at_once("greedy", update, seed)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    async def _search(self, level: str, update: Update, seed: int, allowed: float | None) -> int:
        now = time.monotonic()
        due = now + (60 if allowed is None else allowed * _SEARCH_SHARE)
        async with self._free_worker(due):
            # Let all the prompts of one Peng window arrive, so that they can share the time.
            await asyncio.sleep(0.01 if update.prompt.interrupt and allowed else 0)
            rounds = 1 + math.ceil(len(self._waiting) / self._workers)
            seconds = max(0.0, min(usual_seconds(level), (due - time.monotonic()) / rounds))
            pool = self._pool
            try:
                job = pool.submit(_think, level, update.SerializeToString(), seed, seconds)
                return await asyncio.wrap_future(job)
            except BrokenProcessPool:
                if pool is self._pool:
                    self._pool = self._new_pool()
                raise

    @asynccontextmanager
    async def _free_worker(self, due: float) -> AsyncIterator[None]:
        """Waits for a worker. The decision that is due first gets the next one."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (due, next(self._tickets), turn))
        self._hand_out()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._idle += 1
                self._hand_out()

    def _hand_out(self) -> None:
        while self._idle and self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._idle -= 1
                turn.set_result(None)

    def _new_pool(self) -> ProcessPoolExecutor:
        # A forked copy of a process that uses gRPC hangs.
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(self._workers, context, initializer=_become_worker)
        for _ in range(self._workers):
            pool.submit(os.getpid)  # Start now, not in the first Peng window.
        return pool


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


def _think(level: str, serialized: bytes, seed: int, seconds: float) -> int:
    return _choose(level, Update.FromString(serialized), seed, seconds)


def _choose(level: str, update: Update, seed: int, seconds: float | None) -> int:
    decision = read_decision(find_game(update.table.game), update)
    move = choose(level, decision, seed, seconds)
    return update.prompt.options[decision.moves.index(move)].id


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On a machine shared with the server and a player's screen, those come first.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for game_id in GAMES:
        find_ai(game_id)  # Builds its tables, which the first search would pay for.


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
