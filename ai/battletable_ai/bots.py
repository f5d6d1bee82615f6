"""How each level chooses a move, from nothing but its seat's `Decision` and a seed."""

from math import exp

from battletable_ai.analysis import estimates
from battletable_ai.game_ai import AnyGameAI, find_ai
from battletable_ai.levels import SEARCHING_LEVELS, Budget, check_level
from battletable_ai.search.race import Race
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision


def choose(level: str, decision: Decision, seed: int, seconds: float | None = None) -> int:
    """One of the decision's moves: always the same one, unless `seconds` cuts the search short."""
    budget = Budget(level_simulations(level, find_ai(decision.game.id)), seconds)
    return choose_within(level, decision, seed, budget)


def level_simulations(level: str, game_ai: AnyGameAI) -> int:
    return game_ai.simulations[level] if check_level(level) in SEARCHING_LEVELS else 1


def choose_within(
    level: str, decision: Decision, seed: int, budget: Budget, game_ai: AnyGameAI | None = None
) -> int:
    """As `choose`, but with this budget, and perhaps with another `GameAI` than the game's."""
    check_level(level)
    view, moves = decision.view, list(decision.moves)
    if len(moves) == 1:
        return moves[0]
    rng = Rng(seed)
    if level == "random":
        return rng.pick("move", moves)
    game_ai = game_ai or find_ai(decision.game.id)
    if level == "greedy":
        return game_ai.greedy(view, moves)

    # Like a beginner, `easy` counts no cards and settles for a move that looks good enough.
    beginner = level == "easy"
    budget = budget.scaled(game_ai.effort(view))
    time_spent = budget.start()
    worlds = game_ai.worlds(view, () if beginner else decision.history)
    race = Race(worlds, game_ai.policy(view), view.seat, moves, rng)
    race.run(budget.simulations, time_spent, False)
    looseness = max(game_ai.mixing(view), game_ai.carelessness if beginner else 0.0)
    if not looseness:
        return race.remaining[0].move
    tried = estimates(race)
    return tried[rng.weighted([exp(-estimate.loss / looseness) for estimate in tried])].move
