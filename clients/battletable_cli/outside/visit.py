"""One program at one seat, from its start until it exits or has kept the table waiting."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager
from copy import copy
from typing import Any, TypeVar

from battletable_cli.outside.conduct import Conduct
from battletable_cli.outside.gate import Gate
from battletable_cli.outside.program import running
from battletable_cli.outside.relay import relaying
from battletable_cli.outside.stage import Stage
from battletable_cli.outside.venue import Venue

T = TypeVar("T")

_TICK_SECONDS = 0.1
_SECONDS_TO_EXIT = 3


async def visit(
    venue: Venue, seat: int, command: Sequence[str], patience: float, stage: Stage | None = None
) -> Conduct:
    """With a `stage` the program is on trial: its output is kept, and a mistake ends the visit."""
    on_trial, stage, conduct = stage is not None, stage or Stage(), Conduct()
    async with relaying(venue, seat, conduct, stage) as port, Gate(port) as gate:
        stage.venue, stage.gate, stage.conduct = venue, gate, conduct
        async with (
            side_by_side([stage.run()]) as (staging,),
            running(command, gate.address, venue.table_id, keep_output=on_trial) as program,
        ):
            while not (on_trial and (conduct.mistake or conduct.strayed)):
                started = time.monotonic()
                await asyncio.wait([program.exit], timeout=_TICK_SECONDS)
                if staging.done():
                    staging.result()
                if program.exit.done():
                    conduct.exit_status = program.exit.result()
                    break
                # While this process stands still, as when a bot of ours thinks, so does the clock.
                conduct.count_time(min(time.monotonic() - started, 2 * _TICK_SECONDS))
                lingers = conduct.result and not on_trial and conduct.waited > _SECONDS_TO_EXIT
                if conduct.waited > patience or lingers:
                    break
            # Stopping the program closes its streams, which is not its doing.
            verdict = copy(conduct)
    verdict.output = program.last_output()
    return verdict


@asynccontextmanager
async def side_by_side(
    jobs: Iterable[Coroutine[Any, Any, T]],
) -> AsyncIterator[list[asyncio.Task[T]]]:
    """A task for each job. Those still running when the block ends are cancelled."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
