"""Runs the code of docs/simulator.md, and holds its tables to the encodings."""

import json
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from battletable_bot import recorded_decisions
from battletable_bot.rl import battle_of, red_cliffs
from tests.support.commands import run

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/simulator.md").read_text(encoding="utf-8")
each_game = pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])


@pytest.fixture
def folder(tmp_path):
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(code, encoding="utf-8")
    shutil.copy(ROOT / "clients/examples/learning/learner.py", tmp_path)
    return tmp_path


def python(folder, *arguments):
    done = run(*arguments, command=[sys.executable], cwd=folder, env={"OMP_NUM_THREADS": "1"})
    assert done.returncode == 0, done.stderr
    return done.stdout


def against_random(folder, bot, game, games):
    arguments = ["--game", game, "--players", f"{bot},random", "--games", games, "--seed", 1]
    done = run("arena", *arguments, "--workers", 1, "--json", cwd=folder)
    return json.loads(done.stdout)["players"][0]


@pytest.mark.parametrize("game", [pytest.param("red-cliffs", marks=pytest.mark.long), "battle-of"])
def test_the_monte_carlo_bot_beats_random(folder, game):
    assert against_random(folder, "monte_carlo.py", game, 16)["low"] > 0.5


def test_the_monte_carlo_bot_repeats_its_recorded_decisions(folder):
    arguments = ["--game", "battle-of", "--players", "monte_carlo.py,random", "--games", 2]
    run("arena", *arguments, "--workers", 1, "--records", "games", cwd=folder)
    choose = runpy.run_path(folder / "monte_carlo.py")["choose"]
    decisions = recorded_decisions(folder / "games/deal-0001-2.txt", seat=1)[:10]
    assert [choose(view, prompt) for view, prompt, _ in decisions] == [d[2] for d in decisions]


def test_the_scripts_play_a_game_to_its_end(folder):
    assert "wins" in python(folder, "self_play.py")
    assert sorted(python(folder, "random_agents.py").split()[1::2]) == [
        "-1.0",
        "-1.0",
        "1.0",
        "1.0",
    ]


def test_the_learner_trains_and_then_plays(folder):
    python(folder, "learner.py", "--game", "battle-of", "--games", 2)
    assert against_random(folder, "learner.py", "battle-of", 2)["forfeits"] == 0


@pytest.mark.long
@each_game
def test_the_learner_learns_to_beat_random(folder, game):
    python(folder, "learner.py", "--game", game)
    assert against_random(folder, "learner.py", game, 200)["low"] > 0.6


def test_the_tables_give_every_block_of_each_encoding():
    tables = re.findall(r"(\d+) (?:actions|numbers):\n\n(.*?)(?:\n\n|\Z)", PAGE, re.DOTALL)
    layouts = [
        *(red_cliffs.ENCODING.actions, red_cliffs.ENCODING.features, red_cliffs.SEAT),
        *(battle_of.ENCODING.actions, battle_of.ENCODING.features),
        *(battle_of.UNIT, battle_of.FIGHTER),
    ]
    for (total, rows), layout in zip(tables, layouts, strict=True):
        blocks = [(name, str(layout.starts[name]), str(n)) for name, n in layout.sizes.items()]
        assert re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) ", rows, re.MULTILINE) == blocks
        assert int(total) == layout.size
