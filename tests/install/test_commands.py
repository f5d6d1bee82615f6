"""The main commands, tested in ways that every system has, for `make test-wine`."""

import json
from pathlib import Path

import pytest

from battletable.v1.lobby_service_pb2 import CreateTableRequest, GetRecordRequest
from battletable.v1.table_pb2 import PACE_FAST
from tests.install.installed import serves_the_page
from tests.release.seats import calls_to
from tests.support.commands import run, served

pytestmark = pytest.mark.long


def test_serve_gives_the_page_and_a_bot_finishes_a_game_against_its_own(tmp_path):
    with served(tmp_path / "server") as server, calls_to(server) as calls:
        request = CreateTableRequest(game="battle-of", seats=2, bots=["greedy"], pace=PACE_FAST)
        table = calls.lobby.CreateTable(request).table.id
        done = run("bot", server.address, "--table", table, "--level", "greedy")
        assert done.returncode == 0, done.stderr
        assert "greedy bot" in calls.lobby.GetRecord(GetRecordRequest(table_id=table)).text
        serves_the_page(server)
    assert "ERROR" not in server.log.read_text()


@pytest.mark.parametrize(("game", "level"), [("battle-of", "easy"), ("red-cliffs", "greedy")])
def test_the_arena_matches_a_users_file_with_our_bot(game, level):
    Path("first.py").write_text("def choose(view, prompt):\n    return prompt.options[0]\n")
    players = ("--players", f"first.py,{level}", "--workers", 2)
    done = run("arena", "--game", game, *players, "--games", 2, "--json")
    assert done.returncode == 0, done.stderr
    players = json.loads(done.stdout)["players"]
    assert sum(player["wins"] for player in players) == 2
    assert not any(player["forfeits"] for player in players)
