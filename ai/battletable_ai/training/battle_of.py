"""Fit the evaluator of The Battle Of… by self-play, and write its weights.

The rules of thumb play themselves, and a logistic regression learns from the start of each turn
who went on to win. The same seed gives the same weights. Run it on the compiled build.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.evaluator import ARMY_FEATURES, features, urgency
from battletable_ai.battle_of.engine.players import HeuristicPlayer
from battletable_ai.battle_of.engine.policy import BattlePolicy
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.rules import TURN_LIMIT, BattleRules

Array = NDArray[np.float64]


def self_play(games: int, seed: int) -> tuple[Array, Array]:
    """A row of features for each turn, and whether its active seat won."""
    rng = Rng(seed)
    until_turn = [BattlePolicy(0, turn, HeuristicPlayer()) for turn in range(TURN_LIMIT + 1)]
    rows, wins = [], []
    for _ in range(games):
        battle, active_seats = CountedBattle(BattleRules()), []
        until_turn[0].play_out(battle, rng)
        while not battle.is_over():
            rows.append(np.array(features(battle)) * urgency(battle))
            active_seats.append(battle.active_seat)
            until_turn[battle.turn].play_out(battle, rng)
        wins += [battle.winners() == [seat] for seat in active_seats]
    return np.array(rows), np.array(wins, dtype=float)


def chances(rows: Array, weights: Array) -> Array:
    chance: Array = 1 / (1 + np.exp(-rows @ weights))
    return chance


def fit(rows: Array, wins: Array) -> Array:
    """Newton's method, with a slight ridge for features that hardly vary."""
    weights = np.zeros(rows.shape[1])
    for _ in range(8):
        chance = chances(rows, weights)
        curvature = (rows.T * (chance * (1 - chance))) @ rows + np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (wins - chance) - weights)
    return weights


def log_loss(rows: Array, wins: Array, weights: Array) -> float:
    chance = chances(rows, weights)
    return float(-np.log(np.where(wins, chance, 1 - chance)).mean())


def weights_source(weights: Array) -> str:
    names = ["constant"]
    names += [f"{army}: {name}" for army in ("active", "waiting") for name in ARMY_FEATURES]
    lines = [f"    {weight:.3f},  # {name}\n" for weight, name in zip(weights, names, strict=True)]
    return (
        '"""The evaluator\'s weights, as `battletable_ai.training.battle_of` writes them."""\n\n'
        f"WEIGHTS = [\n{''.join(lines)}]\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write, normally engine/weights.py")
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.out.touch()  # A wrong path should fail now, not after the fit.
    weights = fit(*self_play(options.games, options.seed))
    options.out.write_text(weights_source(weights), encoding="utf-8", newline="\n")
    loss = log_loss(*self_play(options.games // 10 + 1, options.seed + 1), weights)
    print(f"Wrote {options.out}. Log loss on other games: {loss:.4f} (a coin: {np.log(2):.4f})")


if __name__ == "__main__":
    main()
