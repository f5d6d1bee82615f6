"""The numbers that self-play has fitted. `battletable_ai.training.red_cliffs` writes them."""

import json
from importlib.resources import files
from typing import NamedTuple


class Weights(NamedTuple):
    #: For `PolicyWeights`.
    policy: dict[str, float]
    #: For `WinChance`: after a round, and from a forecast.
    between: dict[str, float]
    in_round: dict[str, float]
    #: For `Network`.
    forecast: list[list[float]]


def load_weights() -> Weights:
    text = files("battletable_ai.red_cliffs").joinpath("weights.json").read_text(encoding="utf-8")
    return Weights(**json.loads(text))
