"""A fault costs only those whom it concerns."""

import asyncio
import copy
import sqlite3
import sys
import time
from contextlib import closing

import grpc
import psutil
import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_games.registry import GAMES
from battletable_server.limits import Limits
from battletable_server.lobby import Lobby
from battletable_server.players.peers import Peer
from battletable_server.stalls import StallClock
from battletable_server.table.driver import GivenAnswer
from tests.server.wire import connected, eventually, play_out, refused, served


async def owing(seats):
    """A seat that owes a decision, and its prompt."""
    updates = [await seat.next("update") for seat in seats]
    return next((s, u.prompt) for s, u in zip(seats, updates, strict=True) if u.prompt.id)


@pytest.mark.skipif(sys.platform != "linux", reason="needs another process's limit on file size")
async def test_a_full_disk_refuses_moves_and_the_game_goes_on_when_there_is_room(tmp_path, serve):
    process = psutil.Process(serve.process.pid)
    async with connected(serve.address) as wire:
        table_id, seats = await wire.seated_game("battle-of")
        seat, prompt = await owing(seats)
        waiting = (await wire.create()).table
        room = process.rlimit(psutil.RLIMIT_FSIZE)
        # Leaves the log room to grow, but not the journal.
        size = (tmp_path / "data/journal.sqlite3-wal").stat().st_size
        process.rlimit(psutil.RLIMIT_FSIZE, (size, room[1]))

        assert await wire.answer(seat.token, prompt.id, 1) == "STORAGE"
        await refused(wire.create(), "STORAGE", "disk may be full")
        await refused(wire.join(waiting.id), "STORAGE")
        await refused(wire.tables.Say(tables.SayRequest(token=seat.token, text="?")), "STORAGE")
        assert (await wire.table(waiting.id)).seats == waiting.seats
        assert (await wire.status()).waiting_tables == 1
        again = await wire.join(table_id, token=seat.token)
        assert (await again.next("update")).revision == seat.updates[0].revision

        process.rlimit(psutil.RLIMIT_FSIZE, room)
        assert await wire.answer(seat.token, prompt.id, 2) == "accepted"
        await play_out([await wire.join(table_id, token=each.token) for each in seats])
        assert await wire.record(table_id)
    log = serve.log.read_text()
    assert log.count("Cannot write the journal") == 1 and "can be written again" in log


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_server_that_was_stopped_charges_its_lost_time_to_nobody(serve):
    process = psutil.Process(serve.process.pid)
    async with connected(serve.address) as wire:
        table_id, seats = await wire.seated_game(timers={"decision": {"seconds": 4}})
        seat, prompt = await owing(seats)
        await wire.tables.Reclaim(tables.ReclaimRequest(token=seat.token))
        process.suspend()
        await asyncio.sleep(4.5)
        process.resume()

        table = await wire.table(table_id)

        assert not (table.paused or any(each.covered for each in table.seats))
        again = (await seat.next("update")).prompt
        assert again.id == prompt.id and again.time_left.ToMilliseconds() == 4000


async def test_a_machines_sleep_counts_as_a_stall(monkeypatch):
    clock, later = StallClock(100), time.time() + 200
    clock.now()
    monkeypatch.setattr(time, "time", lambda: later)
    clock.now()
    clock.now()
    assert clock.stalls == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET move = 'deploy 9 ZZ' WHERE table_number = 1 AND number = 2",
        "UPDATE steps SET seat = 1 - seat WHERE table_number = 1 AND number = 2",
        "UPDATE steps SET seat = 'x' WHERE table_number = 1 AND number = 2",
        "UPDATE steps SET draws = 'deal AS' WHERE table_number = 1 AND number = 1",
        "DELETE FROM steps WHERE table_number = 1 AND number = 1",
        "UPDATE tables SET settings = '{\"game\": ' WHERE number = 1",
        "UPDATE tables SET settings = replace(settings, 'battle-of', 'go') WHERE number = 1",
        "UPDATE tables SET roster = '[]' WHERE number = 1",
        "UPDATE tables SET roster = CAST(x'ff' AS TEXT) WHERE number = 1",
    ],
)
async def test_a_damaged_game_is_set_aside_and_named_and_the_others_load(tmp_path, caplog, damage):
    async with served(tmp_path) as wire:
        damaged_id, damaged = await wire.seated_game("battle-of")
        assert await wire.answer(damaged[0].token, 1, 1) == "accepted"
        sound_id, sound = await wire.seated_game("battle-of")
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database, database:
        assert database.execute(damage).rowcount == 1

    async with served(tmp_path) as wire:
        assert f"Table {damaged_id} is damaged, and is set aside" in caplog.text
        await refused(wire.join(damaged_id, token=damaged[0].token), "TABLE_CLOSED", "set aside")
        listed = await wire.lobby.ListTables(lobby.ListTablesRequest())
        assert [table.id for table in listed.tables] == [sound_id]
        await wire.join(sound_id, token=sound[0].token)
        assert await wire.answer(sound[0].token, 1, 1) == "accepted"


