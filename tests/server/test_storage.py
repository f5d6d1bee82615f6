"""A fault of the storage is told to all whom it concerns, and play goes on when it can."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from battletable.v1 import table_service_pb2 as tables
from battletable_server.config import Timing
from tests.server.wire import connected, eventually, play_out, refused, served
from tests.support import commands

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's files and limits")
QUICK = {"game": "battle-of", "rules": {"battle_of": {"points_to_win": 1}}}


async def is_healthy(wire):
    reply = await health_pb2_grpc.HealthStub(wire.channel).Check(health_pb2.HealthCheckRequest())
    return reply.status == reply.SERVING


async def next_fault(follower):
    while not (table := await follower.next("table")).storage_fault:
        pass
    return table.storage_fault


async def test_a_full_disk_on_a_bots_move_is_told_everywhere(tmp_path, serve):
    process = psutil.Process(serve.process.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    async with connected(serve.address) as wire:
        table_id = (await wire.create(**QUICK, bots=["random"])).table.id
        spectator = wire.watch(table_id)
        await spectator.next("table")
        # The bot's seat then has its first prompt, and nothing but its answer is left to write.
        bots = serve.descendants()
        for each in bots:
            each.suspend()
        person = await wire.join(table_id)
        await person.next("update")
        size = (tmp_path / "data/journal.sqlite3-wal").stat().st_size
        process.rlimit(psutil.RLIMIT_FSIZE, (size, room[1]))
        for each in bots:
            each.resume()

        fault = await next_fault(spectator)

        assert "disk may be full" in fault and (await person.next("chat")).text == fault
        assert not await is_healthy(wire)
        assert fault in (await asyncio.to_thread(commands.run, "status", serve.address)).stdout
        assert "Cannot write the journal" in serve.log.read_text()

        process.rlimit(psutil.RLIMIT_FSIZE, room)
        assert "again" in (await person.next("chat")).text
        assert await is_healthy(wire) and not (await wire.status()).storage_fault
        await (await wire.join(table_id, token=person.token)).play()


@pytest.mark.parametrize("deleted", ["", "journal.sqlite3", "journal.sqlite3-wal"])
async def test_deleted_files_are_written_anew_and_no_move_is_lost(tmp_path, caplog, deleted):
    folder = tmp_path / "data"
    async with served(folder) as wire:
        table_id, seats = await wire.seated_game(**QUICK)
        assert await wire.answer(seats[0].token, 1, 1) == "accepted"
        (folder / deleted).unlink() if deleted else shutil.rmtree(folder)
        assert await wire.answer(seats[0].token, 2, 1) == "accepted"
        assert "written anew" in caplog.text and await is_healthy(wire)
        shutil.copytree(folder, tmp_path / "as after a kill")

    async with served(tmp_path / "as after a kill") as wire:
        seats = [await wire.join(table_id, token=seat.token) for seat in seats]
        await play_out(seats)
        assert seats[0].updates[0].prompt.id == 3


async def test_a_folder_that_cannot_be_made_again_is_told_until_it_can(tmp_path):
    folder = tmp_path / "data"
    async with served(folder, timing=Timing(stall=1.5)) as wire:
        _, (seat, _) = await wire.seated_game(**QUICK)
        shutil.rmtree(folder)
        folder.touch()

        assert "deleted" in await next_fault(seat)
        assert await wire.answer(seat.token, 1, 1) == "STORAGE" and not await is_healthy(wire)

        folder.unlink()
        await eventually(lambda: is_healthy(wire))
        assert await wire.answer(seat.token, 1, 1) == "accepted"


async def test_a_paused_game_is_kept_for_its_weeks_and_one_persons_for_good(tmp_path):
    def age(weeks):
        with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database, database:
            database.execute("UPDATE tables SET shelved_time = shelved_time - ?", [weeks * 604800])

    async with served(tmp_path) as wire:
        shared_id, (seat, _) = await wire.seated_game()
        await wire.tables.Pause(tables.PauseRequest(token=seat.token))
        own = await wire.join(own_id := (await wire.create(bots=["easy"])).table.id)
    async with served(tmp_path, timing=Timing(unattended_playing=0)) as wire:

        async def all_are_on_disk():
            return not (await wire.status()).playing_tables

        await eventually(all_are_on_disk)

    age(7)
    async with served(tmp_path) as wire:
        assert (await wire.table(shared_id)).paused_by == "Player 1"
    age(2)
    async with served(tmp_path) as wire:
        await refused(wire.table(shared_id), "UNKNOWN_TABLE")
        await wire.join(own_id, token=own.token)
