"""Starting, stopping and restarting, and gRPC's traps."""

import asyncio
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.config import Timing
from battletable_server.errors import FolderInUseError, StartError
from tests.server.wire import (
    PATIENCE,
    Follower,
    connected,
    eventually,
    host_bots,
    outcome_of,
    play_out,
    random_bots,
    refused,
    served,
)
from tests.support.running_server import running_server


async def start_fails(data_dir, words, kind=StartError, **changes):
    with pytest.raises(kind, match=words):
        async with running_server(data_dir, **changes):
            pass


async def test_two_servers_cannot_share_a_port(tmp_path):
    async with running_server(tmp_path / "one") as first:
        await start_fails(tmp_path / "two", f"Port {first.port} is in use", port=first.port)
    async with running_server(tmp_path / "two", port=first.port):
        pass


async def test_two_servers_cannot_share_a_data_folder(tmp_path):
    async with running_server(tmp_path):
        await start_fails(tmp_path, "Another server is using", FolderInUseError)


async def test_a_bad_port_name_or_folder_is_named(tmp_path):
    await start_fails(tmp_path, "no port 70000", port=70_000)
    await start_fails(tmp_path, "name has a control character", name="a\tb")
    (tmp_path / "file").touch()
    await start_fails(tmp_path / "file", "it is not a folder")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("PRAGMA user_version = 99", "has format 99.*Upgrade"),
        ("PRAGMA application_id = 7", "belongs to another program"),
    ],
)
async def test_a_newer_or_foreign_journal_is_refused_untouched(tmp_path, statement, words):
    async with served(tmp_path) as wire:
        await wire.create()
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database:
        database.execute(statement)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    await start_fails(tmp_path, words)

    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("kept", [0, 50, 5000])
async def test_a_journal_that_is_no_database_is_refused_untouched(tmp_path, kept):
    async with served(tmp_path) as wire:
        await wire.create()
    journal = tmp_path / "journal.sqlite3"
    journal.write_bytes(ruined := journal.read_bytes()[:kept] + b"\0" * 100)
    await start_fails(tmp_path, "is damaged.*Move it away")
    assert journal.read_bytes() == ruined


async def test_the_server_listens_on_ipv6(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    async with running_server(tmp_path, host="::1") as server:
        for address in (f"[::1]:{server.port}", f"127.0.0.1:{server.local_port}"):
            async with connected(address) as wire:
                assert (await wire.status()).limits


_ON_EVERY_ADDRESS = """
import asyncio, pathlib, sys
from tests.support.running_server import running_server
from tests.server.wire import connected

async def main():
    async with running_server(pathlib.Path(sys.argv[1]), host="") as server:
        for host in ("127.0.0.1", "[::1]"):
            async with connected(f"{host}:{server.port}") as wire:
                await wire.status()

asyncio.run(main())
"""


def test_by_default_the_server_listens_on_both_ipv4_and_ipv6(tmp_path):
    """In a network namespace of its own, where every address is a loopback one."""
    isolated = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    has_ipv6 = [*isolated, "grep", "-q", "lo", "/proc/net/if_inet6"]
    if not shutil.which("unshare") or subprocess.run(has_ipv6, capture_output=True).returncode:
        pytest.skip("a network namespace with IPv6 cannot be made here")
    command = [*isolated, sys.executable, "-c", _ON_EVERY_ADDRESS, tmp_path]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)


async def test_health_is_served(wire):
    health = health_pb2_grpc.HealthStub(wire.channel)
    for service in ("", "battletable.v1.TableService"):
        request = health_pb2.HealthCheckRequest(service=service)
        assert (await health.Check(request)).status == health_pb2.HealthCheckResponse.SERVING
        assert (await health.Watch(request).read()).status == health_pb2.HealthCheckResponse.SERVING
    with pytest.raises(grpc.aio.AioRpcError, match="NOT_FOUND"):
        await health.Check(health_pb2.HealthCheckRequest(service="nothing"))


async def test_every_idle_stream_gets_heartbeats(tmp_path):
    async with served(tmp_path, timing=Timing(heartbeat=0.02)) as wire:
        table_id = (await wire.create()).table.id
        lobby_stream = Follower(wire, wire.lobby.WatchTables(lobby.WatchTablesRequest()))
        for stream in (await wire.join(table_id), wire.watch(table_id), lobby_stream):
            await stream.next("heartbeat")
            await stream.next("heartbeat")


