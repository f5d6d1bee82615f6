"""What a worker process does. It is given one seat's update as bytes, and nothing else of a game.

A search is seeded from that update, so the same knowledge always gives the same answer.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from battletable.v1.update_pb2 import Update
from battletable_ai import Budget, Estimate, analyse
from battletable_ai.game_ai import find_ai
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision
from battletable_games.messages import read_decision
from battletable_games.registry import find_game

MOST_OPTIONS = 3

_SHORTLIST_SHARE = 0.4
_RUNS = 6


class Advice(NamedTuple):
    #: The estimated move, and those that best follow it before anybody is told anything.
    moves: tuple[int, ...]
    estimate: Estimate


def advise(update: bytes, budget: Budget, sequel: Budget) -> list[Advice]:
    """The best few options. Each is followed to the end of its series, on the `sequel` budget."""
    decision, seed = _read(update), zlib.crc32(update)
    distinct: dict[frozenset[int], Advice] = {}
    shortlist = analyse(decision, seed, budget.scaled(_SHORTLIST_SHARE))[: MOST_OPTIONS + 1]
    among = [estimate.move for estimate in shortlist]
    for estimate in _compare(decision, among, seed, budget.scaled(1 - _SHORTLIST_SHARE)):
        if len(distinct) < MOST_OPTIONS:
            moves = _series(decision, estimate.move, seed, sequel)
            distinct.setdefault(frozenset(moves), Advice(moves, estimate))
    return list(distinct.values())


def weigh(update: bytes, budget: Budget, among: Sequence[int] = ()) -> list[Estimate]:
    """Every option, best first. `among` a few of them, several searches in fresh worlds."""
    decision, seed = _read(update), zlib.crc32(update)
    return _compare(decision, among, seed, budget) if among else analyse(decision, seed, budget)


def pooled(runs: Sequence[Sequence[Estimate]]) -> list[Estimate]:
    """One estimate for each move, best first, from several searches of the same moves.

    A search settles early on how it would go on after each move, and another seed may settle
    differently. No single search can see that noise, so the spread between searches counts too.
    """
    by_move = {
        first.move: [each for run in runs for each in run if each.move == first.move]
        for first in runs[0]
    }
    chances = {move: fmean(each.chance for each in found) for move, found in by_move.items()}
    ranked = sorted(by_move, key=lambda move: -chances[move])
    estimates = []
    for move in ranked:
        own = by_move[move]
        pairs = list(zip(by_move[ranked[0]], own, strict=True))
        losses = [best.chance - each.chance for best, each in pairs]
        doubts = [hypot(best.loss_error, each.loss_error) for best, each in pairs]
        estimates.append(
            Estimate(
                move=move,
                visits=sum(each.visits for each in own),
                chance=chances[move],
                error=_error([each.chance for each in own], [each.error for each in own]),
                loss=fmean(losses),
                loss_error=0.0 if move == ranked[0] else _error(losses, doubts),
            )
        )
    return estimates


def _error(values: Sequence[float], errors: Sequence[float]) -> float:
    """Of the values' mean: by their own errors or by their spread, whichever is larger."""
    return max(hypot(*errors) / len(errors), stdev(values) / sqrt(len(values)))


def _compare(decision: Decision, moves: Sequence[int], seed: int, budget: Budget) -> list[Estimate]:
    decision, share = replace(decision, moves=moves), budget.scaled(1 / _RUNS)
    return pooled([analyse(decision, seed + 1 + run, share) for run in range(_RUNS)])


def _read(serialized: bytes) -> Decision:
    update = Update.FromString(serialized)
    return read_decision(find_game(update.table.game), update)


def _series(decision: Decision, first: int, seed: int, budget: Budget) -> tuple[int, ...]:
    # A move that tells nobody anything leads to the same view in every world, so any one will do.
    seat, rng = decision.view.seat, Rng(seed)
    world = find_ai(decision.game.id).worlds(decision.view, decision.history).sample(rng)
    moves = [first]
    while not world.play(seat, moves[-1], rng) and (offered := world.moves(seat)):
        following = replace(decision, view=world.view(seat), moves=offered)
        moves.append(analyse(following, seed, budget)[0].move if offered[1:] else offered[0])
    return tuple(moves)
