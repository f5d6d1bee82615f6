import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import psutil
import pytest
from distributed import Client

from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import Match
from battletable_ai.arena.referee import play_scheduled
from battletable_ai.arena.workers import run_locally, run_on_cluster
from battletable_ai.worker_pool import WorkerError
from battletable_bot.arena_entrant import function_entrant
from battletable_bot.idle_bots import stop_idle
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from tests.support.commands import PATIENCE, wait_until
from tests.support.red_cliffs import rules

ONE_ROUND = RED_CLIFFS.write_rules(rules(max_rounds=1)).SerializeToString()
MATCH = Match("red-cliffs", (Bot("normal", 4), Bot("greedy")), 8, seed=3, rules=ONE_ROUND)


class Crasher:
    """Ends the process that unpickles it."""

    name = "crasher"

    def __reduce__(self):
        return os._exit, (1,)


@pytest.fixture(scope="module")
def in_process():
    outcomes = set(run_locally(MATCH, play_scheduled, 1))
    assert {outcome.winner for outcome in outcomes} == {0, 1}
    return outcomes


def test_worker_processes_give_the_same_games(in_process):
    assert set(run_locally(MATCH, play_scheduled, 2)) == in_process


@pytest.fixture
def cluster(tmp_path):
    """Starts a scheduler that lacks Battle Table, and a worker that may. Gives their address."""
    note = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--scheduler-file", note, "--no-dashboard"]
    common += ["--dashboard-address", "127.0.0.1:0"]

    def dask(installed, *arguments):
        hide = "" if installed else "sys.modules['battletable_ai'] = None; "
        code = f"import sys; {hide}from dask.__main__ import main; main()"
        process = processes.enter_context(
            subprocess.Popen([sys.executable, "-c", code, *arguments, *common], cwd=tmp_path)
        )
        processes.callback(process.kill)

    def start(installed):
        dask(False, "scheduler", "--port", "0")
        dask(installed, "worker", "--no-nanny", "--nthreads", "2")
        wait_until(lambda: note.exists() and note.read_text().endswith("}"))
        address = json.loads(note.read_text())["address"]
        with Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=PATIENCE)
        return address

    with ExitStack() as processes:
        yield start


def test_a_dask_cluster_gives_the_same_games_and_keeps_no_bot(in_process, cluster, tmp_path):
    address = cluster(installed=True)
    assert set(run_on_cluster(MATCH, play_scheduled, address)) == in_process
    (tmp_path / "mine.py").write_text(
        "import os\ndef choose(view, prompt):\n    print(os.getpid())\n    return prompt.options[0]"
    )
    mine = function_entrant(str(tmp_path / "mine.py"), PATIENCE)
    match = replace(MATCH, entrants=(mine, Bot("random")), games=2)
    games = list(run_on_cluster(match, play_scheduled, address, tidy=stop_idle))
    pids = {int(game.output[0][1].split()[0]) for game in games}
    assert pids and not any(map(psutil.pid_exists, pids))


@pytest.mark.long
def test_a_dask_worker_without_battle_table_is_named_as_the_cause(cluster):
    with pytest.raises(WorkerError, match=r"Each worker .* needs this version"):
        list(run_on_cluster(MATCH, play_scheduled, cluster(installed=False)))


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    match = Match("red-cliffs", (Crasher(), Bot("greedy")), 2)
    with pytest.raises(WorkerError, match="worker process ended"):
        list(run_locally(match, play_scheduled, 2))


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match=r"battletable\[cluster\]"):
        list(run_on_cluster(MATCH, play_scheduled, "127.0.0.1:0"))


def test_an_address_that_is_none_is_an_error():
    with pytest.raises(WorkerError, match="Cannot reach a Dask scheduler at nonsense://"):
        list(run_on_cluster(MATCH, play_scheduled, "nonsense://127.0.0.1:0"))
