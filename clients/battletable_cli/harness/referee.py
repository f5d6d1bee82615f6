"""Plays one game of a match through a server, for a match that has outside programs."""

import asyncio

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_ai.arena.entrants import ForfeitError
from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_bot.task_group import task_group
from battletable_cli.harness.own_player import seat_own_player
from battletable_cli.harness.program_entrant import ProgramEntrant
from battletable_cli.harness.program_seat import seat_program
from battletable_cli.harness.scratch_server import ScratchServer, open_scratch_server
from battletable_games.registry import find_game


def play_scheduled(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    return asyncio.run(_play(match, scheduled))


async def _play(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    setup = match.setup()
    table = CreateTableRequest(
        game=match.game_id,
        seats=setup.shape.seats,
        team_size=setup.shape.team_size,
        seed=scheduled.seed,
        rules=find_game(match.game_id).write_rules(setup.rules),
    )
    async with open_scratch_server(table) as scratch, task_group() as tasks:
        seats = [tasks.create_task(_sit(scratch, match, scheduled, n)) for n in range(table.seats)]
        # Unless a seat forfeits, all are awaited, so each program can save what it has learned.
        for ended in asyncio.as_completed(seats):
            finished = await ended
            if finished.forfeit:
                break
        for seat in seats:
            seat.cancel()
    return finished


async def _sit(
    scratch: ScratchServer, match: Match, scheduled: ScheduledGame, seat: int
) -> FinishedGame:
    entrant = match.entrants[scheduled.entrant_at(seat)]
    if isinstance(entrant, ProgramEntrant):
        conduct = await seat_program(scratch, seat, entrant.command, entrant.patience)
        if conduct.result is not None:
            return scheduled.won_by(conduct.result.winning_seats)
        reason = f"it {conduct.failure(entrant.patience)}."
        if conduct.mistake:
            reason += " It was refused; `battletable check` tells why."
        return scheduled.forfeited_by(seat, reason)
    chooser = entrant.sit(seat, scheduled.seed_for(seat), match.setup().shape)
    try:
        return scheduled.won_by(await seat_own_player(scratch, seat, chooser))
    except ForfeitError as error:
        return scheduled.forfeited_by(seat, str(error))
