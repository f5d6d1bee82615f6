"""Past each limit comes a refusal that names it."""

import asyncio
import sys

import grpc
import psutil
import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.errors import StartError
from battletable_server.limits import Allowance, Limits
from battletable_server.players.peers import Peer, Peers
from battletable_server.transports.grpc.transport import address_of
from tests.server.wire import (
    Follower,
    connected,
    eventually,
    failure,
    host_bots,
    play_out,
    random_bots,
    reason_of,
    refused,
    served,
    table_request,
)
from tests.support import commands


def repeated(once):
    """A way to use up a limit: `once(wire, table_id, token)`, again and again."""

    async def use_up(wire):
        table_id = (await wire.create(seats=7)).table.id
        seat, kept = await wire.join(table_id), []
        for _ in range(20_000):
            kept.append(await once(wire, table_id, seat.token))

    return use_up


async def opened(follower, kind):
    await follower.next(kind)
    return follower


async def open_streams(wire, *_):
    calls = [wire.lobby.WatchTables(lobby.WatchTablesRequest()) for _ in range(100)]
    return [await opened(Follower(wire, call), "list") for call in calls]


def say(wire, token, text):
    return wire.tables.Say(tables.SayRequest(token=token, text=text))


def ask_for_a_seat(wire, table_id, _):
    return opened(wire.knock(table_id=table_id, seat=0, ask_for_seat=True), "heartbeat")


async def play_for_ever(wire):
    """An answer that is on its way as the table is cleared finds it gone."""
    _, seats = await wire.seated_game()
    await play_out(seats, may_refuse=("STALE_PROMPT", "TABLE_CLOSED", "BAD_TOKEN"))


WAYS_PAST = {
    "message_bytes": lambda wire: wire.create(title="x" * 70_000),
    "name_length": repeated(lambda wire, table, _: wire.join(table, name="x" * 33)),
    "title_length": lambda wire: wire.create(title="x" * 81),
    "chat_length": repeated(lambda wire, _, token: say(wire, token, "x" * 501)),
    "chat_lines_per_minute": repeated(lambda wire, _, token: say(wire, token, "hi")),
    "calls_per_minute": repeated(lambda wire, *_: wire.status()),
    "records_per_minute": repeated(
        lambda wire, *_: wire.lobby.ListRecords(lobby.ListRecordsRequest())
    ),
    "streams": repeated(open_streams),
    "streams_per_peer": repeated(open_streams),
    "tables": repeated(lambda wire, *_: wire.create()),
    "tables_per_peer": repeated(lambda wire, *_: wire.create()),
    "bot_seats": repeated(lambda wire, *_: wire.create(seats=7, bots=["hard"] * 6)),
    "bot_seats_per_peer": repeated(lambda wire, *_: wire.create(seats=7, bots=["hard"] * 6)),
    "bot_hosts": repeated(lambda wire, *_: opened(host_bots(wire, key=""), "heartbeat")),
    "spectators_per_table": repeated(lambda wire, table, _: opened(wire.watch(table), "table")),
    "named_levels_per_host": lambda wire: host_bots(wire, "", named=map(str, range(13))).call,
    "seat_requests_per_table": repeated(ask_for_a_seat),
    "steps_per_game": play_for_ever,
}


def test_every_limit_is_tried():
    elsewhere = {"wrong_passwords_per_minute", "backlog_bytes", "connections", "idle_seconds"}
    elsewhere |= {"wrong_codes_per_minute", "paused_weeks"}
    elsewhere |= {"searches_per_minute", "coach_calls_per_peer"}
    assert WAYS_PAST.keys() | elsewhere == Limits().as_dict().keys()


@pytest.mark.parametrize("name", WAYS_PAST)
async def test_past_a_limit_comes_a_refusal_that_names_it(tmp_path, name):
    limits = Limits() if name.endswith(("length", "bytes")) else Limits().changed(f"{name}=12")
    async with served(tmp_path, limits=limits) as wire:
        error = await failure(WAYS_PAST[name](wire))
    assert f"({name})" in error.details() or f"(limit {name}=" in error.details()
    usual = "BAD_ARGUMENT" if name.endswith("length") else "LIMIT"
    assert reason_of(error) == ("TABLE_CLOSED" if name == "steps_per_game" else usual)


@pytest.mark.skipif(sys.platform != "linux", reason="needs another process's limits")
@pytest.mark.parametrize(
    "lifted", [False, pytest.param(True, marks=pytest.mark.long)], ids=["one peer", "all peers"]
)
async def test_the_default_limits_hold_under_a_cap_on_memory_and_time(tmp_path, lifted):
    """The server is killed if it takes 300 MB more, or two minutes of CPU."""
    whole_server = ["tables", "bot_seats", "streams"]
    per_peer = [f"{name}_per_peer" for name in whole_server]
    if lifted:
        names = ["streams", "bot_seats", "tables"]
        flags = [f"--limit={name}=1000000" for name in (*per_peer, "calls_per_minute")]
    else:
        later = {*whole_server, "tables_per_peer", "calls_per_minute", "steps_per_game"}
        names = [*(name for name in WAYS_PAST if name not in later), "tables_per_peer"]
        flags = []
    with commands.served(tmp_path, *flags) as server:
        process = psutil.Process(server.process.pid)
        cap = process.memory_info().data + 300_000_000
        process.rlimit(psutil.RLIMIT_DATA, (cap, cap))
        process.rlimit(psutil.RLIMIT_CPU, (120, 120))
        async with connected(server.address) as player:
            _, seats = await player.seated_game()
            for name in names:
                async with connected(server.address) as wire:
                    assert name in (await failure(WAYS_PAST[name](wire), 500)).details()
                await eventually(lambda: is_served(player))
            async with connected(server.address) as wire:
                huge = await failure(wire.create(title="x" * 50_000_000))
                assert huge.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
            await play_out(seats)


