"""Fit the Red Cliffs playout policy and evaluator by self-play, and write their weights.

It starts from round numbers, not from the present weights, and its seeds are fixed. Run it on the
compiled build.
"""

import argparse
import json
import math
from array import array
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from battletable_ai.red_cliffs import GAME_AI, WHOLE_ROUND, RedCliffsAI
from battletable_ai.red_cliffs.engine.features import FEATURES, Features
from battletable_ai.red_cliffs.engine.forecast import sure_points
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy
from battletable_ai.red_cliffs.engine.winning import WinChance
from battletable_ai.red_cliffs.weights_file import Weights
from battletable_ai.search.model import ADVANCE, STOP
from battletable_ai.search.rng import Rng
from battletable_ai.training.red_cliffs_policy import POLICY_START, fit_policy, margin, policy_with
from battletable_games.red_cliffs.engine.round_end import seat_points
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.state import RedCliffsState, undealt
from battletable_games.red_cliffs.engine.view import Phase

Array = NDArray[np.float32]
#: Seats and sides, rounds played, the scores then, and the side that went on to win.
ScoreSample = tuple[tuple[int, int], int, list[float], int]

_SHAPES = ((2, 2), (2, 2), (2, 2), (2, 2), (3, 3), (4, 4), (4, 4), (4, 2), (6, 2), (8, 4))
_UNITS = 32
_BATCH = 1024


class SelfPlay:
    def __init__(self, game_ai: RedCliffsAI, seed: int) -> None:
        self.rng = Rng(seed)
        self.policy_weights = game_ai.policy_weights(DEFAULT_RULES)
        evaluator = game_ai.evaluator(self.policy_weights, 2, 2)
        turns = [*range(DEFAULT_RULES.max_turns * 9 + 2), WHOLE_ROUND]
        self._until = [RedCliffsPolicy(self.policy_weights, evaluator, 0, turn) for turn in turns]

    def turns(self, world: RedCliffsState, random_until: int = 0) -> Iterator[None]:
        """Play a round, and yield wherever a search would ask for a forecast.

        Before turn `random_until` some moves are random, since a search asks about poor lines too.
        """
        rng, policy = self.rng, self._until[random_until]
        world.advance(rng)
        while (seat := policy.actor(world)) != STOP:
            if seat == ADVANCE:
                world.advance(rng)
            elif rng.below(4) == 0:
                world.apply(seat, rng.pick("move", world.moves(seat)), rng)
            else:
                world.apply(seat, policy.move(world, seat, rng), rng)
        while world.phase is Phase.ACTIONS:
            yield
            self._until[world.turn + 1].play_out(world, rng)


