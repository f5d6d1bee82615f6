"""Plays one game of a match through a server, for a match that has outside programs."""

import asyncio

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_ai.arena.match import Fixture, Match, Outcome, derive_seed
from battletable_ai.arena.players import ForfeitError
from battletable_ai.arena.referee import forfeit
from battletable_cli.outside.house import play_seat
from battletable_cli.outside.program_player import ProgramPlayer
from battletable_cli.outside.venue import Venue, open_venue
from battletable_cli.outside.visit import side_by_side, visit
from battletable_games.registry import find_game


def play_fixture(match: Match, fixture: Fixture) -> Outcome:
    return asyncio.run(_play(match, fixture))


async def _play(match: Match, fixture: Fixture) -> Outcome:
    setup = match.setup()
    table = CreateTableRequest(
        game=match.game_id,
        seats=setup.shape.seats,
        team_size=setup.shape.team_size,
        seed=fixture.seed,
        rules=find_game(match.game_id).write_rules(setup.rules),
    )
    async with (
        open_venue(table) as venue,
        side_by_side(_sit(venue, match, fixture, seat) for seat in range(table.seats)) as seats,
    ):
        # Every program gets to see the result, and to save what it has learned.
        for ended in asyncio.as_completed(seats):
            outcome = await ended
            if outcome.forfeit:
                break
        return outcome


async def _sit(venue: Venue, match: Match, fixture: Fixture, seat: int) -> Outcome:
    sides = len(fixture.players)
    index = fixture.players[seat % sides]
    player = match.players[index]
    if isinstance(player, ProgramPlayer):
        conduct = await visit(venue, seat, player.command, player.patience)
        if conduct.result is None:
            reason = f"it {conduct.failure(player.patience)}."
            if conduct.mistake:
                reason += " It was refused; `battletable check` tells why."
            return forfeit(fixture, index, reason)
        result = conduct.result
    else:
        try:
            result = await play_seat(venue, seat, player, derive_seed(fixture.seed, seat))
        except ForfeitError as error:
            return forfeit(fixture, index, str(error))
    winners = result.winning_seats
    return Outcome(fixture, fixture.players[winners[0] % sides] if winners else None)
