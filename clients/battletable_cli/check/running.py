"""Runs the checks: the client is started afresh for each game, against our `greedy` bots."""

import asyncio
from collections.abc import AsyncGenerator, Sequence

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_ai.arena.players import Bot
from battletable_cli.check.checks import Check
from battletable_cli.check.stages import Trial
from battletable_cli.check.verdict import Verdict, judge
from battletable_cli.errors import CommandError
from battletable_cli.outside.conduct import Conduct
from battletable_cli.outside.house import play_seat
from battletable_cli.outside.venue import open_venue
from battletable_cli.outside.visit import side_by_side, visit

#: Not 0, which a client that never reads `seated` would get right by luck.
_SEAT = 1
_MOST_DEALS = 20


async def run_checks(
    checks: Sequence[Check], command: Sequence[str], patience: float
) -> AsyncGenerator[Verdict, None]:
    failed: list[Verdict] = []
    for check in checks:
        blocking = [each for each in failed if not each.joined or each.check.name in check.needs]
        if blocking:
            yield Verdict(check, "skip", f"mend {blocking[0].check.name} first")
            continue
        for table in check.tables:
            verdict = await _try_at(table, check, command, patience)
            if verdict.outcome == "fail":
                failed.append(verdict)
                break
        yield verdict


async def _try_at(
    table: CreateTableRequest, check: Check, command: Sequence[str], patience: float
) -> Verdict:
    for seed in range(_MOST_DEALS):
        trial, seeded = check.trial(), CreateTableRequest(seed=seed)
        seeded.MergeFrom(table)
        verdict = judge(check, trial, await _play(seeded, trial, command, patience), patience)
        if verdict.outcome == "fail" or trial.is_complete():
            return verdict
    raise CommandError(f"None of {_MOST_DEALS} games gave the chance to check {check.name}.")


async def _play(
    table: CreateTableRequest, trial: Trial, command: Sequence[str], patience: float
) -> Conduct:
    others = [seat for seat in range(table.seats) if seat != _SEAT]
    async with (
        open_venue(table) as venue,
        side_by_side(play_seat(venue, seat, Bot("greedy"), seat) for seat in others) as bots,
        side_by_side([visit(venue, _SEAT, command, patience, trial)]) as (client,),
    ):
        # A bot that failed would leave the client waiting for ever.
        for ended in asyncio.as_completed([client, *bots]):
            await ended
            if client.done():
                break
        return client.result()
