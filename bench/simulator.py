"""Random playouts through the public `World`, beside the same through the internal state.

Run it on the compiled build.
"""

import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median

from battletable_ai.search import simulation
from battletable_ai.search.rng import Rng
from battletable_bot import World
from battletable_games.game import AnyGame, Setup
from battletable_games.registry import GAMES

_FLOOR = 0.5
_ROUNDS = 15
_GAMES_A_ROUND = 40


def through_state(game: AnyGame, rng: Random) -> int:
    """Unchecked, and with no events. Both loops play the same games, and count their moves."""
    state = game.new_state(Setup(game.usual_shape, game.default_rules))
    chance, moves = Rng(rng.getrandbits(62)), 0
    while not state.is_over():
        if owing := state.owing():
            state.apply(owing[0], rng.choice(state.moves(owing[0])), chance)
            moves += 1
        else:
            state.advance(chance)
    return moves


def through_world(game: AnyGame, rng: Random) -> int:
    world, moves = World.new(game.id, rng=rng), 0
    while world.winners is None:
        seat = world.to_move[0]
        world.apply(seat, rng.choice(world.options(seat)))
        moves += 1
    return moves


def rate(playout: Callable[[AnyGame, Random], int], game: AnyGame, seed: int) -> float:
    rng, started = Random(seed), time.process_time()
    return sum(playout(game, rng) for _ in range(_GAMES_A_ROUND)) / (time.process_time() - started)


def main() -> None:
    if simulation.__file__.endswith(".py"):
        sys.exit("The simulator is not compiled here. Run `make bench`, which builds it.")
    print("Random moves a CPU second, from Python")
    for game in GAMES.values():
        # In turns, so that a change in the machine's load falls on both alike.
        rounds = [
            (rate(through_world, game, seed), rate(through_state, game, seed))
            for seed in range(_ROUNDS)
        ]
        public, internal = map(median, zip(*rounds, strict=True))
        ratio = median(world / state for world, state in rounds)
        print(
            f"  {game.title:<26}World {public:>9,.0f}  state {internal:>9,.0f}  "
            f"{ratio:.2f}x; floor {_FLOOR}x"
        )


if __name__ == "__main__":
    main()
