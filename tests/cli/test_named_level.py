"""A user's own bot in the lobby, and as the opponent in `play`."""

import asyncio
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from battletable.v1.lobby_service_pb2 import CreateTableRequest, ListGamesRequest
from battletable.v1.table_pb2 import NamedLevel
from battletable_bot.named_level import LevelHost, load_level
from battletable_bot.seat import play_seat
from battletable_cli.processes.level_launcher import LevelLauncher
from battletable_client.table_client import SeatClient, Spectator
from tests.support.commands import BATTLETABLE, PATIENCE, is_alive, refusal, wait_until
from tests.support.running_server import running_server
from tests.support.tables import connected, first_option, new_table, running, until
from tests.support.terminal import on_terminal

SHORT = {"rules": {"battle_of": {"points_to_win": 3}}}
COUNTER = """
from random import Random

class Bot:
    asked = 0

    def choose(self, view, prompt):
        self.asked += 1
        assert prompt.id == self.asked and prompt.time_left.seconds
        assert len(view.sample_world(Random(1)).options(view.seat)) == len(prompt.options)
        return prompt.options[0]

    def game_over(self, view, winners):
        print("\\x1b[2Jwinners:", winners)
"""


def choosing(path, statement):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"def choose(view, prompt):\n    {statement}\n    return prompt.options[0]\n")
    return str(path)


@contextmanager
def offering(address, log, *arguments):
    command = [*BATTLETABLE, "bot", address, *map(str, arguments)]
    with log.open("w") as stderr, subprocess.Popen(command, stderr=stderr) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_friends_pick_it_game_after_game_until_it_is_stopped(tmp_path):
    (tmp_path / "mine.py").write_text(COUNTER)
    log, level = tmp_path / "log", ("--level", tmp_path / "mine.py", "--name", "Zhou Yu")
    async with running_server(tmp_path) as server, await connected(server.address) as connection:

        async def named_levels():
            return (
                await connection.call(connection.lobby.ListGames, ListGamesRequest())
            ).named_levels

        with offering(server.address, log, *level, "--game", "battle-of") as host:
            await until(lambda: "Zhou Yu is on offer" in log.read_text() or host.poll() is not None)
            (listed,) = await named_levels()
            assert (listed.name, listed.games) == ("Zhou Yu", ["battle-of"])
            for games in (1, 2):
                table = await new_table(connection, bots=["Zhou Yu"], private=True, **SHORT)
                friend = SeatClient(connection, table)
                await play_seat(friend, first_option)
                seat = friend.table.seats[1]
                assert (seat.bot_level, seat.named_level) == ("Zhou Yu", True)
                await until(lambda: log.read_text().count(" a game.") == games)  # noqa: B023
            winners = list(friend.update.result.winning_seats)
            assert f"[Zhou Yu] [2Jwinners: {winners}" in log.read_text()
            assert "failed" not in log.read_text()
            (kept,) = psutil.Process(host.pid).children()
            host.send_signal(signal.SIGINT)
            assert await asyncio.to_thread(host.wait, PATIENCE) == 0
        assert not is_alive(kept)
        assert not await named_levels()


async def test_it_cannot_take_the_name_of_one_of_ours(tmp_path):
    level = "--level", choosing(tmp_path / "mine.py", "pass"), "--name", "Hard"
    async with running_server(tmp_path) as server:
        assert "a name of its own" in await asyncio.to_thread(
            refusal, "bot", server.address, *level
        )


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("while True: pass", "did not answer within 2 s")],
)
async def test_a_stand_in_finishes_the_seat_that_fails_and_no_other(tmp_path, statement, cause):
    source = f"print(view.seat, prompt.id)\n    if view.seat == 0: exec({statement!r})"
    file = replace(load_level(choosing(tmp_path / "mine.py", source)), patience=2)
    printed, failures, accepted = [], [], asyncio.Event()
    host = LevelHost(file, NamedLevel(name="Mine"), printed.append, failures.append)
    async with (
        running_server(tmp_path) as server,
        await connected(server.address) as connection,
        running(host.run(connection, "test", 2, accepted.set)),
    ):
        await accepted.wait()
        watcher = Spectator(connection, await new_table(connection, bots=["Mine"] * 2, **SHORT))
        async for _ in watcher.follow():
            pass
    (failure,) = failures
    assert cause in failure and 'mine.py", line 3' in failure
    seats = [line.split()[0] for line in printed]
    assert seats.count("0") == 1 and seats.count("1") > 5


@pytest.mark.long
async def test_two_windows_each_play_their_own_file_of_one_name(tmp_path):
    requests = [CreateTableRequest(seats=3) for _ in range(2)]
    launchers = [
        LevelLauncher(choosing(tmp_path / folder / "hard.py", "pass"), request)
        for folder, request in zip("ab", requests, strict=True)
    ]
    try:
        for launcher in launchers:
            await launcher.start_private()
    finally:
        for launcher in reversed(launchers):
            await launcher.stop()
    assert [request.bots for request in requests] == [["hard.py"] * 2, ["hard.py (2)"] * 2]


def test_play_seats_a_file_and_tells_of_its_failure(tmp_path):
    choosing(tmp_path / "mine.py", "print('hello'); assert prompt.id < 2, 'too hard'")
    play = "play", "--game", "battle-of", "--level", "mine.py", "--name", "Ada"
    with on_terminal(*BATTLETABLE, *play, cwd=tmp_path, columns=200) as terminal:
        terminal.wait_for("Just play")
        terminal.type("\x1b")
        terminal.wait_for("mine.py failed, and a stand-in")
        processes = psutil.Process(terminal.process.pid).children(recursive=True)
        terminal.wait_until(lambda: terminal.process.poll() is not None, ["\x11"])
        assert terminal.exit_status() == 0
    assert b"run this same command" in terminal.output
    log = re.search(rb"printed or raised is in (.*\.log)", terminal.output)[1].decode()
    text = Path(log).read_text()
    assert text.startswith("hello\nhello\nAssertionError: too hard (line 2)\nTraceback")
    wait_until(lambda: not any(map(is_alive, processes)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bot", "127.0.0.1:0", "--level", "gone.py"], "no file"),
        (["bot", "127.0.0.1:0", "--game", "battle-of"], "--game goes only with"),
        (["play", "--level", "gone.py:choose"], "no file"),
    ],
)
def test_bad_input_names_the_cause(tmp_path, arguments, message):
    assert message in refusal(*arguments, cwd=tmp_path)
