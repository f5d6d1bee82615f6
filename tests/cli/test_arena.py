import json

import pytest
from typer.testing import CliRunner

from battletable_cli.commands.app import app
from battletable_cli.errors import CommandError
from battletable_games.errors import GameError
from tests.support.commands import refusal, run


def arena(*arguments):
    command = ["arena", "--workers", "1", *map(str, arguments)]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
def test_json_has_the_players_in_the_order_given(game):
    done = run("arena", "--game", game, "--players", "random,greedy", "--games", 6, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert result["games"] == 6
    weak, strong = result["players"]
    assert (weak["name"], strong["name"]) == ("random", "greedy")
    assert 0 <= weak["low"] <= weak["win_rate"] < strong["win_rate"] <= strong["high"] <= 1


def test_equal_players_split_each_deal():
    lines = arena("--players", "greedy, greedy", "--team-size", 2, "--games", 4).splitlines()
    assert lines[0] == "The Battle of Red Cliffs: 4 games, 4 seats in teams of 2, seed 0"
    assert [line.split()[:3] for line in lines[-2:]] == [["greedy", "2", "50.0%"]] * 2


def test_the_rules_options_reach_the_match(tmp_path):
    file = tmp_path / "short.toml"
    file.write_text('game = "battle-of"\npoints_to_win = 2\n')
    text = arena("--players", "easy:2,normal:1ms", "--games", 2, "--rules", file)
    assert text.startswith("The Battle Of…")
    assert "2" in text.splitlines()[1]
    assert "discard" in arena(
        "--players", "greedy,random", "--games", 2, "--rules", file, "--damage-from", "discard"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "hard"], "a name for each side"),
        (["--players", "hard,,easy"], "a name for each side"),
        (["--players", "hard,expert"], "no bot level 'expert'"),
        (["--players", "./bot1,easy"], "For a program, write run:COMMAND"),
        (["--players", "hard:0,easy"], "'0' is not a budget"),
        (["--players", "hard:2s,easy"], "'2s' is not a budget"),
        (["--players", "greedy:5,easy"], "greedy does not search"),
        (["--players", ",".join(["easy"] * 8)], "8 seats without teams"),
        (["--players", "easy,easy", "--team-size", 4], "8 seats in teams of 4"),
        (["--players", "easy,easy", "--game", "chess"], "no game 'chess'"),
        (["--players", "easy,easy", "--team-size", 2, "--long-game"], "2 or 3 seats"),
        (["--players", "easy,easy", "--scheduler", "127.0.0.1:0"], "does not go with"),
    ],
)
def test_bad_input_names_the_cause(arguments, message):
    with pytest.raises((GameError, CommandError), match=message):
        arena(*arguments)


def test_a_refusal_is_one_line():
    assert "The levels are easy, normal, hard" in refusal("arena", "--players", "hard,expert")
