"""The released TUI and bot sit out a pause and a change of hands, which they know nothing of."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from tests.release.seats import ANY_MOVE, calls_to
from tests.support.commands import PATIENCE, served
from tests.support.release import released_command
from tests.support.terminal import on_terminal

pytestmark = pytest.mark.long

#: Zoë comes and goes, and no bot is to cover for her.
PATIENT = {"away": {"seconds": 3600}, "decision": {}, "claim": {}}


def hand_over(calls, token):
    """Gives the token of Cy, who takes the seat."""
    code = calls.lobby.OfferSeat(lobby.OfferSeatRequest(token=token)).code
    stream = calls.tables.Join(tables.JoinRequest(seat_code=code, name="Cy"), timeout=PATIENCE)
    seated = next(stream).seated
    stream.cancel()
    return seated.token


def players(calls, table_id):
    text = calls.lobby.GetRecord(lobby.GetRecordRequest(table_id=table_id, newest_format=2)).text
    return {name for _, name in parse_record(text, GAMES).players()}


def test_its_tui_plays_through_a_pause_and_a_change_of_hands(tmp_path, private_home):
    with served(tmp_path) as server, calls_to(server) as calls, ThreadPoolExecutor() as others:
        table = calls.new_table("battle-of", bots=(), timers=PATIENT)
        join = ("join", server.address, "--table", table, "--name", "Ann")
        with on_terminal(*released_command(), *join) as terminal:
            terminal.wait_for("[ Sit down ]")
            terminal.type("\r")
            terminal.wait_for("Waiting for 1 more")
            zoe = others.submit(calls.play, table, answers=1)
            terminal.wait_until(zoe.done, ANY_MOVE)
            token, _ = zoe.result()

            calls.tables.Pause(tables.PauseRequest(token=token))
            terminal.wait_for("Zoë paused the game.")
            token = hand_over(calls, token)
            terminal.wait_for("Cy took over from Zoë.", ANY_MOVE)
            calls.tables.Resume(tables.ResumeRequest(token=token))
            others.submit(calls.play, table, token)
            terminal.wait_until(lambda: list(private_home.glob("data/records/*.txt")), ANY_MOVE)
        assert players(calls, table) == {"Ann", "Zoë", "Cy"}


def test_its_bot_plays_through_a_pause_and_a_change_of_hands(tmp_path):
    with served(tmp_path) as server, calls_to(server) as calls:
        table = calls.new_table("red-cliffs", bots=(), timers=PATIENT)
        sit = ("bot", server.address, "--table", table, "--name", "Old", "--level", "greedy")
        with subprocess.Popen([*released_command(), *sit], stdout=subprocess.PIPE) as bot:
            try:
                token, _ = calls.play(table, answers=2)
                calls.tables.Pause(tables.PauseRequest(token=token))
                token = hand_over(calls, token)
                assert calls.lobby.GetTable(lobby.GetTableRequest(table_id=table)).table.paused
                calls.tables.Resume(tables.ResumeRequest(token=token))
                calls.play(table, token)
                assert b"Won by" in bot.communicate(timeout=PATIENCE)[0]
                assert bot.returncode == 0
            finally:
                bot.kill()
        assert players(calls, table) == {"Old", "Zoë", "Cy"}
