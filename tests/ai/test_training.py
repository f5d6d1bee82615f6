"""The fits, at a size that only shows that they run and write weights that load."""

import json
import runpy
import sys

from battletable_ai.battle_of.engine.weights import WEIGHTS
from battletable_ai.red_cliffs import GAME_AI, RedCliffsAI
from battletable_ai.red_cliffs.weights_file import Weights
from battletable_ai.training import battle_of, red_cliffs, red_cliffs_policy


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