async def test_a_stream_of_answers_has_its_headers_before_any_request(wire):
    for method in (wire.tables.Act, wire.tables.Interrupt):
        call = method()
        await asyncio.wait_for(call.initial_metadata(), PATIENCE)
        assert not call.done()


async def test_stopping_tells_every_open_call(tmp_path):
    async with served(tmp_path) as wire:
        table_id, (seat, _) = await wire.seated_game()
        spectator, host, answers = wire.watch(table_id), host_bots(wire), wire.tables.Act()
        await spectator.next("update")
        await host.next("heartbeat")
        await answers.write(tables.ActRequest())
        assert outcome_of(await answers.read()) == "BAD_TOKEN"

        calls = (seat.call, spectator.call, host.call, answers)
        *errors, _ = await asyncio.gather(
            *(refused(call, "SERVER_STOPPING") for call in calls), wire.server.stop()
        )

        assert {error.code() for error in errors} == {grpc.StatusCode.UNAVAILABLE}


async def test_tables_seats_tokens_chat_and_bots_are_back_after_a_restart(tmp_path):
    async with served(tmp_path) as wire:
        about = await wire.lobby.GetServer(lobby.GetServerRequest())
        waiting = await wire.create(seats=3, bots=["hard"], title="Later")
        guest = await wire.join(waiting.table.id, name="Ann")
        await wire.tables.Say(tables.SayRequest(token=guest.token, text="One"))
        paused = (await wire.create("battle-of", bots=["easy"])).table
        person = await wire.join(paused.id)
        assert await wire.answer(person.token, 1, 2) == "accepted"
        await person.next("update")
        before = await person.next("update")

    async with served(tmp_path) as wire, random_bots(wire.server.address) as offers:
        assert await wire.lobby.GetServer(lobby.GetServerRequest()) == about
        listed = (await wire.lobby.ListTables(lobby.ListTablesRequest())).tables
        assert [table.id for table in listed] == [waiting.table.id, paused.id]
        assert [seat.name for seat in listed[0].seats] == ["Ann", "", "Bot Ash"]
        assert not offers, "a paused game holds no bots"

        await wire.tables.Say(tables.SayRequest(token=guest.token, text="Two"))
        back = await wire.join(waiting.table.id, token=guest.token)
        assert [(await back.next("chat")).number for _ in range(2)] == [1, 2]
        await wire.lobby.RemoveBot(lobby.RemoveBotRequest(token=waiting.host_token, seat=2))

        assert await wire.answer(person.token, 1, 2) == "accepted"
        back = await wire.join(paused.id, token=person.token)
        await back.play()
        assert (back.updates[0].revision, back.updates[0].prompt) == (2, before.prompt)
        assert list(back.updates[0].events) == person.events


async def test_finished_and_long_paused_games_leave_memory_and_are_found_again(tmp_path):
    timing = Timing(linger=0.05, unattended_playing=0.05, bot_hold=0.01)
    async with served(tmp_path, timing=timing) as wire, random_bots(wire.server.address):
        finished_id, seats = await wire.seated_game()
        await play_out(seats)
        paused_id = (await wire.create(bots=["easy"])).table.id
        person = await wire.join(paused_id)
        person.call.cancel()

        async def memory_is_empty():
            return not [task for task in asyncio.all_tasks() if "TableTask" in repr(task)]

        assert not await memory_is_empty()
        await eventually(memory_is_empty)

        assert (await wire.watch(finished_id).play()) == seats[0].updates[-1].result
        await (await wire.join(paused_id, token=person.token)).play()


async def test_a_peer_that_stops_answering_is_noticed_by_keepalive(tmp_path):
    """Takes 15 s. The relay keeps its connections open, as a sleeping laptop does."""
    forwarding = True

    async def relay(reader, writer):
        async def copy(source, sink):
            while data := await source.read(65536):
                if forwarding:
                    sink.write(data)

        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", wire.server.port)
        with closing(writer), closing(far_writer):
            await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with served(tmp_path) as wire:
        listener = await asyncio.start_server(relay, "127.0.0.1")
        async with connected(f"127.0.0.1:{listener.sockets[0].getsockname()[1]}") as sleeper:
            table_id = (await wire.create(seats=3)).table.id
            seat = await sleeper.join(table_id)
            forwarding = False

            async with asyncio.timeout(50):
                while not (await wire.table(table_id)).seats[seat.number].away:  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
        listener.close()
