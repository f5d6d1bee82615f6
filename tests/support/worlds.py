"""Plays and compares the public simulator's worlds."""

from itertools import count, islice

import pytest

from battletable_games.registry import GAMES
from tests.support.rule_variants import variants_of


def _tables():
    for game in GAMES.values():
        for (name, rules), shape in zip(
            variants_of(game).items(), game.shapes[::2] * 9, strict=False
        ):
            table = {"game": game.id, **shape._asdict(), "rules": game.write_rules(rules)}
            yield pytest.param(table, id=f"{game.id}-{name}-{shape.seats}")


#: The arguments of `World.new`, for each variant of the rules at some shape of table.
each_table = pytest.mark.parametrize("table", list(_tables()))


def play_on(world, rng, moves=None):
    """Random moves: so many, or to the end."""
    for _ in islice(count(), moves):
        if world.winners is not None:
            return
        seat = rng.choice(world.to_move)
        world.apply(seat, rng.choice(world.options(seat)))


def moments(world, rng, most):
    """The same world, every few random moves, until it ends."""
    for _ in range(most):
        if world.winners is not None:
            return
        yield world
        play_on(world, rng, rng.randint(1, 5))


def shown(view):
    return view.game, view.seat, view.table, view.red_cliffs, view.battle_of, list(view.events)


def everything(world):
    """Each seat's position, and so every hand."""
    views = map(world.view, range(len(world.view(0).table.seats)))
    return world.to_move, [(view.red_cliffs, view.battle_of) for view in views]