def forecast_samples(game_ai: RedCliffsAI, rounds: int, seed: int) -> tuple[Array, Array]:
    """Features, and the points that their seat went on to add."""
    play = SelfPlay(game_ai, seed)
    features = Features(play.policy_weights)
    rows, added = array("f"), array("f")
    for number in range(rounds):
        seats, sides = _SHAPES[number % len(_SHAPES)]
        world = undealt(DEFAULT_RULES, seats, sides)
        asked = []
        for _ in play.turns(world, max(0, play.rng.below(3 * seats) - seats // 2)):
            for seat in range(seats) if seats == 2 else {play.rng.below(seats) for _ in range(2)}:
                features.read(world, seat)
                rows.extend(features.values)
                asked.append((seat, sure_points(world, seat)))
        added.extend(
            int(seat_points(world, seat) - had) / play.policy_weights.scale for seat, had in asked
        )
    return np.asarray(rows).reshape(-1, FEATURES), np.asarray(added)


def fit_forecast(rows: Array, added: Array, epochs: int) -> list[list[float]]:
    """Least squares by Adam, on standardised features."""
    rng = np.random.default_rng(1)
    mean, spread = rows.mean(0, dtype=np.float64), rows.std(0, dtype=np.float64) + 1e-6
    rows = (rows - mean.astype(np.float32)) / spread.astype(np.float32)
    inputs = rng.normal(0, 0.1, (FEATURES, _UNITS)).astype(np.float32)
    biases = np.full(_UNITS, 0.3, np.float32)
    outputs = rng.normal(0.05, 0.1, _UNITS).astype(np.float32)
    moments = [
        (part, np.zeros_like(part), np.zeros_like(part)) for part in (inputs, biases, outputs)
    ]
    steps = epochs * len(rows) // _BATCH
    for step in range(steps):
        batch = rng.integers(len(rows), size=_BATCH)
        some = rows[batch]
        hidden = np.maximum(some @ inputs + biases, 0)
        miss = (hidden @ outputs - added[batch]) / _BATCH
        back = np.outer(miss, outputs) * (hidden > 0)
        rate = 0.004 * min(step / 200, 1 - step / steps)
        slopes = (some.T @ back, back.sum(0), miss @ hidden)
        for (part, first, second), slope in zip(moments, slopes, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            part -= rate * first / (np.sqrt(second) + 1e-8)
    plain = inputs / spread[:, None]
    units: list[list[float]] = (
        np.vstack([plain, biases - mean @ plain, outputs]).T.round(4).tolist()
    )
    return units


def score_samples(
    game_ai: RedCliffsAI, games: int, seed: int
) -> tuple[list[ScoreSample], list[ScoreSample]]:
    """The scores between rounds, and forecasts of them from within rounds."""
    play = SelfPlay(game_ai, seed)
    evaluator = game_ai.evaluator(play.policy_weights, 2, 2)
    between: list[ScoreSample] = []
    in_round: list[ScoreSample] = []
    for number in range(games):
        shape = _SHAPES[number % len(_SHAPES)]
        world = undealt(DEFAULT_RULES, *shape)
        real, expected = [], []
        while not world.is_over():
            real.append((world.round, [float(score) for score in world.scores]))
            for _ in play.turns(world):
                if play.rng.below(2 * shape[0]) == 0:
                    expected.append((world.round, evaluator.expected_scores(world)))
        between += [(shape, *then, world.winning_side) for then in real[1:]]
        in_round += [(shape, *then, world.winning_side) for then in expected]
    return between, in_round


def log_loss(weights: dict[str, float], samples: list[ScoreSample]) -> float:
    policy_weights = GAME_AI.policy_weights(DEFAULT_RULES)
    chances = {shape: WinChance(policy_weights, *shape, weights) for shape in set(_SHAPES)}
    return fmean(
        -math.log(chances[shape].of(scores, winner, rounds))
        for shape, rounds, scores, winner in samples
    )


def fit_winning(samples: list[ScoreSample]) -> dict[str, float]:
    """Coordinate descent on the log loss."""
    weights = {"lead": 1.2, "distance": 0.5, "near": 1.0, "crowd": 0.0, "team": 0.4}
    best = log_loss(weights, samples)
    for size in (0.2, 0.2, 0.1, 0.1, 0.05, 0.05, 0.02, 0.02):
        for name in weights:
            for change in (size, -size):
                trial = weights | {name: round(weights[name] + change, 3)}
                if trial["near"] > 0 and (loss := log_loss(trial, samples)) < best:
                    weights, best = trial, loss
    return weights


def write(weights: Weights, file: Path) -> None:
    """Each weight gets a line, except in the network, where each hidden unit gets one."""
    parts = weights._asdict() | {"forecast": ["UNIT"] * len(weights.forecast)}
    text = json.dumps(parts, indent=2).replace('"UNIT"', "%s")
    file.write_text(text % tuple(map(json.dumps, weights.forecast)) + "\n", "utf-8")


def report(game_ai: RedCliffsAI, deals: int) -> None:
    """How the weights do on deals that the fit has not seen."""
    start = policy_with({name: start for name, (start, _) in POLICY_START.items()})
    gain = margin(policy_with(game_ai.weights.policy), start, deals, -1)
    print(f"Policy: {gain:+.2f} points a round against its first guess")
    rows, added = forecast_samples(game_ai, deals, -2)
    units = np.array(game_ai.weights.forecast)
    guess = np.maximum(rows @ units[:, :FEATURES].T + units[:, -2], 0) @ units[:, -1]
    print(
        f"Forecast: explains {1 - ((guess - added) ** 2).mean() / added.var():.1%} of the variance"
    )
    between, in_round = score_samples(game_ai, max(1, deals * 2 // 5), -3)
    for name, weights, samples in (
        ("between rounds", game_ai.weights.between, between),
        ("in a round", game_ai.weights.in_round, in_round),
    ):
        blind = fmean(math.log(shape[1]) for shape, *_ in samples)
        print(f"Winning, {name}: log loss {log_loss(weights, samples):.3f}, by lot {blind:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write, normally weights.json")
    parser.add_argument("--steps", type=int, default=3000, help="0 keeps the present policy")
    parser.add_argument("--rounds", type=int, default=400_000, help="to fit the forecast on")
    parser.add_argument("--games", type=int, default=10_000, help="to fit the win chances on")
    parser.add_argument("--test-deals", type=int, default=5000, help="to measure the result on")
    options = parser.parse_args()
    options.out.touch()  # A wrong path should fail now, not after the fit.
    weights = GAME_AI.weights
    if options.steps:
        weights = weights._replace(policy=fit_policy(options.steps))
    samples = forecast_samples(RedCliffsAI(weights), options.rounds, 1)
    weights = weights._replace(forecast=fit_forecast(*samples, epochs=12))
    between, in_round = score_samples(RedCliffsAI(weights), options.games, 2)
    weights = weights._replace(between=fit_winning(between), in_round=fit_winning(in_round))
    write(weights, options.out)
    report(RedCliffsAI(weights), options.test_deals)


if __name__ == "__main__":
    main()
