"""Faults of every kind, on top of each other, while people play both games on a real server.

No acknowledged move is lost, nobody is covered or has a move made for them, and every game ends.
"""

import asyncio
import random
import sys
from collections import Counter

import pytest

if sys.platform != "linux":
    pytest.skip("needs to set another process's limits", allow_module_level=True)

from battletable.v1.lobby_service_pb2 import CloseTableRequest, GetStatusRequest
from battletable_client.connection import new_request_id
from battletable_client.errors import RefusedError
from battletable_client.retrying import retried
from tests.faults import faults
from tests.faults.people import play_games
from tests.faults.server import BreakableServer
from tests.support.tables import connected

TABLES = (("red-cliffs", 4, ["greedy"]), ("red-cliffs", 3, ["easy"]), ("battle-of", 2, []))


class Night:
    def __init__(self, server, connection, seed):
        self.server, self.connection, self.rng = server, connection, random.Random(seed)
        self.over, self.counts = False, Counter()

    async def create(self, request):
        request.request_id = request.request_id or new_request_id()
        return await retried(lambda: self.connection.create_table(request), None)

    async def call(self, method, request):
        return await retried(lambda: self.connection.call(method, request), None)

    async def close(self, created):
        request = CloseTableRequest(token=created.host_token)
        try:
            await self.call(self.connection.lobby.CloseTable, request)
        except RefusedError:
            # Its game has ended, or a reply was lost. The last check finds a table that is left.
            self.counts["refused closings"] += 1

    async def suffer(self, sequence):
        """Faults overlap, but not two of one kind, so that slow ones cannot pile up at the end."""
        latest = {}
        async with asyncio.TaskGroup() as tasks:
            for fault in sequence:
                await asyncio.gather(asyncio.sleep(self.rng.random()), *latest.get(fault, ()))
                latest[fault] = [tasks.create_task(self._suffer(fault))]
                if fault in faults.ALONE:
                    await latest[fault][0]
        self.over = True

    async def _suffer(self, fault):
        self.server.log.write(f"-- {fault.__name__}\n".encode())
        await fault(self)
        self.counts[fault.__name__] += 1


async def play_through(sequence, seed, folder):
    async with (
        BreakableServer(folder / "data") as server,
        await connected(server.address) as connection,
    ):
        night = Night(server, connection, seed)
        async with asyncio.TaskGroup() as tasks:
            for table in TABLES:
                tasks.create_task(play_games(night, *table))
            tasks.create_task(night.suffer(sequence))
        status = await night.call(connection.lobby.GetStatus, GetStatusRequest())
    print(dict(night.counts))
    assert (status.playing_tables, status.waiting_tables, status.storage_fault) == (0, 0, "")
    assert b"Traceback" not in server.log_path.read_bytes()


async def test_a_few_faults(tmp_path):
    few = [faults.blocked_log, faults.greedy_neighbour, faults.full_disk, faults.deleted_folder]
    few += [faults.hung_worker, faults.idle_connections, faults.lost_replies, faults.kill]
    await play_through(few, 0, tmp_path)


@pytest.mark.long
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("seed", range(5))
async def test_a_thousand_faults_in_five_parts(tmp_path, seed, scaled):
    sequence = list(Counter(faults.SHARES).elements()) * 2
    random.Random(seed).shuffle(sequence)
    await play_through(sequence[: scaled(len(sequence))], seed, tmp_path)
