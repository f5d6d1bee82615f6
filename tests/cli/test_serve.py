import asyncio
import os
import signal

import pytest

from battletable.v1.lobby_service_pb2 import GetStatusRequest
from battletable_client.retrying import Reconnecting
from battletable_client.table_client import SeatClient, Spectator
from battletable_games.records.store import read_record
from battletable_games.registry import GAMES
from tests.support.commands import is_alive, refusal, run, served, wait_until
from tests.support.tables import connected, following, new_table, until

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


async def with_bot_host(connection):
    while not (await connection.call(connection.lobby.GetStatus, GetStatusRequest())).bot_hosts:  # noqa: ASYNC110
        await asyncio.sleep(0.1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    rules = folder / "short.toml"
    rules.write_text('game = "battle-of"\npoints_to_win = 3\n')
    with served(folder, "--name", "Dén 周", "--rules", rules, "--limit", "tables=77") as server:
        yield server


async def test_a_served_game_is_listed_saved_and_replayed(server, tmp_path):
    async with await connected(server.address) as connection:
        table = await new_table(connection, bots=["greedy", "random"])
        watcher = Spectator(connection, table)
        async for _ in watcher.follow():
            pass
    assert watcher.table.rules.battle_of.points_to_win == 3
    assert f"{table}  " in run("records", server.address).stdout
    path = run("records", server.address, table, "--to", tmp_path).stdout.strip()
    [saved] = os.listdir(tmp_path)  # noqa: PTH208
    assert read_record(tmp_path / saved, GAMES).table_id == table
    assert run("replay", path).stdout.splitlines() == [event.text for event in watcher.history]


async def test_status_shows_tables_hosts_and_limits_in_any_encoding(server):
    async with await connected(server.address) as connection:
        await with_bot_host(connection)
        table = await new_table(connection, bots=["hard"], title="[/]")
    shown = run("status", server.address, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert shown.startswith("Den ? at ")
    assert f'{table} battle-of "[/]", waiting: empty, ' in shown
    assert "Bot hosts: 1" in shown
    assert " tables=77" in shown


async def test_bots_from_the_command_line_fill_a_table_and_name_the_winner(server):
    async with await connected(server.address) as connection:
        table = await new_table(connection)
        sit = ("bot", server.address, "--table", table, "--level", "greedy", "--count")
        assert "room for 2 more, not 3" in refusal(*sit, 3)
        assert run(*sit, 2).stdout.startswith("Won by greedy bot")
        assert "table" in refusal(*sit, 1, "--log-level", "error")


def test_a_port_or_a_folder_in_use_is_named(server, tmp_path):
    port = server.address.rpartition(":")[2]
    serve = ("serve", "--host", "127.0.0.1", "--no-discovery", "--data-dir")
    assert port in refusal(*serve, tmp_path, "--port", port)
    assert "another server" in refusal(*serve, server.log.with_name("data"), "--port", 0).lower()


def test_an_unknown_table_or_level_gets_one_line(server):
    assert "table" in refusal("bot", server.address, "--table", "NONE")
    assert "easy, normal, hard" in refusal("bot", server.address, "--level", "expert")


def test_a_password_comes_from_a_file_or_the_environment(tmp_path):
    file = tmp_path / "password.txt"
    file.write_bytes("open sesame\r\n".encode("utf-16"))
    with served(tmp_path, "--password-file", file) as server:
        assert "--password-file" in refusal("status", server.address)
        assert "password" in refusal("status", server.address, env={"BATTLETABLE_PASSWORD": "no"})
        right = {"BATTLETABLE_PASSWORD": "open sesame"}
        wait_until(lambda: "Bot hosts: 1" in run("status", server.address, env=right).stdout)
    assert "sesame" not in server.log.read_text()


@posix_only
async def test_ctrl_c_tells_the_clients_and_leaves_no_process(tmp_path):
    with served(tmp_path) as server:
        async with await connected(server.address) as connection:
            await with_bot_host(connection)
            player = SeatClient(connection, await new_table(connection, bots=["easy"]))
            async with following(player) as news:
                await until(lambda: player.update.HasField("prompt"))
                family = server.descendants()
                for pid in (server.process.pid, *(process.pid for process in family)):
                    os.kill(pid, signal.SIGINT)
                await until(lambda: isinstance(news[-1], Reconnecting))
        assert "stopping" in news[-1].cause
        assert server.process.wait(60) == 0
        wait_until(lambda: not any(map(is_alive, family)))
    assert "Traceback" not in server.log.read_text()


async def test_a_killed_bot_host_is_started_again_and_a_killed_server_leaves_nothing(tmp_path):
    with served(tmp_path) as server:
        async with await connected(server.address) as connection:
            await with_bot_host(connection)
            first_family = server.descendants()
            [host] = [each for each in first_family if each.ppid() == server.process.pid]
            host.kill()
            wait_until(lambda: not any(map(is_alive, first_family)))
            await with_bot_host(connection)
        family = server.descendants()
        assert family
        server.process.kill()
        wait_until(lambda: not any(map(is_alive, family)))


def test_grpcs_fork_handlers_are_off_in_the_processes_that_start_others(server):
    bot_host = wait_until(
        lambda: [p for p in server.descendants() if "own_bots" in p.cmdline()[-1]]
    )
    assert bot_host[0].environ()["GRPC_ENABLE_FORK_SUPPORT"] == "0"
