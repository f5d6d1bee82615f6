"""The one task that owns a table. It runs commands in order, and the table's timers.

A command runs whole, from the commit to the broadcast, even if its caller has given up.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from math import inf
from typing import Any, TypeVar

from battletable_server.errors import DamagedGame, Reason, Refused, our_bug, set_aside
from battletable_server.stalls import StallClock
from battletable_server.table.services import StoredTable, TableServices
from battletable_server.table.table import Table

log = logging.getLogger(__name__)

T = TypeVar("T")
#: Is given the table and the time.
Command = Callable[[Table, float], T]


class TableTask:
    def __init__(
        self,
        stored: StoredTable,
        services: TableServices,
        clock: StallClock,
        on_change: Callable[[], None],
        on_end: Callable[["TableTask"], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.table = Table(
            stored, services, clock.now(), lambda: self.tell(Table.refresh), on_change
        )
        self._clock, self._stalls = clock, clock.stalls
        self.faulty = False
        self._on_end = on_end
        self._inbox: deque[tuple[Command[Any], asyncio.Future[Any] | None]] = deque()
        self._woken = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._task = self._loop.create_task(self._run())

    def ask(self, command: Command[T]) -> "asyncio.Future[T]":
        """The command's result or refusal."""
        reply: asyncio.Future[T] = self._loop.create_future()
        if self.table.closed:
            reply.set_exception(_gone())
        else:
            self._inbox.append((command, reply))
            self._woken.set()
        return reply

    def tell(self, command: Command[None]) -> None:
        if not self.table.closed:
            self._inbox.append((command, None))
            self._woken.set()

    async def stop(self, refusal: Refused) -> None:
        self.table.close(refusal)
        self._refuse_inbox(refusal)
        self._woken.set()
        await self._task

    async def _run(self) -> None:
        table, ending = self.table, _gone()
        try:
            while not table.closed:
                while self._inbox and not table.closed:
                    self._execute(*self._inbox.popleft())
                now, due = self._now(), table.due()
                if due <= now:
                    table.tick(now)
                    if not table.closed:
                        await asyncio.sleep(0)
                elif not table.closed:
                    self._wake_by(due)
                    self._woken.clear()
                    await self._woken.wait()
        except Exception as error:
            report_fault(table.info.label, error)
            self.faulty, ending = True, set_aside()
            table.close(ending)
        if self._timer:
            self._timer.cancel()
        self._refuse_inbox(ending)
        self._on_end(self)

    def _now(self) -> float:
        """The table hears of a stall before it can act on the time that it lost."""
        now = self._clock.now()
        if self._stalls != self._clock.stalls and not self.table.closed:
            self._stalls = self._clock.stalls
            self.table.recover(now)
        return now

    def _execute(self, command: Command[Any], reply: "asyncio.Future[Any] | None") -> None:
        try:
            result = command(self.table, self._now())
        except Refused as refusal:
            _refuse(reply, refusal)
        except Exception as error:
            _refuse(reply, set_aside() if isinstance(error, DamagedGame) else our_bug())
            raise
        else:
            if reply and not reply.done():
                reply.set_result(result)

    def _refuse_inbox(self, refusal: Refused) -> None:
        while self._inbox:
            _refuse(self._inbox.popleft()[1], refusal)

    def _wake_by(self, due: float) -> None:
        """Most moves put the deadline off. Letting a timer fire early costs less than moving it."""
        if due < (self._timer.when() if self._timer else inf):
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(due, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._woken.set()


def report_fault(label: str, error: Exception) -> None:
    if isinstance(error, DamagedGame):
        log.error("%s is damaged, and is set aside: %s", label, error)
    else:
        log.error("%s is set aside after a bug", label, exc_info=error)


def _refuse(reply: "asyncio.Future[Any] | None", refusal: Refused) -> None:
    if reply and not reply.done():
        reply.set_exception(refusal.copy())
        # Marks it as seen, since the caller may be cancelled before it looks.
        reply.exception()


def _gone() -> Refused:
    return Refused(Reason.TABLE_CLOSED, "The table has just been cleared.")
