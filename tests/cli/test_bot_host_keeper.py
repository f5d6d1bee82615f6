"""The server's own bot host is replaced, whatever stops it."""

import asyncio
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.server.wire import connected, eventually, host_bots
from tests.support.commands import is_alive, served
from tests.support.tables import until


async def bot_host_of(server, wire):
    async def is_connected():
        return (await wire.status()).bot_hosts

    await eventually(is_connected)
    [host] = psutil.Process(server.process.pid).children()
    return host


@contextmanager
def without_descriptors(server):
    if sys.platform != "linux":
        pytest.skip("needs another process's limits")
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (3, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_NOFILE, usual)


async def test_a_hung_host_and_its_workers_are_replaced_and_play_the_game_on(tmp_path):
    with served(tmp_path) as server:
        async with connected(server.address) as wire:
            host = await bot_host_of(server, wire)
            table_id = (await wire.create("battle-of", bots=["greedy"])).table.id
            family = [host, *host.children()]
            for process in family:
                process.suspend()
            playing = asyncio.create_task((await wire.join(table_id)).play())
            await until(lambda: not any(map(is_alive, family)))
            await playing
    assert "The bot host has hung" in server.log.read_text()


async def test_a_start_that_fails_for_want_of_descriptors_is_tried_again(tmp_path):
    with served(tmp_path) as server:
        async with connected(server.address) as wire:
            host = await bot_host_of(server, wire)
            with without_descriptors(server):
                host.kill()
                await until(lambda: "did not start: Too many open files" in server.log.read_text())
            assert await bot_host_of(server, wire) != host


@pytest.mark.long
async def test_a_lent_host_that_never_plays_loses_its_seat_to_the_new_own_host(tmp_path):
    with served(tmp_path) as server:
        async with connected(server.address) as wire:
            host, lent = await bot_host_of(server, wire), host_bots(wire, key="")
            with without_descriptors(server):
                host.kill()
                await until(lambda: "bot host is gone" in server.log.read_text())
                person = await wire.join((await wire.create(bots=["greedy"])).table.id)
                await lent.next("offer")
            await person.play()
    log = server.log.read_text()
    assert "is late, and loses its seat" in log and "the table moves" not in log
