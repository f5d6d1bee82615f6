"""Games with no search, and what the network should learn from them.

The playout policy makes most moves, since it is ten times as quick as the network and its games
teach nearly as much.
"""

from typing import Final

from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.blind import blinded, play_blind
from battletable_ai.red_cliffs.engine.judge import Judge
from battletable_ai.search.experience import Experience, Trace
from battletable_ai.search.ratings import chance_of, index_of_best, pick
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.peng import first_in_line
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import Phase

# The network makes one move in this many. Of those, one in this many is any move at all, since a
# search asks about poor moves too.
_NETWORK_MOVE: Final = 6
_ODD_MOVE: Final = 6
_LOOSENESS: Final = 0.04


def learn_from_game(judge: Judge, world: RedCliffsState, rng: Rng, experience: Experience) -> None:
    traces = [Trace(experience) for _ in range(world.seats)]
    turn: i64 = 0
    while not world.is_over():
        if world.can_advance():
            world.advance(rng)
            continue
        if world.phase is Phase.ACTIONS and world.turn != turn:
            turn = world.turn
            # Where a playout stops: the seat before has just had its turn.
            before = (world.active_seat + world.seats - 1) % world.seats
            if turn > 1 and not world.last_lap:
                _keep(judge, world, before, traces[before])
        seat = _deciding_seat(world)
        blind, move = blinded(world, seat), _explore(judge, world, seat, traces, rng)
        world.apply(seat, move, rng)
        if not play_blind(blind, seat, move, rng) and not blind.is_over():
            _keep(judge, blind, seat, traces[seat])
    for other, trace in enumerate(traces):
        trace.end(1.0 if world.side_of(other) == world.winning_side else 0.0)


def _keep(judge: Judge, state: RedCliffsState, seat: i64, trace: Trace) -> None:
    rating = judge.rating(state, seat)
    trace.add(judge.inputs.rows.last(), rating, judge.guess)


def _explore(judge: Judge, world: RedCliffsState, seat: i64, traces: list[Trace], rng: Rng) -> i64:
    if rng.below(_NETWORK_MOVE):
        return judge.playout_moves.best_move(world, seat)
    moves, is_odd = judge.likely_moves(world, seat), not rng.below(_ODD_MOVE)
    if len(moves) == 1:
        return moves[0]
    if is_odd:
        moves.append(rng.pick("move", world.moves(seat)))
    ratings = judge.ratings(world, seat, moves, False)
    index: i64 = len(moves) - 1 if is_odd else pick(ratings, _LOOSENESS, rng)
    regret = chance_of(ratings[index_of_best(ratings)]) - chance_of(ratings[index])
    for other, trace in enumerate(traces):
        is_ally = world.side_of(other) == world.side_of(seat)
        trace.regret += regret if is_ally else -regret / float(world.sides - 1)
    return moves[index]


def winning_side(judges: list[Judge], world: RedCliffsState, rng: Rng) -> int:
    """Of a game in which each side makes the moves that its judge rates best."""
    while not world.is_over():
        if world.can_advance():
            world.advance(rng)
        else:
            seat = _deciding_seat(world)
            world.apply(seat, judges[world.side_of(seat)].move(world, seat), rng)
    return world.winning_side


def _deciding_seat(world: RedCliffsState) -> i64:
    return first_in_line(world) if world.phase is Phase.PENG else world.deciding_seat
