"""Training, at sizes that show that it learns, resumes and writes what a bot can use."""

import json
import runpy
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from battletable_ai.battle_of.engine.weights import WEIGHTS
from battletable_ai.network import files
from battletable_ai.network.layers import CEILING, random_layers
from battletable_ai.red_cliffs import GAME_AI, RedCliffsAI
from battletable_ai.red_cliffs.weights_file import Weights
from battletable_ai.search.experience import Experience, Trace
from battletable_ai.training import battle_of, red_cliffs, red_cliffs_policy
from battletable_ai.training.course import find_course
from battletable_ai.training.descent import Batch, Descent, gradient
from battletable_ai.training.lessons import Plan, compete, learn
from battletable_ai.training.run import Run
from battletable_ai.training.tasks import run_tasks
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.registry import GAMES

ONE_POINT = GAMES["battle-of"].write_rules(BattleRules(points_to_win=1)).SerializeToString()
PLAN = Plan("battle-of", ONE_POINT, games=4, match_games=2, seed=1, tasks=1, fresh=True)
here = partial(run_tasks, scheduler=None)


def test_the_gradient_is_the_slope_of_the_log_loss():
    rng = np.random.default_rng(1)
    layers = [3 * layer.astype(float) for layer in random_layers((6, 5, 4), 1)]
    batch = Batch(rng.integers(3, size=(20, 6)), rng.normal(size=20), rng.random(20))

    def loss():
        units = (batch.inputs @ layers[0] + layers[1]).clip(0, CEILING)
        outputs = np.maximum(units @ layers[2] + layers[3], 0) @ layers[4] + layers[5]
        ratings = outputs[:, 0] + batch.guesses
        return (np.logaddexp(0, ratings) - batch.targets * ratings).mean()

    for layer, slopes in zip(layers, gradient(layers, batch), strict=True):
        for place in np.ndindex(layer.shape):
            before = loss()
            layer[place] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(slopes[place], abs=1e-4)
            layer[place] -= 1e-6


def test_a_target_blends_what_followed_and_leaves_out_what_exploring_cost():
    def targets(regret, trusted=False):
        experience = Experience()
        trace = Trace(experience, 0.3)
        trace.add(b"", 0.0, 0.0)
        trace.regret = regret
        trace.add(b"", 0.0, 0.0)
        if trusted:
            trace.trust_last()
        trace.end(1.0)
        return experience.targets

    assert targets(0.0) == pytest.approx([0.85, 1.0])
    assert targets(0.1) == pytest.approx([0.95, 1.0])
    assert targets(0.1, trusted=True) == pytest.approx([0.6, 1.0])


@pytest.mark.parametrize("game_id", GAMES)
def test_each_game_trains_at_all_its_shapes_and_under_varied_rules(game_id):
    plan = replace(PLAN, game_id=game_id, rules=None, games=2)
    setups = plan.setups(3000, 1)
    assert {setup.shape for setup in setups} == set(GAMES[game_id].shapes)
    assert len({setup.rules for setup in setups}) > 20
    start = Descent.start(random_layers(find_course(game_id).sizes, 1))
    first, again = (learn(plan, start, range(2)).layers[0] for _ in range(2))
    assert np.array_equal(first, again) and not np.array_equal(first, start.layers[0])


def test_the_shipped_network_wins_its_match_against_an_untrained_one():
    sizes = find_course("battle-of").sizes
    trained = files.read_layers(files.shipped_file(GAMES["battle-of"]), sizes)
    plan = replace(PLAN, rules=b"")
    assert compete(plan, trained, random_layers(sizes, 1), range(1)) == [2]
    assert compete(plan, trained, trained, range(1)) == [1]


def test_a_stopped_run_goes_on_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr("battletable_ai.training.run._LESSONS_A_TASK", 1)
    monkeypatch.setattr(find_course("battle-of"), "lesson_games", 2)

    def last_layer(folder, steps):
        run = Run(PLAN, tmp_path / folder, "the command")
        begun = run.games
        for _ in zip(range(steps), run.steps(here), strict=False):
            pass
        with np.load(run.checkpoint) as arrays:
            return begun, arrays["layers4"].tolist()

    assert last_layer("stopped", 1)[0] == 0
    with pytest.raises(files.NetworkFileError, match=r"other options.*the command"):
        Run(replace(PLAN, seed=2), tmp_path / "stopped", "")
    assert last_layer("stopped", 1) == (2, last_layer("whole", 2)[1])


def test_tasks_in_other_processes_come_back_in_order():
    assert here([partial(pow, 2, power) for power in range(2)]) == [1, 2]


def test_the_battle_of_fit_writes_a_weight_for_each_feature(tmp_path, monkeypatch):
    out = tmp_path / "weights.py"
    monkeypatch.setattr(sys, "argv", ["fit", str(out), "--games", "5"])
    battle_of.main()
    fitted = runpy.run_path(str(out))["WEIGHTS"]
    assert len(fitted) == len(WEIGHTS)
    assert any(fitted)


def test_the_red_cliffs_fit_writes_weights_that_a_bot_can_use(tmp_path, monkeypatch):
    out = tmp_path / "weights.json"
    sizes = ["--steps", "1", "--rounds", "10", "--games", "2", "--test-deals", "2"]
    monkeypatch.setattr(sys, "argv", ["fit", str(out), *sizes])
    monkeypatch.setattr(red_cliffs_policy, "_DEALS_A_STEP", 2)
    red_cliffs.main()
    fitted = RedCliffsAI(Weights(**json.loads(out.read_text()))).weights
    assert fitted.policy.keys() == GAME_AI.weights.policy.keys()
    assert list(map(len, fitted.forecast)) == list(map(len, GAME_AI.weights.forecast))
