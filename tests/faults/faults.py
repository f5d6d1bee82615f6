"""The faults. Each does its harm for a while, and then undoes what a person would."""

import asyncio
import shutil
import socket
import sqlite3
from contextlib import ExitStack, aclosing, closing, contextmanager, suppress

import grpc
import psutil

from battletable.v1 import lobby_service_pb2 as lobby
from battletable_client.connection import new_request_id
from battletable_client.retrying import retried
from battletable_client.table_client import SeatClient
from tests.faults.people import DECISION_SECONDS
from tests.faults.server import CONNECTIONS, children, family
from tests.server.wire import connected, host_bots, table_request
from tests.support.commands import is_alive
from tests.support.tables import until

_LENT = "Idle host"


async def kill(night):
    await night.server.kill()
    await night.server.start()


async def damaged_game(night):
    table = await night.create(table_request())
    await night.server.kill()
    with closing(sqlite3.connect(night.server.journal)) as database, database:
        database.execute("UPDATE tables SET roster = '[' WHERE id = ?", (table.table.id,))
    await night.server.start()


async def stall(night):
    """The longest also outlasts the clients' patience with a silent stream."""
    stopped = family(night.server.process)[: night.rng.choice((1, None))]
    stopped = [each for each in stopped if _is_running(each)]
    for process in stopped:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    await asyncio.sleep(night.rng.choice((2, 6, DECISION_SECONDS + 1)))
    for process in stopped:
        with suppress(psutil.NoSuchProcess):
            process.resume()


async def deleted_folder(night):
    """No kill may follow until the journal is back, since nothing could survive that."""
    shutil.rmtree(night.server.data_dir, ignore_errors=True)
    await until(night.server.journal.exists)


async def full_disk(night):
    with _limited(night.server.process, psutil.RLIMIT_FSIZE, 0):
        await asyncio.sleep(night.rng.choices((0.2, 1.5, DECISION_SECONDS + 1), (20, 9, 1))[0])


async def blocked_log(night):
    night.server.block_log()
    await asyncio.sleep(night.rng.random() * 4)
    night.server.read_log()


async def greedy_neighbour(night):
    """Its refused calls also fill the log."""
    async with connected(night.server.address) as wire:
        refusals, request = 0, lobby.GetServerRequest()
        while refusals < 20:
            calls = (wire.lobby.GetServer(request, wait_for_ready=True) for _ in range(25))
            replies = await asyncio.gather(*calls, return_exceptions=True)
            refusals += sum(isinstance(reply, Exception) for reply in replies)


async def idle_connections(night):
    with ExitStack() as sockets:
        for _ in range(CONNECTIONS + 10):
            idle = sockets.enter_context(socket.socket())
            idle.setblocking(False)
            idle.connect_ex(("127.0.0.1", night.server.port))
        await asyncio.sleep(night.rng.random())


async def lost_replies(night):
    """A table is made and a seat is taken, and after other faults both requests come again."""

    async def sit():
        player.token = ""
        async with aclosing(player.follow()) as stream:
            await anext(news async for news in stream if player.token)
        return player.seat

    request = table_request(seats=3, request_id=new_request_id())
    table_id = (await night.create(request)).table.id
    player = SeatClient(night.connection, table_id)
    seat = await retried(sit, None)
    await asyncio.sleep(night.rng.random() * 2)
    again = await night.create(request)
    assert (again.table.id, await retried(sit, None)) == (table_id, seat)
    await night.close(again)


async def tables_of_bots(night):
    tables = [await night.create(table_request(bots=["hard"] * 2)) for _ in range(3)]
    for table in tables:
        await night.close(table)


async def killed_host(night):
    await _harm(night, psutil.Process.kill, worker=False)


async def hung_host(night):
    host = await _harm(night, night.server.suspend, worker=False)
    while is_alive(host):  # noqa: ASYNC110
        await asyncio.sleep(1)


async def killed_worker(night):
    await _harm(night, psutil.Process.kill, worker=True)


async def hung_worker(night):
    await _harm(night, night.server.suspend, worker=True)


async def no_descriptors(night):
    await killed_host(night)
    with _limited(night.server.process, psutil.RLIMIT_NOFILE, 3):
        await asyncio.sleep(2)


async def idle_lent_host(night):
    """It gets the seats of the server's own host, and keeps them until they are taken back."""
    async with connected(night.server.address) as wire:
        with suppress(grpc.aio.AioRpcError, TimeoutError):
            offers = host_bots(wire, key="", name=_LENT, wait_for_ready=True)
            await killed_host(night)
            async with asyncio.timeout(40):
                while await offers.call.read():
                    pass


#: How often each comes, in a hundred. Those that start new processes are costly, and so rarer.
SHARES = {
    kill: 5,
    damaged_game: 1,
    stall: 4,
    deleted_folder: 12,
    full_disk: 14,
    blocked_log: 12,
    greedy_neighbour: 12,
    idle_connections: 12,
    lost_replies: 14,
    tables_of_bots: 5,
    killed_host: 1,
    hung_host: 2,
    killed_worker: 2,
    hung_worker: 2,
    no_descriptors: 1,
    idle_lent_host: 1,
}
#: No other fault begins during one of these, though those that have begun go on.
ALONE = (kill, damaged_game, stall, deleted_folder)


@contextmanager
def _limited(process, resource, most):
    usual = psutil.Process().rlimit(resource)
    with suppress(psutil.NoSuchProcess):
        process.rlimit(resource, (most, usual[1]))
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.rlimit(resource, usual)


def _is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
    return False


async def _harm(night, harm, *, worker):
    """Waits for a bot host that is at work, and returns the process that was harmed."""
    while True:
        status = await night.call(night.connection.lobby.GetStatus, lobby.GetStatusRequest())
        await asyncio.sleep(1 + 2 * night.rng.random())
        if all(host.name == _LENT for host in status.bot_hosts):
            continue
        for host in filter(_is_running, children(night.server.process)):
            with suppress(psutil.NoSuchProcess):
                for searcher in filter(_is_running, children(host)):
                    harm(victim := searcher if worker else host)
                    return victim
