"""Notices that the whole server has stood still, as after Ctrl-Z or in a paused virtual machine."""

import asyncio
import logging
import time

log = logging.getLogger(__name__)


class StallClock:
    """The event loop's time. It must be read more often than every `stall` seconds."""

    def __init__(self, stall: float) -> None:
        self.stalls = 0
        self._stall, self._loop = stall, asyncio.get_running_loop()
        self._read_at, self._wall_time = self._loop.time(), time.time()

    def now(self) -> float:
        now, wall_time = self._loop.time(), time.time()
        # While a machine sleeps, only its wall clock goes on.
        if (gap := max(now - self._read_at, wall_time - self._wall_time)) > self._stall:
            self.stalls += 1
            log.warning("The server stood still for %.0f s. Every clock starts afresh", gap)
        self._read_at, self._wall_time = now, wall_time
        return now
