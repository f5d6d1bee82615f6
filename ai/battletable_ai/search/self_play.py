"""Policies against each other with no search, which is how their weights are fitted."""

from battletable_ai.search.model import ADVANCE, STOP, Policy
from battletable_ai.search.rng import Rng
from battletable_games.state import State


def play_policies(world: State, policies: list[Policy], rng: Rng) -> None:
    """Play on until `STOP`, with one policy for each seat."""
    while True:
        seat = policies[0].actor(world)
        if seat == STOP:
            return
        if seat == ADVANCE:
            world.advance(rng)
        else:
            world.apply(seat, policies[seat].move(world, seat, rng), rng)