async def test_an_exception_in_one_table_stops_no_other_and_its_text_stays_here(tmp_path, caplog):
    def explode(move):
        raise RuntimeError("a secret hand")

    broken = copy.copy(GAMES["battle-of"])
    broken.format_move = explode
    async with served(tmp_path, games={**GAMES, "battle-of": broken}) as wire:
        table_id, (mover, bystander) = await wire.seated_game("battle-of")
        _, others = await wire.seated_game()
        request = tables.ActRequest(token=mover.token, prompt_id=1, option_id=1)

        reply = await wire.tables.Act(iter([request])).read()

        assert "has a bug" in reply.refusal.message and "secret" not in str(reply)
        await refused(bystander.call, "TABLE_CLOSED", "set aside")
        assert f"Table {table_id} is set aside" in caplog.text and "explode" in caplog.text
        await play_out(others)

    async with served(tmp_path) as wire:
        assert await wire.answer(mover.token, 1, 1) == "accepted"


async def test_an_exception_in_a_handler_is_a_plain_internal(wire, monkeypatch, caplog):
    monkeypatch.setattr(Lobby, "listing", lambda self: {}["a secret"])
    error = await refused(wire.lobby.ListTables(lobby.ListTablesRequest()), "INTERNAL")
    assert error.code() == grpc.StatusCode.INTERNAL and "secret" not in error.details()
    assert "a secret" in caplog.text


async def test_a_client_that_stops_reading_loses_only_its_own_stream_and_can_resume(tmp_path):
    limits = Limits(backlog_bytes=20_000, chat_lines_per_minute=10**6, calls_per_minute=10**6)
    async with (
        served(tmp_path, limits=limits) as wire,
        connected(wire.server.address, ("grpc.http2.bdp_probe", 0)) as stalled,
    ):
        table_id = (await wire.create(timers={"away": {"seconds": 3600}})).table.id
        talker, sleeper = await wire.join(table_id), await stalled.join(table_id)

        while not (await wire.table(table_id)).seats[1].away:
            await wire.tables.Say(tables.SayRequest(token=talker.token, text="字" * 500))
            await talker.next("chat")

        assert (await stalled.status()).playing_tables == 1
        await refused(sleeper.call, "TOO_SLOW", "backlog_bytes=20000")
        await play_out([await wire.join(table_id, token=each.token) for each in (talker, sleeper)])


async def test_a_caller_that_gives_up_cannot_part_a_commit_from_its_broadcast(wire):
    _, (mover, _) = await wire.seated_game("battle-of")
    await mover.next("update")
    task = wire.server.lobby.find_by_token(mover.token, Peer("", Limits(), 0))

    task.ask(lambda table, now: table.answer(GivenAnswer(mover.token, 1, 1, False), now)).cancel()

    assert (await mover.next("update")).prompt.id == 2


async def test_a_join_that_is_cancelled_early_leaves_no_seat_present(wire):
    table_id = (await wire.create(seats=7)).table.id

    async def taken():
        return [seat for seat in (await wire.table(table_id)).seats if seat.name]

    async def all_are_away():
        return all(seat.away for seat in await taken())

    # Ever later, from before the server has the call until some have got as far as a seat.
    delay = 0
    while len(await taken()) < 3:
        call = wire.tables.Join(tables.JoinRequest(table_id=table_id))
        await asyncio.sleep(delay)
        call.cancel()
        delay += 0.0002

    await eventually(all_are_away)
