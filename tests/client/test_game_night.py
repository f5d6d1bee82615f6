"""The library and our bots at a table that is paused, goes back, or has a seat change hands."""

import asyncio

import pytest

from battletable.v1.refusal_pb2 import REFUSAL_REASON_REPLACED
from battletable_bot.seat import play_seat
from battletable_client.errors import RefusedError
from battletable_client.table_client import SeatClient, Spectator
from tests.bot.test_host import CountingSearchPool, hosting
from tests.client.relay import relay_to
from tests.support.running_server import running_server
from tests.support.tables import connected, first_option, following, new_table, running, until

SHORT = {"battle_of": {"points_to_win": 2}}


@pytest.fixture
async def connection(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        yield connection


async def test_a_pause_ends_a_bots_thinking_and_it_starts_again_afterwards(connection):
    thinking, asked = set(), []

    async def decide(player):
        asked.append(player.update.prompt.id)
        thinking.add(player)
        try:
            await asyncio.sleep(3600 if len(asked) == 1 else 0)
        finally:
            thinking.remove(player)
        return 1

    table = await new_table(connection)
    bot = SeatClient(connection, table, seat=0, bot=True)
    person = SeatClient(connection, table, seat=1)
    async with following(person), running(play_seat(bot, decide)):
        await until(lambda: thinking and person.token)
        await person.pause()
        await until(lambda: not thinking)
        await person.resume()
        await until(lambda: len(asked) > 2)
    assert asked[:3] == [1, 1, 2]


async def test_a_seat_moves_to_another_device_with_its_history(connection):
    async with hosting(connection, CountingSearchPool()):
        old = SeatClient(connection, await new_table(connection, bots=["greedy"], rules=SHORT))
        async with asyncio.TaskGroup() as tasks:

            async def hand_over(player):
                if player.update.prompt.id < 3:
                    return 1
                new.append(SeatClient(connection, "", seat_code=(await player.offer_seat()).code))
                tasks.create_task(play_seat(new[0], first_option))
                return await asyncio.Future()

            new = []
            with pytest.raises(RefusedError) as lost:
                await play_seat(old, hand_over)
    assert lost.value.reason == REFUSAL_REASON_REPLACED
    assert new[0].update.HasField("result")
    assert new[0].history[: len(old.history)] == old.history[:]


async def test_a_latecomer_takes_a_bots_seat_and_its_host_plays_the_others_on(connection, caplog):
    async with hosting(connection, CountingSearchPool()):
        rules = {"red_cliffs": {"max_rounds": 1}}
        table = await new_table(connection, "red-cliffs", 3, bots=["greedy"] * 2, rules=rules)
        first = SeatClient(connection, table)
        async with following(first):
            await until(lambda: first.update.HasField("prompt"))
            code = (await first.offer_seat((first.seat + 1) % 3)).code
        late = SeatClient(connection, "", name="Late", seat_code=code)
        await asyncio.gather(play_seat(first, first_option), play_seat(late, first_option))
    assert late.update.HasField("result") and not caplog.records


async def test_a_move_that_is_taken_back_leaves_the_history(connection):
    table = await new_table(connection, "red-cliffs", bots=["greedy"], starting_seat=0)
    person, watcher = SeatClient(connection, table), Spectator(connection, table)
    async with following(person), following(watcher):
        await until(lambda: person.update.HasField("prompt"))
        before = person.history[:]
        await person.answer(person.update.prompt, 1)
        await until(lambda: len(person.history) > len(before))
        await person.take_back()
        await until(lambda: person.update.rewound and watcher.update.rewound)
    assert person.history[:] == before


async def test_a_first_join_whose_reply_is_lost_takes_one_seat(connection):
    table = await new_table(connection, "red-cliffs", 3)
    async with relay_to(connection.address.port) as relay, await connected(relay.address) as far:

        class Unlucky(SeatClient):
            def _take_in(self, reply):
                if news:
                    return super()._take_in(reply)
                relay.drop()
                return []

        player = Unlucky(far, table)
        async with following(player) as news:
            await until(lambda: player.table.seats)
    assert [bool(seat.name) for seat in player.table.seats] == [True, False, False]
