"""The network's speed, beside NumPy's on dense matrices of the same shapes."""

import time
from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

from battletable_ai.network.files import read_layers, shipped_file
from battletable_ai.network.inference import WholeNetwork
from battletable_ai.search.experience import Experience
from battletable_ai.search.rng import Rng
from battletable_ai.training.course import find_course
from battletable_games.game import Setup
from battletable_games.registry import GAMES

_BATCH = 16


def evaluation_rates(game_id: str) -> tuple[float, float, float]:
    """Of the kernel, its twin and the bare products, on positions that follow each other."""
    game, course = GAMES[game_id], find_course(game_id)
    layers = read_layers(shipped_file(game), course.sizes)
    network, experience = WholeNetwork(layers), Experience()
    kernel = network.fastest()
    course.learn_from_game(kernel, Setup(game.usual_shape, game.default_rules), Rng(1), experience)
    rows = b"".join(experience.rows[:_BATCH])
    slots, dense = len(rows) // (2 * _BATCH), np.ones((_BATCH, course.sizes[0]), np.float32)
    with threadpool_limits(1):
        return (
            _rate(lambda: kernel(rows, _BATCH, slots)),
            _rate(lambda: network.in_numpy(rows, _BATCH, slots)),
            _rate(lambda: dense @ layers[0] @ layers[2] @ layers[4]),
        )


def _rate(run: Callable[[], object], times: int = 5000) -> float:
    started = time.process_time()
    for _ in range(times):
        run()
    return _BATCH * times / (time.process_time() - started)
