"""The numbers that self-play has fitted. `python -m bench.search_fit` fits them again."""

from typing import Final

#: The playout policy's. Those that end in `_odds` are the chance that a later score card adds to
#: a group. The others are in units of the score table's own scale (see `outlook.table_scale`).
POLICY: Final[dict[str, float]] = {
    "number_odds": 0.15,
    "beauty_odds": 0.15,
    "any_beauty_odds": 0.25,
    "colour_odds": 0.3,
    "white_odds": 0.15,
    "black_odds": 0.12,
    "new_colour_odds": 0.12,
    "straight_odds": 0.08,
    "set": 0.8,
    "peng": 0.8,
    "fifth": 0.0,
    "tzq": 0.4,
    "zero": 0.2,
    "card": 0.05,
    "promise": 0.2,
    "late": 0.3,
    "beauty_set": 0.2,
    "second_set": 0.5,
    "muster": 2.0,
    "raid": 0.5,
    "idle_raid": 0.05,
    "salvage": 0.0,
    "redeploy": -0.1,
    "early_redeploy": -0.3,
    "free_muster": 0.5,
    "free_raid": 0.4,
    "top_for_set": 0.5,
    "top_for_peng": 0.6,
    "partner": 0.15,
    "discard": 0.3,
}

#: The evaluator's: see `winning.py`.
WINNING: Final[dict[str, float]] = {
    "lead": 0.9,
    "distance": 0.4,
    "crowd": 0.1,
    "team": 0.5,
}
