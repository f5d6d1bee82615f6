"""Runs the checks: the client is started afresh for each game, against our `greedy` bots."""

from collections.abc import AsyncGenerator, Sequence

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_ai.arena.entrants import Bot
from battletable_bot.task_group import task_group
from battletable_cli.check.checks import Check
from battletable_cli.check.result import CheckResult, judge
from battletable_cli.check.trials import Trial
from battletable_cli.errors import CommandError
from battletable_cli.harness.conduct import Conduct
from battletable_cli.harness.own_player import seat_own_player
from battletable_cli.harness.program_seat import seat_program
from battletable_cli.harness.scratch_server import open_scratch_server
from battletable_games.manifest import Shape

#: Not 0, which a client that never reads `seated` would get right by luck.
_SEAT = 1
_MOST_DEALS = 20


async def run_checks(
    checks: Sequence[Check], command: Sequence[str], patience: float
) -> AsyncGenerator[CheckResult, None]:
    failed: list[CheckResult] = []
    for check in checks:
        blocking = [each for each in failed if not each.joined or each.check.name in check.needs]
        if blocking:
            yield CheckResult(check, "skip", f"mend {blocking[0].check.name} first")
            continue
        for table in check.tables:
            result = await _try_at(table, check, command, patience)
            if result.outcome != "pass":
                failed.append(result)
                break
        yield result


async def _try_at(
    table: CreateTableRequest, check: Check, command: Sequence[str], patience: float
) -> CheckResult:
    for seed in range(_MOST_DEALS):
        trial, seeded = check.trial(), CreateTableRequest(seed=seed)
        seeded.MergeFrom(table)
        result = judge(check, trial, await _play(seeded, trial, command, patience), patience)
        if result.outcome != "pass" or trial.is_complete():
            return result
    raise CommandError(f"None of {_MOST_DEALS} games gave the chance to check {check.name}.")


async def _play(
    table: CreateTableRequest, trial: Trial, command: Sequence[str], patience: float
) -> Conduct:
    shape = Shape(table.seats, table.team_size or 1)
    async with open_scratch_server(table) as scratch, task_group() as tasks:
        bots = [
            tasks.create_task(seat_own_player(scratch, seat, Bot("greedy").sit(seat, seat, shape)))
            for seat in range(table.seats)
            if seat != _SEAT
        ]
        conduct = await seat_program(scratch, _SEAT, command, patience, trial)
        for bot in bots:
            bot.cancel()
    return conduct
