"""One program at one seat, from its start until it exits or has kept the table waiting."""

import asyncio
import time
from collections.abc import Sequence
from copy import copy

from battletable_bot.task_group import task_group
from battletable_cli.harness.conduct import Conduct
from battletable_cli.harness.interceptor import Interceptor
from battletable_cli.harness.program import running
from battletable_cli.harness.proxy import BreakableProxy
from battletable_cli.harness.relay import relaying
from battletable_cli.harness.scratch_server import ScratchServer

_TICK_SECONDS = 0.1
_SECONDS_TO_EXIT = 3


async def seat_program(
    scratch: ScratchServer,
    seat: int,
    command: Sequence[str],
    patience: float,
    interceptor: Interceptor | None = None,
    *,
    keep_output: bool = True,
) -> Conduct:
    """With an `interceptor`, as in `check`, its first mistake ends it."""
    checking, interceptor, conduct = (
        interceptor is not None,
        interceptor or Interceptor(),
        Conduct(),
    )
    async with (
        relaying(scratch, seat, patience, conduct, interceptor) as port,
        BreakableProxy(port) as proxy,
    ):
        interceptor.scratch, interceptor.proxy, interceptor.conduct = scratch, proxy, conduct
        async with (
            task_group() as tasks,
            running(command, proxy.address, scratch.table_id, keep_output=keep_output) as program,
        ):
            intercepting = tasks.create_task(interceptor.run())
            while not (conduct.resigned or (checking and (conduct.mistake or conduct.wrong_table))):
                started = time.monotonic()
                await asyncio.wait([program.exit], timeout=_TICK_SECONDS)
                if program.exit.done():
                    conduct.exit_status = program.exit.result()
                    break
                # Time in which this process was busy, as with a search of ours, is not counted.
                conduct.count_time(min(time.monotonic() - started, 2 * _TICK_SECONDS))
                lingers = conduct.result and not checking and conduct.waited > _SECONDS_TO_EXIT
                if conduct.waited > patience or lingers:
                    break
            # Stopping the program closes its streams, which is not its doing.
            final = copy(conduct)
            intercepting.cancel()
    final.output = program.last_output()
    return final
