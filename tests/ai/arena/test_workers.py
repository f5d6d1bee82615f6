import os
import sys

import pytest
from distributed import LocalCluster

from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import Match
from battletable_ai.arena.referee import play_scheduled
from battletable_ai.arena.workers import run_locally, run_on_cluster
from battletable_ai.worker_pool import WorkerError
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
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


def test_a_dask_cluster_gives_the_same_games(in_process):
    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        assert set(run_on_cluster(MATCH, play_scheduled, cluster.scheduler_address)) == in_process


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
