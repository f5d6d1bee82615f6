"""Answers go on streams that stay open."""

import asyncio
from collections import Counter

import pytest

from battletable.v1.update_pb2 import Prompt
from battletable_bot.seat import play_seat
from battletable_client.table_client import SeatClient
from battletable_server.api.guard import Guard
from battletable_server.limits import Limits
from tests.support.running_server import running_server
from tests.support.tables import connected, first_option, following, new_table, until


@pytest.fixture
def opened(monkeypatch):
    """How many calls of each method the server has had."""
    counts, run = Counter(), Guard.run

    def counted(self, method, call):
        counts[method.descriptor.name] += 1
        return run(self, method, call)

    monkeypatch.setattr(Guard, "run", counted)
    return counts


async def test_a_whole_game_needs_only_a_few_streams(tmp_path, opened):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(
            connection, "red-cliffs", 3, rules={"red_cliffs": {"max_rounds": 2}}
        )
        players = [SeatClient(connection, table) for _ in range(3)]
        await asyncio.gather(*(play_seat(player, first_option) for player in players))
    assert players[0].update.revision > 30
    assert opened["Act"] + opened["Interrupt"] <= 6


async def test_a_kept_stream_that_the_server_ended_is_replaced_unseen(tmp_path, opened):
    """Past the limit on open calls, a stream of answers is heard for a moment only."""
    async with (
        running_server(tmp_path, limits=Limits(streams_per_peer=2)) as server,
        await connected(server.address) as connection,
    ):
        player = SeatClient(connection, await new_table(connection))
        async with following(player), following(SeatClient(connection, player.table_id)):
            await until(lambda: player.update.HasField("prompt"))
            while opened["Act"] < 2:
                await player.answer(Prompt(id=1), 1)
                await asyncio.sleep(0.1)
            assert player.update.prompt.id == 2
