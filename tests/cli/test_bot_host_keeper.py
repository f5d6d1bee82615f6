"""The server's own bot host is replaced, whatever stops it."""

import asyncio
import sys

import psutil
import pytest

from tests.server.wire import connected, eventually
from tests.support.commands import is_alive, served
from tests.support.tables import until


async def bot_host_of(server, wire):
    async def is_connected():
        return (await wire.status()).bot_hosts

    await eventually(is_connected)
    [host] = psutil.Process(server.process.pid).children()
    return host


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


@pytest.mark.skipif(sys.platform != "linux", reason="needs another process's limits")
async def test_a_start_that_fails_for_want_of_descriptors_is_tried_again(tmp_path):
    with served(tmp_path) as server:
        async with connected(server.address) as wire:
            host, process = await bot_host_of(server, wire), psutil.Process(server.process.pid)
            usual = process.rlimit(psutil.RLIMIT_NOFILE)
            process.rlimit(psutil.RLIMIT_NOFILE, (3, usual[1]))
            host.kill()
            await until(lambda: "did not start: Too many open files" in server.log.read_text())
            process.rlimit(psutil.RLIMIT_NOFILE, usual)
            assert await bot_host_of(server, wire) != host
