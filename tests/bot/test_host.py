import asyncio
from contextlib import AsyncExitStack
from copy import deepcopy
from types import SimpleNamespace

import psutil
import pytest

from battletable.v1.lobby_service_pb2 import GetStatusRequest
from battletable.v1.table_pb2 import OCCUPANT_BOT
from battletable_bot import search_pool as module
from battletable_bot.host import host_bots
from battletable_bot.search_pool import SearchPool
from battletable_client.table_client import SeatClient, Spectator
from tests.support.running_server import running_server
from tests.support.tables import connected, following, new_table, running, table_now, until


class CountingSearchPool(SearchPool):
    def __init__(self):
        super().__init__(workers=1)
        self.levels = []

    async def decide(self, level, player):
        option_id = await super().decide(level, player)
        self.levels.append(level)
        return option_id


@pytest.fixture
async def search_pool():
    async with CountingSearchPool() as search_pool:
        yield search_pool


def hosting(connection, search_pool, key="test-key"):
    return running(host_bots(connection, search_pool, name="test host", capacity=20, key=key))


async def watched_to_the_end(connection, table):
    watcher = Spectator(connection, table)
    async for _ in watcher.follow():
        pass
    return watcher.update


@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
async def test_a_host_plays_searching_and_baseline_seats_to_the_end(tmp_path, search_pool, game):
    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        hosting(connection, search_pool),
    ):
        table = await new_table(connection, game, bots=["easy", "greedy"])
        assert (await watched_to_the_end(connection, table)).HasField("result")
    assert min(search_pool.levels.count("easy"), search_pool.levels.count("greedy")) > 10


async def test_a_host_takes_its_seats_again_after_the_server_restarts(tmp_path, search_pool):
    async with AsyncExitStack() as host:
        async with running_server(tmp_path) as server:
            port = server.port
            connection = await host.enter_async_context(await connected(server.address))
            await host.enter_async_context(hosting(connection, search_pool))
            table = await new_table(connection, "red-cliffs", 4, bots=["random"] * 4)
            await until(lambda: len(search_pool.levels) > 5)
        before = len(search_pool.levels)
        async with running_server(tmp_path, port=port):
            await until(lambda: len(search_pool.levels) > before + 20)
            status = await connection.call(connection.lobby.GetStatus, GetStatusRequest())
            assert [(each.own, each.seats) for each in status.bot_hosts] == [(True, 4)]
            assert (await table_now(connection, table)).id == table


async def test_an_outside_host_is_named_on_the_seats_that_it_plays(tmp_path, search_pool):
    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        hosting(connection, search_pool, key=""),
    ):
        person = SeatClient(connection, await new_table(connection, bots=["greedy"]))
        async with following(person):
            await until(lambda: search_pool.levels and person.table.seats[1].bot_host)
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


async def test_a_bot_whose_worker_is_busy_answers_without_it(deploying, search_pool):
    deploying.update.prompt.free_time.FromMilliseconds(200)
    async with search_pool.workers.reserve():
        option_id = await search_pool.decide("hard", deploying)
    assert option_id in [option.id for option in deploying.update.prompt.options]


async def test_a_killed_worker_costs_one_search_and_is_replaced(deploying, search_pool, caplog):
    await search_pool.decide("easy", deploying)
    for worker in search_pool.workers.processes:
        worker.kill()
    for _ in range(3):
        assert await search_pool.decide("easy", deploying) > 0
    assert caplog.text.count("A worker process ended") == 1


async def test_a_stopped_worker_costs_one_search_and_is_replaced(deploying, search_pool, caplog):
    await search_pool.decide("easy", deploying)
    [stopped] = search_pool.workers.processes
    psutil.Process(stopped.pid).suspend()
    for _ in range(3):
        assert await search_pool.decide("easy", deploying) > 0
    assert caplog.text.count("took too long") == 1 and not psutil.pid_exists(stopped.pid)


async def test_a_bot_that_fails_starts_again(tmp_path, caplog):
    class FailsAtFirst(CountingSearchPool):
        async def decide(self, level, player):
            if not caplog.records:
                raise KeyError("a hand")
            return await super().decide(level, player)

    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        hosting(connection, FailsAtFirst()),
    ):
        await watched_to_the_end(connection, await new_table(connection, bots=["greedy"] * 2))
    assert set(caplog.messages) == {"A greedy bot failed (KeyError), and starts again."}


def among_bots(player):
    update = deepcopy(player.update)
    for seat in update.table.seats:
        seat.occupant = OCCUPANT_BOT
    return SimpleNamespace(update=update, whole_update=lambda: update)


async def test_a_table_with_people_goes_before_tables_of_bots(deploying, search_pool):
    order = []

    async def decide(player):
        await search_pool.decide("easy", player)
        order.append(player)

    async with asyncio.TaskGroup() as tasks, search_pool.workers.reserve():
        for player in (*(among_bots(deploying) for _ in range(3)), deploying):
            tasks.create_task(decide(player))
        await until(lambda: search_pool.workers.waiting == 4)
    assert order[0] is deploying


async def test_while_people_play_tables_of_bots_leave_them_a_worker(deploying):
    search_pool = SearchPool(workers=2)
    async with search_pool.workers:
        await search_pool.decide("easy", deploying)
        await asyncio.gather(*(search_pool.decide("easy", among_bots(deploying)) for _ in range(4)))
        assert len(search_pool.workers.processes) == 1


@pytest.mark.parametrize(("table_before", "workers"), [(None, 2), ("another", 1)])
async def test_hard_uses_all_idle_workers_but_one_unless_they_serve_other_tables(
    deploying, table_before, workers
):
    search_pool = SearchPool(workers=3)
    async with search_pool.workers:
        if table_before:
            other = among_bots(deploying)
            other.update.table.id = table_before
            await search_pool.decide("easy", other)
        option_id = await search_pool.decide("hard", deploying)
        assert option_id in [option.id for option in deploying.update.prompt.options]
        assert len(search_pool.workers.processes) == workers


@pytest.mark.parametrize(("game", "seconds"), [("battle-of", 0.4), ("red-cliffs", 1.0)])
async def test_hard_has_less_time_where_a_turn_has_many_decisions(
    deploying, search_pool, monkeypatch, game, seconds
):
    allowed = []

    async def run(_worker, _search, *arguments):
        allowed.append(arguments[-1])

    monkeypatch.setattr(module.Worker, "run", run)
    deploying.update.table.game = game
    deploying.update.prompt.ClearField("free_time")
    await search_pool.decide("hard", deploying)
    assert allowed == [seconds]


async def test_the_decision_that_is_due_first_gets_the_next_worker(deploying, search_pool):
    order = []

    async def decide_within(seconds):
        update = deepcopy(deploying.update)
        update.prompt.time_left.FromSeconds(seconds)
        await search_pool.decide(
            "easy", SimpleNamespace(update=update, whole_update=lambda: update)
        )
        order.append(seconds)

    async with asyncio.TaskGroup() as tasks, search_pool.workers.reserve():
        for seconds in (900, 300, 600):
            tasks.create_task(decide_within(seconds))
        await until(lambda: search_pool.workers.waiting == 3)
    assert order == [300, 600, 900]


async def test_a_forced_move_takes_no_search(deploying, search_pool, monkeypatch):
    del deploying.update.prompt.options[1:]
    monkeypatch.delattr(module, "_choose_in_worker")
    assert await search_pool.decide("hard", deploying) == deploying.update.prompt.options[0].id
