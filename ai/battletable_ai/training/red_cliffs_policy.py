"""Fits the weights of the Red Cliffs playout policy, by playing changes against each other."""

import random
from statistics import fmean

from battletable_ai.red_cliffs import GAME_AI, WHOLE_ROUND
from battletable_ai.red_cliffs.engine.outlook import PLAIN_ODDS
from battletable_ai.red_cliffs.engine.policy import RedCliffsPolicy
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.search.model import Policy
from battletable_ai.search.rng import Rng
from battletable_ai.search.self_play import play_policies
from battletable_games.red_cliffs.engine.round_end import seat_points
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.state import undealt

NamedWeights = dict[str, float]

#: Each weight's first guess, and the size of a step that matters.
POLICY_START = {
    "number_odds": (0.05, 0.04),
    "beauty_odds": (0.05, 0.04),
    "any_beauty_odds": (0.25, 0.1),
    "colour_odds": (0.2, 0.08),
    "white_odds": (0.15, 0.06),
    "black_odds": (0.05, 0.05),
    "new_colour_odds": (0.05, 0.04),
    "straight_odds": (0.1, 0.02),
    "set": (1.5, 0.3),
    "fifth": (0.0, 0.3),
    **{f"two_sets_{held}": (2.7, 0.3) for held in range(5)},
    "pick_up": (0.1, 0.1),
    **{f"{who}_{held}": (0.4, 0.3) for who in ("peng", "closer_peng") for held in range(6)},
    "peng_behind": (0.0, 0.1),
    "peng_last_lap": (0.0, 0.3),
    "peng_own_turn": (-0.5, 0.25),
    "peng_refill": (1.0, 0.4),
    **{
        f"{effect}_{when}": (0.2, 0.2)
        for effect in ("raid", "muster", "salvage", "redeploy")
        for when in ("first", "before_set", "in_peng", "last")
    },
    "tzq": (0.6, 0.15),
    "spare_tzq": (0.4, 0.15),
    "zero": (0.2, 0.1),
    "card": (0.0, 0.1),
    "promise": (0.2, 0.1),
    "late": (0.3, 0.2),
    "hurried": (0.6, 0.25),
    "peng_thrift": (1.2, 0.3),
    "muster": (1.0, 0.4),
    "raid": (0.7, 0.4),
    "idle_raid": (0.3, 0.2),
    "salvage": (0.0, 0.3),
    "redeploy": (-0.3, 0.3),
    "idle_redeploy": (-0.1, 0.15),
    "early_muster": (0.3, 0.25),
    "early_raid": (0.5, 0.25),
    "early_salvage": (-0.5, 0.3),
    "early_redeploy": (-0.5, 0.3),
    "early_with_two": (0.0, 0.25),
    "needed_for_one": (-0.4, 0.3),
    "needed_for_two": (-0.8, 0.3),
    "free_muster": (0.5, 0.25),
    "free_raid": (0.5, 0.25),
    "top_for_set": (0.5, 0.25),
    "top_for_peng": (0.2, 0.2),
    "partner": (0.1, 0.06),
    "discard": (0.4, 0.2),
}

_DEALS_A_STEP = 300


def policy_with(weights: NamedWeights) -> Policy:
    policy_weights = PolicyWeights(DEFAULT_RULES, weights)
    return RedCliffsPolicy(policy_weights, GAME_AI.evaluator(policy_weights, 2, 2), 0, WHOLE_ROUND)


def margin(first: Policy, second: Policy, deals: int, seed: int) -> float:
    """Points a seat and round by which `first` beats `second`, at two and four seats."""
    rng = Rng(seed)
    total = 0.0
    for deal in range(deals):
        seats = 4 if deal % 3 == 0 else 2
        dealt = undealt(DEFAULT_RULES, seats, seats)
        dealt.advance(rng)
        for sign, pair in ((1, [first, second]), (-1, [second, first])):
            world = dealt.copy()
            play_policies(world, pair * (seats // 2), rng)
            lead = sum(seat_points(world, seat) * (-1) ** seat for seat in range(seats))
            total += sign * lead / seats
    return total / deals


def fit_policy(steps: int) -> NamedWeights:
    """SPSA: two opposite changes play each other, and the weights move towards the winner."""
    rng = random.Random(1)
    weights = {name: start for name, (start, _) in POLICY_START.items()}
    later: list[NamedWeights] = []
    for step in range(steps):
        nudge = {name: rng.choice((-size, size)) for name, (_, size) in POLICY_START.items()}
        up, down = (
            policy_with({name: weights[name] + sign * nudge[name] for name in weights})
            for sign in (1, -1)
        )
        lead = margin(up, down, _DEALS_A_STEP, step) * 0.25 * (1 - 0.8 * step / steps)
        weights = {name: weights[name] + lead * nudge[name] for name in weights}
        if step >= steps * 2 // 3:
            later.append(weights)
    means = {name: round(fmean(found[name] for found in later), 3) for name in weights}
    # The tables take odds below 0 for 0.
    return {name: max(mean, 0.0) if name in PLAIN_ODDS else mean for name, mean in means.items()}