async def is_served(wire):
    try:
        return bool(await asyncio.gather(*(wire.status() for _ in range(5))))
    except grpc.aio.AioRpcError:
        return False


async def test_guessing_seat_codes_is_stopped(wire):
    _, (seat, _) = await wire.seated_game()
    code = (await wire.lobby.OfferSeat(lobby.OfferSeatRequest(token=seat.token))).code
    for _ in range(Limits().wrong_codes_per_minute):
        await refused(wire.join("", seat_code="AAA-AAA"), "BAD_TOKEN", "wrong")
    await refused(wire.join("", seat_code=code), "LIMIT", "wrong_codes_per_minute")


async def test_guessing_passwords_is_stopped_but_cannot_shut_out_the_own_bot_host(tmp_path):
    def games(wire, password):
        metadata = (("authorization", f"Bearer {password}"),)
        return wire.lobby.ListGames(lobby.ListGamesRequest(), metadata=metadata)

    limits = Limits(wrong_passwords_per_minute=1)
    async with served(tmp_path, password="right", limits=limits) as wire:
        await refused(games(wire, "wrong"), "BAD_PASSWORD")
        await refused(games(wire, "right"), "LIMIT", "wrong_passwords_per_minute=1")
        metadata = (("authorization", "Bearer right"),)
        await refused(host_bots(wire, key="", metadata=metadata).call, "LIMIT")
        async with connected(wire.server.address) as own:
            host = await opened(host_bots(own, metadata=metadata), "heartbeat")
            assert await games(own, "right") and not host.call.done()


async def test_moves_are_free_and_the_own_bot_host_is_not_bound_by_its_machines_limits(tmp_path):
    limits = Limits(calls_per_minute=12, streams_per_peer=3)
    async with served(tmp_path, limits=limits) as wire, random_bots(wire.server.address):
        seat = await wire.join((await wire.create(seats=6, bots=["easy"] * 5)).table.id)
        await seat.play()
        assert seat.updates[-1].revision > 24


async def test_a_flood_of_wrong_answers_is_limited_on_an_open_stream(tmp_path):
    async with served(tmp_path, limits=Limits(calls_per_minute=5)) as wire:
        replies = [reply async for reply in wire.tables.Act(iter([tables.ActRequest()] * 9))]
    assert len(replies) == 9 and "calls_per_minute=5" in replies[-1].refusal.message


async def test_one_peer_cannot_use_up_the_tables_or_the_bots(tmp_path):
    limits = Limits(tables_per_peer=2, bot_seats_per_peer=2)
    async with served(tmp_path, limits=limits) as wire:
        await wire.create(bots=["easy"])
        made = await wire.create(seats=4)
        await refused(wire.create(), "LIMIT", "tables_per_peer=2")
        fill = lobby.AddBotsRequest(token=made.host_token, level="easy")
        await refused(wire.lobby.AddBots(fill), "LIMIT", "bot_seats_per_peer=2")
        neighbour = Peer("192.0.2.7", limits, 0)
        assert wire.server.lobby.create(table_request(seats=3, bots=["easy"] * 2), neighbour)

        await wire.lobby.LeaveTable(lobby.LeaveTableRequest(token=made.host_token))
        await wire.create(bots=["easy"])


async def test_paused_games_make_room_and_count_again_when_they_are_resumed(tmp_path):
    async def listed():
        return [
            table.id for table in (await wire.lobby.ListTables(lobby.ListTablesRequest())).tables
        ]

    limits = Limits(tables_per_peer=1)
    async with served(tmp_path, limits=limits) as wire:
        paused_id = (await wire.create(bots=["easy"])).table.id
        person = await wire.join(paused_id)
    async with served(tmp_path, limits=limits) as wire:
        assert await listed() == [paused_id]
        made = await wire.create()
        assert await listed() == [made.table.id]
        await refused(wire.join(paused_id, token=person.token), "LIMIT", "tables_per_peer=1")

        await wire.lobby.LeaveTable(lobby.LeaveTableRequest(token=made.host_token))
        await wire.join(paused_id, token=person.token)
        assert await listed() == [paused_id]


def test_a_peer_is_an_address_whatever_its_port_and_is_forgotten_when_quiet():
    peers = Peers(Limits(), 0)

    def at(connection, now):
        return peers.at(address_of(connection), connection, now)

    first, busy = at("ipv6:%5B::1%5D:5000", 0), at("ipv4:192.0.2.7:1", 0)
    busy.streams = 1
    assert first is at("ipv6:%5B::1%5D:5001", 0) and first.address == "[::1]"
    at("ipv4:192.0.2.8:1", 61)
    assert first is not at("ipv6:%5B::1%5D:5000", 61)
    assert busy is at("ipv4:192.0.2.7:2", 61)


def test_an_allowance_comes_back_evenly_and_does_not_pile_up():
    allowance = Allowance(2, now=0)
    assert [allowance.spend(now) for now in (0, 0, 0, 29, 31)] == [True, True, False, False, True]
    assert allowance.left(1000) == 2


def test_a_limit_is_set_from_text():
    assert Limits().changed(" Tables-Per-Peer = 5_000").tables_per_peer == 5000
    with pytest.raises(StartError, match=r"no limit 'chairs'\. The limits are message_bytes, "):
        Limits().changed("chairs=3")
    for setting in ("tables", "tables=0", "tables=many", "tables=1e9", "tables=99999999999"):
        with pytest.raises(StartError, match="as in tables=1000"):
            Limits().changed(setting)
