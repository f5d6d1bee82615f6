"""Levels that somebody's own bot host offers."""

import pytest

from battletable.v1 import bot_service_pb2 as bots
from battletable.v1 import lobby_service_pb2 as lobby
from tests.server.test_standings import QUICK, standings
from tests.server.wire import eventually, host_bots, random_bots, refused

ATTIC = {"key": "", "name": "Attic", "levels": [], "named": ["Sphinx"]}


def games(wire):
    return wire.lobby.ListGames(lobby.ListGamesRequest())


async def test_a_named_level_is_listed_marked_played_and_rated_while_its_host_is_there(wire):
    async with random_bots(wire.server.address, **ATTIC) as offers:
        listed = await games(wire)
        assert listed.bot_levels[-1] == "Sphinx" and listed.named_levels[0].bot_host == "Attic"
        for private in (False, True):
            made = await wire.create(**QUICK, bots=["Sphinx"], private=private)
            person = await wire.join(made.table.id)
            await person.play()
            seat = person.updates[0].table.seats[1]
            assert (seat.bot_level, seat.named_level, seat.bot_host) == ("Sphinx", True, "Attic")
        assert [offer.level for offer in offers] == ["Sphinx"] * 2
    assert [(each.name, each.games) for each in await standings(wire)] == [("Sphinx", 1)]

    async def is_gone():
        return not (await games(wire)).named_levels

    await eventually(is_gone)
    await refused(wire.create(bots=["Sphinx"]), "BAD_ARGUMENT", "no bot level")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hard", "name of its own"),
        (" HARD ", "name of its own"),
        ("ｈａｒｄ", "name of its own"),
        ("", "name of its own"),
        ("sphinx", "'Attic' already offers"),
        ("a\nb", "control character"),
    ],
)
async def test_a_name_that_is_ours_or_anothers_is_refused(wire, name, words):
    first = host_bots(wire, **ATTIC)
    await first.next("heartbeat")
    await refused(host_bots(wire, key="", named=[name]).call, "BAD_ARGUMENT", words)


async def test_a_level_is_only_for_its_own_games(wire):
    level = {"name": "Sphinx", "games": ["battle-of"]}
    host = wire.bots.HostBots(bots.HostBotsRequest(capacity=1, named_levels=[level]))
    await host.read()
    await refused(wire.create("red-cliffs", bots=["Sphinx"]), "BAD_ARGUMENT", "for red-cliffs")
    assert await wire.create("battle-of", bots=["Sphinx"])
