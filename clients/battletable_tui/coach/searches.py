"""What a worker process does. It is given one seat's update as bytes, and nothing else of a game.

A search is seeded from that update, so the same knowledge always gives the same answer.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from battletable.v1.update_pb2 import Update
from battletable_ai import Budget, Estimate, analyse
from battletable_ai.minds import find_mind
from battletable_ai.search.rng import Rng
from battletable_games.decision import Decision, read_decision
from battletable_games.registry import find_game

MOST_OPTIONS = 3


class Advice(NamedTuple):
    #: The estimated move, and those that best follow it before anybody is told anything.
    moves: tuple[int, ...]
    estimate: Estimate


def advise(update: bytes, budget: Budget, sequel: Budget | None) -> list[Advice]:
    """The best few options. With a `sequel` budget, each is followed to the end of its series."""
    decision, seed = _read(update), zlib.crc32(update)
    distinct: dict[frozenset[int], Advice] = {}
    for estimate in analyse(decision, seed, budget)[: MOST_OPTIONS + 1]:
        if len(distinct) < MOST_OPTIONS:
            moves = _series(decision, estimate.move, seed, sequel) if sequel else (estimate.move,)
            distinct.setdefault(frozenset(moves), Advice(moves, estimate))
    return list(distinct.values())


def weigh(update: bytes, budget: Budget, among: Sequence[int] = ()) -> list[Estimate]:
    """Every option, best first. A search `among` a few of them deals its own, fresh worlds."""
    decision, seed = _read(update), zlib.crc32(update)
    if among:
        decision, seed = replace(decision, moves=among), seed + 1
    return analyse(decision, seed, budget)


def _read(serialized: bytes) -> Decision:
    update = Update.FromString(serialized)
    return read_decision(find_game(update.table.game), update)


def _series(decision: Decision, first: int, seed: int, budget: Budget) -> tuple[int, ...]:
    # A move that tells nobody anything leads to the same view in every world, so any one will do.
    seat, rng = decision.view.seat, Rng(seed)
    world = find_mind(decision.game.id).worlds(decision.view, decision.history).sample(rng)
    moves = [first]
    while not world.play(seat, moves[-1], rng) and (offered := world.moves(seat)):
        following = replace(decision, view=world.view(seat), moves=offered)
        moves.append(analyse(following, seed, budget)[0].move if offered[1:] else offered[0])
    return tuple(moves)
