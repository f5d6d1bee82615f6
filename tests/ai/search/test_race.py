"""The search on the Monty Hall problem, whose answer is known.

A prize is behind one of three doors. The guest may settle for a fixed chance of winning, or pick
door 0. The host then opens another door that has no prize, and the guest stays or switches.
Staying wins 1/3 of the time and switching 2/3. A search that used the hidden prize would find 1.
"""

import sys
from copy import copy
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import pytest

ROOT = Path(__file__).parents[3]


def from_source(folder, name):
    path = (ROOT / folder).joinpath(*name.split(".")).with_suffix(".py")
    spec = spec_from_file_location(name, path)
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


# A compiled `State` cannot be subclassed here, so these tests get interpreted copies of their own.
with patch.dict(sys.modules):
    from_source("games", "battletable_games.chance")
    State = from_source("games", "battletable_games.state").State
    rng, model, _, race = (
        from_source("ai", f"battletable_ai.search.{name}")
        for name in ("rng", "model", "tree", "race")
    )

GUEST, HOST = 0, 1
DOORS = (0, 1, 2)
PICK, SETTLE = 10, 11


class MontyHall(State):
    """After `PICK`, a move is a door: the one that the host opens, then the guest's last word."""

    def __init__(self, prize, offer):
        super().__init__(seats=2, sides=2)
        self.prize, self.offer = prize, offer
        self.played = ()
        self.won = None

    def owing(self):
        return [HOST if len(self.played) == 1 else GUEST]

    def moves(self, seat):
        if not self.played:
            return [SETTLE, PICK]
        barred = (0, self.prize) if seat == HOST else (self.played[1],)
        return [door for door in DOORS if door not in barred]

    def apply(self, seat, move, chance):
        self.played += (move,)
        if move == SETTLE:
            self.won = chance.fraction() < self.offer
        elif len(self.played) == 3:
            self.won = move == self.prize

    def can_advance(self):
        return False

    def is_over(self):
        return self.won is not None

    def winners(self):
        return [GUEST if self.won else HOST]

    def copy(self):
        return copy(self)


class AnyPrize(model.Worlds):
    def __init__(self, offer):
        self.offer = offer

    def sample(self, rng):
        return MontyHall(rng.below(3), self.offer)


class Staying(model.Policy):
    """The guest stays, so only the tree can find out that switching is better."""

    def move(self, world, seat, rng):
        return rng.pick("door", world.moves(seat)) if seat == HOST else 0


class StayingWithTree(Staying):
    def position(self, world, seat):
        return model.fold(1, world.played[1])


def search(offer, policy, seed, thorough=False):
    found = race.Race(AnyPrize(offer), policy, GUEST, [SETTLE, PICK], rng.Rng(seed))
    found.run(6000, lambda: 0.0, thorough)
    return found


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("offer", "best"), [(0.5, PICK), (0.8, SETTLE)])
def test_the_search_settles_only_for_more_than_two_thirds(offer, best, seed):
    assert search(offer, StayingWithTree(), seed).remaining[0].move == best


@pytest.mark.parametrize(("policy", "chance"), [(StayingWithTree(), 2 / 3), (Staying(), 1 / 3)])
def test_each_move_is_valued_at_its_true_chance(policy, chance):
    settle, pick = search(0.5, policy, seed=1, thorough=True).candidates
    assert fmean(settle.results) == pytest.approx(0.5, abs=0.03)
    assert fmean(pick.results) == pytest.approx(chance, abs=0.03)
