"""How each level chooses a move, from nothing but its seat's `Decision` and a seed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import exp

from battletable_ai.analysis import estimates
from battletable_ai.game_ai import AnyGameAI, find_ai
from battletable_ai.levels import SEARCHING_LEVELS, Budget, check_level, usual_seconds
from battletable_ai.search.race import Race
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision


def choose(level: str, decision: Decision, seed: int, seconds: float | None = None) -> int:
    """One of the decision's moves: always the same one, unless `seconds` cuts the search short."""
    return choose_within(level, decision, seed, Budget(level_simulations(level, decision), seconds))


def level_seconds(level: str, game_id: str) -> float:
    """The longest that a bot at a table searches for one decision."""
    return min(usual_seconds(level), find_ai(game_id).most_seconds)


def level_simulations(level: str, decision: Decision) -> int:
    if check_level(level) not in SEARCHING_LEVELS or len(decision.moves) == 1:
        return 1
    game_ai = find_ai(decision.game.id)
    if level == "hard":
        return game_ai.strongest().hard_simulations(decision.view)
    return game_ai.simulations[level]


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
    if level == "hard":
        game_ai = game_ai.strongest()

    # Like a beginner, `easy` counts no cards and settles for a move that looks good enough.
    beginner = level == "easy"
    race = _search(replace(decision, history=()) if beginner else decision, rng, budget, game_ai)
    looseness = max(game_ai.mixing(view), game_ai.carelessness if beginner else 0.0)
    if not looseness:
        return race.remaining[0].move
    tried = estimates(race)
    return tried[rng.weighted([exp(-estimate.loss / looseness) for estimate in tried])].move


def losses_at_hard(decision: Decision, seed: int, seconds: float) -> dict[int, float]:
    """One of several searches for `agreed_move`: each tried move's loss, from the best."""
    budget = Budget(level_simulations("hard", decision), seconds)
    race = _search(decision, Rng(seed), budget, find_ai(decision.game.id).strongest())
    return {estimate.move: estimate.loss for estimate in estimates(race)}


def agreed_move(searches: Sequence[Mapping[int, float]]) -> int:
    """Of the searches' best moves, the one that loses least over them all."""
    best_moves = [next(iter(losses)) for losses in searches]
    return min(best_moves, key=lambda move: sum(losses.get(move, 1.0) for losses in searches))


def _search(decision: Decision, rng: Rng, budget: Budget, game_ai: AnyGameAI) -> Race:
    view, moves = decision.view, list(decision.moves)
    budget = budget.scaled(game_ai.effort(view))
    time_spent = budget.start()
    worlds, policy = game_ai.worlds(view, decision.history), game_ai.policy(view)
    race = Race(worlds, policy, view.seat, moves, rng)
    race.run(budget.simulations, time_spent, False)
    if race.is_lost:
        policy.for_score = True
        race = Race(worlds, policy, view.seat, moves, rng)
        race.run(max(1, budget.simulations // 2), lambda: max(0.0, 2 * time_spent() - 1), False)
    return race
