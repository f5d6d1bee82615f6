import asyncio
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import pytest

from battletable.v1.lobby_service_pb2 import GetStatusRequest
from battletable_bot import thinking
from battletable_bot.host import host_bots
from battletable_bot.thinking import Thinkers
from battletable_client.table_client import SeatClient, Spectator
from tests.support.running_server import running_server
from tests.support.tables import connected, following, new_table, running, table_now, until


class CountingThinkers(Thinkers):
    def __init__(self):
        super().__init__(workers=1)
        self.levels = []

    async def decide(self, level, player):
        option_id = await super().decide(level, player)
        self.levels.append(level)
        return option_id


@pytest.fixture
def thinkers():
    with closing(CountingThinkers()) as thinkers:
        yield thinkers


def hosting(connection, thinkers, key="test-key"):
    return running(host_bots(connection, thinkers, name="test host", capacity=20, key=key))


async def watched_to_the_end(connection, table):
    watcher = Spectator(connection, table)
    async for _ in watcher.follow():
        pass
    return watcher.update


@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
async def test_a_host_plays_searching_and_baseline_seats_to_the_end(tmp_path, thinkers, game):
    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        hosting(connection, thinkers),
    ):
        table = await new_table(connection, game, bots=["easy", "greedy"])
        assert (await watched_to_the_end(connection, table)).HasField("result")
    assert min(thinkers.levels.count("easy"), thinkers.levels.count("greedy")) > 10


async def test_a_host_takes_its_seats_again_after_the_server_restarts(tmp_path, thinkers):
    async with AsyncExitStack() as host:
        async with running_server(tmp_path) as server:
            port = server.port
            connection = await host.enter_async_context(await connected(server.address))
            await host.enter_async_context(hosting(connection, thinkers))
            table = await new_table(connection, "red-cliffs", 4, bots=["random"] * 4)
            await until(lambda: len(thinkers.levels) > 5)
        before = len(thinkers.levels)
        async with running_server(tmp_path, port=port):
            await until(lambda: len(thinkers.levels) > before + 20)
            status = await connection.call(connection.lobby.GetStatus, GetStatusRequest())
            assert [(each.own, each.seats) for each in status.bot_hosts] == [(True, 4)]
            assert (await table_now(connection, table)).id == table


async def test_an_outside_host_is_named_on_the_seats_that_it_plays(tmp_path, thinkers):
    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        hosting(connection, thinkers, key=""),
    ):
        person = SeatClient(connection, await new_table(connection, bots=["greedy"]))
        async with following(person):
            await until(lambda: thinkers.levels and person.table.seats[1].bot_host)
        assert person.table.seats[1].bot_host == "test host"


@pytest.fixture
async def deploying(tmp_path):
    """A seat's whole update, with a prompt of several options."""
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection)
        player = SeatClient(connection, table)
        async with following(player), following(SeatClient(connection, table)):
            await until(lambda: player.update.HasField("prompt"))
    update = player.whole_update()
    update.prompt.ClearField("time_left")
    return SimpleNamespace(update=update, whole_update=lambda: update)


async def test_a_bot_whose_worker_is_busy_answers_without_it(deploying, thinkers):
    deploying.update.prompt.free_time.FromMilliseconds(200)
    async with thinkers._free_worker(due=0):
        option_id = await thinkers.decide("hard", deploying)
    assert option_id in [option.id for option in deploying.update.prompt.options]


async def test_a_killed_worker_costs_one_search_and_is_replaced(deploying, thinkers, caplog):
    await thinkers.decide("easy", deploying)
    for worker in thinkers._pool._processes.values():
        worker.kill()
    for _ in range(3):
        assert await thinkers.decide("easy", deploying) > 0
    assert caplog.text.count("A search worker ended") == 1


async def test_the_decision_that_is_due_first_gets_the_next_worker(thinkers):
    order = []

    async def wait_for_worker(due):
        async with thinkers._free_worker(due):
            order.append(due)

    async with thinkers._free_worker(due=0):
        waiting = [asyncio.create_task(wait_for_worker(due)) for due in (9, 1, 5, 3)]
        await asyncio.sleep(0)
        waiting.pop().cancel()
    await asyncio.gather(*waiting)
    assert order == [1, 5, 9]


async def test_a_forced_move_takes_no_search(deploying, thinkers, monkeypatch):
    del deploying.update.prompt.options[1:]
    monkeypatch.delattr(thinking, "_think")
    assert await thinkers.decide("hard", deploying) == deploying.update.prompt.options[0].id
