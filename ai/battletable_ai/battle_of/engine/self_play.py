"""Games of the network against itself, with no search, and what it should learn from them."""

from typing import Final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.judge import Judge
from battletable_ai.search.experience import Experience, Trace
from battletable_ai.search.ratings import chance_of, index_of_best, pick
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.rules import BattleRules

# Near-equal moves all get played, and one move in this many is any at all, since a search asks
# about poor moves too.
_LOOSENESS: Final = 0.03
_ODD_MOVE: Final = 25
#: See `Trace`.
TRUST: Final = 0.3


def learn_from_game(judge: Judge, rules: BattleRules, rng: Rng, experience: Experience) -> None:
    world, traces = CountedBattle(rules), [Trace(experience, TRUST), Trace(experience, TRUST)]
    turn: i64 = 0
    while not world.is_over():
        if world.turn != turn:
            turn = world.turn
            for seat, trace in enumerate(traces):
                rating = judge.rating(world, seat)
                trace.add(judge.inputs.rows.last(), rating, 0.0)
        if world.can_advance():
            world.advance(rng)
        else:
            seat = world.owing()[0]
            world.apply(seat, explore(judge, world, seat, traces[seat], rng), rng)
    winners = world.winners()
    for seat, trace in enumerate(traces):
        trace.end(0.5 if not winners else 1.0 if winners[0] == seat else 0.0)


def explore(judge: Judge, world: CountedBattle, seat: i64, trace: Trace, rng: Rng) -> i64:
    """Mostly the best move. The position after it joins the trace."""
    moves = world.moves(seat)
    ratings = judge.ratings(world, seat, moves)
    index = pick(ratings, _LOOSENESS, rng) if rng.below(_ODD_MOVE) else rng.below(len(moves))
    trace.regret = chance_of(ratings[index_of_best(ratings)]) - chance_of(ratings[index])
    judge.inputs.write_after(moves[index])
    trace.add(judge.inputs.rows.last(), ratings[index], 0.0)
    return moves[index]


def winning_seat(judges: list[Judge], rules: BattleRules, rng: Rng) -> int | None:
    """Of a game in which each seat makes the moves that its judge rates best."""
    world = CountedBattle(rules)
    while not world.is_over():
        if world.can_advance():
            world.advance(rng)
        else:
            seat = world.owing()[0]
            world.apply(seat, judges[seat].move(world, seat, 0.0, rng), rng)
    return world.winners()[0] if world.winners() else None
