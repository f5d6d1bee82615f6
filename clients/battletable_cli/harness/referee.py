"""Plays one game of a match, through a server if an outside program takes part."""

import asyncio
from contextlib import closing
from functools import partial

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_ai.arena import referee
from battletable_ai.arena.entrants import ForfeitError
from battletable_ai.arena.lineup import Lineup
from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_ai.arena.recording import played_again
from battletable_bot.task_group import task_group
from battletable_cli.harness.own_player import seat_own_player
from battletable_cli.harness.program_entrant import ProgramEntrant
from battletable_cli.harness.program_seat import seat_program
from battletable_cli.harness.scratch_server import ScratchServer, open_scratch_server
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES, find_game


def play_scheduled(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    if not any(isinstance(match.entrants[each], ProgramEntrant) for each in scheduled.entrants):
        return referee.play_scheduled(match, scheduled)
    with closing(Lineup(match, scheduled)) as lineup:
        record = parse_record(asyncio.run(_play(match, scheduled, lineup)), GAMES)
        return lineup.finish(played_again(record))


async def _play(match: Match, scheduled: ScheduledGame, lineup: Lineup) -> str:
    """Gives the game's record."""
    setup = match.setup()
    table = CreateTableRequest(
        game=match.game_id,
        seats=setup.shape.seats,
        team_size=setup.shape.team_size,
        seed=scheduled.seed,
        rules=find_game(match.game_id).write_rules(setup.rules),
    )
    async with open_scratch_server(table) as scratch:
        # All are awaited, so each program can save what it has learned.
        async with task_group() as tasks:
            for seat in range(table.seats):
                tasks.create_task(_sit(scratch, match, scheduled, lineup, seat))
        return await scratch.connection.record_text(scratch.table_id)


async def _sit(
    scratch: ScratchServer, match: Match, scheduled: ScheduledGame, lineup: Lineup, seat: int
) -> None:
    entrant, token = match.entrants[scheduled.entrant_at(seat)], ""
    if isinstance(entrant, ProgramEntrant):
        conduct = await seat_program(
            scratch, seat, entrant.command, entrant.patience, keep_output=match.recorded
        )
        lineup.output[seat] = "".join(f"{line}\n" for line in conduct.output)
        if conduct.result is not None:
            return
        reason = f"it {conduct.failure(entrant.patience)}."
        if conduct.mistake:
            reason += " It was refused; `battletable check` tells why."
        lineup.forfeit(seat, ForfeitError(reason))
        token = conduct.token
    await seat_own_player(scratch, seat, partial(lineup.choose, seat), token)
