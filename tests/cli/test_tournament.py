"""`tournament`, and what it shares with `arena`: records, output and Ctrl-C."""

import json
import re
import signal
import subprocess
import sys

import psutil
import pytest
from typer.testing import CliRunner

from battletable_bot import recorded_decisions
from battletable_cli.commands.app import app
from battletable_cli.errors import CommandError
from battletable_games.errors import GameError
from tests.support.commands import BATTLETABLE, PATIENCE, is_alive, wait_until

FIRST = "def choose(view, prompt):\n    {}\n    return prompt.options[0]\n"
SHORT = ("--rules", "short.toml", "--workers", "1")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text('game = "battle-of"\npoints_to_win = 3\n')


def command(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), *SHORT], catch_exceptions=False)


def results(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def test_sound_bots_are_ranked_above_those_that_fail_and_the_json_is_clean(tmp_path):
    (tmp_path / "chatter.py").write_text(FIRST.format("print('hello')"))
    (tmp_path / "crash.py").write_text(FIRST.format("1 / 0"))
    players = "crash.py, Bo = random,chatty=chatter.py,ours=greedy"
    done = command("tournament", "--players", players, "--games", 10, "--json")
    players = json.loads(done.stdout)["players"]
    best, *_, worst = players
    assert (best["name"], best["games"], best["wins_against"]["crash.py"]) == ("ours", 30, 10)
    assert (worst["name"], worst["wins"], worst["forfeits"]) == ("crash.py", 0, 30)
    assert best["low"] < best["rating"] < best["high"] and worst["high"] < best["low"]
    assert sum(player["wins"] for player in players) == 60
    assert "[chatty] hello" in done.stderr
    assert done.stderr.count("Traceback") == 1


def test_a_failure_is_kept_and_its_decision_can_be_asked_again(tmp_path):
    source = "print('fine'); assert prompt.id < 6, (len(view.events), prompt.options[-1].label)"
    (tmp_path / "mine.py").write_text(FIRST.format(source))
    done = command("arena", "--players", "mine.py,greedy", "--games", 2, "--records", "games")
    assert done.stderr == ""
    line = results(tmp_path / "games")[1]
    assert (line["deal"], line["players"], line["winner"]) == (1, ["greedy", "mine.py"], "greedy")
    log = (tmp_path / "games" / line["record"]).with_suffix(".log").read_text()
    assert 'mine.py", line 2, in choose' in log and "printed:\nfine\n" in log
    view, prompt, taken = eval(re.search("_ = (.*)", log)[1])
    assert (view.seat, prompt.id) == (1, 6) and taken in prompt.options
    assert repr((len(view.events), prompt.options[-1].label)) in line["forfeits"]["mine.py"]
    with pytest.raises(ValueError, match="no seat 2"):
        recorded_decisions(f"games/{line['record']}", 2)
    with pytest.raises(ValueError, match="not a Battle Table record"):
        recorded_decisions("mine.py", 0)


@pytest.mark.parametrize(
    "match", [("arena", "random,greedy"), ("tournament", "random,greedy,easy:1")]
)
def test_one_deal_is_played_again_alone_and_overwrites_nothing(tmp_path, match):
    whole = match[0], "--players", match[1], "--games", 6, "--seed", 5, "--records", "games"
    command(*whole)
    assert "2 games, 2 seats, seed 5, deal 3" in command(*whole, "--deal", 3).stdout
    then, now = (
        [taken.label for *_, taken in recorded_decisions(f"games/{name}.txt", 0)]
        for name in ("deal-0003-2", "deal-0003-2-run-2")
    )
    assert then == now


def test_only_new_games_and_those_of_changed_code_are_played_again(tmp_path):
    (tmp_path / "mine.py").write_text("from strategy import choose")
    (tmp_path / "strategy.py").write_text(FIRST.format("pass"))
    same = "tournament", "--games", 2, "--records", "games", "--players"
    first = command(*same, "mine.py,random,greedy")
    with (tmp_path / "games/results.jsonl").open("a") as file:
        file.write('{"deal": 4, "play')
    again = command(*same, "mine.py,random,greedy")
    assert (again.stdout, "6 of 6 games" in again.stderr) == (first.stdout, True)
    assert "6 of 12 games" in command(*same, "late=random,mine.py,random,greedy").stderr
    (tmp_path / "strategy.py").write_text(FIRST.format("'changed'"))
    assert "6 of 12 games" in command(*same, "late=random,mine.py,random,greedy").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.long)])
def test_ctrl_c_prints_the_standings_leaves_no_process_and_is_resumed(tmp_path, workers):
    (tmp_path / "mine.py").write_text(
        "import pathlib, time\ngames = 0\nclass Bot:\n"
        "    def choose(self, view, prompt):\n"
        "        if games > 1 and not pathlib.Path('resumed').exists():\n"
        "            pathlib.Path('hanging').touch(), time.sleep(600)\n"
        "        return prompt.options[0]\n"
        "    def game_over(self, view, winners):\n        global games\n        games += 1\n"
    )
    same = "tournament", "--players", "mine.py,random,greedy", "--games", "6", "--timeout", "600"
    started = [*BATTLETABLE, *same, "--json", *SHORT[:-1], str(workers)]
    with subprocess.Popen(started, stdout=subprocess.PIPE) as running:
        try:
            wait_until(lambda: (tmp_path / "hanging").exists() or running.poll() is not None)
            processes = psutil.Process(running.pid).children(recursive=True)
        finally:
            running.send_signal(signal.SIGINT)
        so_far = json.loads(running.communicate(timeout=PATIENCE)[0])["games"]
    assert running.returncode == 130 and 2 <= so_far < 18
    wait_until(lambda: not any(map(is_alive, processes)))
    (tmp_path / "resumed").touch()
    resumed, afresh = command(*same), command(*same)
    assert f"with {so_far} of 18 games" in resumed.stderr
    assert (afresh.stdout, afresh.stderr) == (resumed.stdout, "")


def test_sprt_stops_once_the_result_is_clear():
    result = json.loads(command("arena", "--players", "random,greedy", "--sprt", "--json").stdout)
    assert result["sprt"] == "weaker" and result["games"] < 100
    assert (
        "not clear yet"
        in command("arena", "--players", "random,greedy", "--sprt", "--games", 3).stdout
    )


def test_a_path_may_have_an_equals_sign_and_a_suffix_in_capitals(tmp_path):
    (tmp_path / "rate=1.PY").write_text(FIRST.format("pass"))
    assert "rate=1.PY " in command("arena", "--players", "rate=1.PY,random", "--games", 2).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "easy,easy"], "Two players are called 'easy'"),
        (["--players", "a\x1b=easy,hard"], "control character"),
        (["--players", "a=gone.py,hard"], "no file .*gone.py"),
        (["--players", "easy,hard", "--seats", 3], "cannot be played with 3 seats"),
        (["--players", "easy,hard", "--games", 10**7], "limit is 1,000,000"),
        (["--players", "easy,hard", "--deal", 51], "that many deals"),
        (["--players", "easy,hard", "--records", "short.toml"], "not a folder"),
    ],
)
def test_bad_input_names_the_cause(arguments, message):
    with pytest.raises((GameError, CommandError), match=message):
        command("tournament", *arguments)
