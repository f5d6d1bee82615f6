"""What a seat is shown, in one position or all through a game."""

import random

from battletable.v1.update_pb2 import Update
from battletable_games.chance_sources import SeededChance
from battletable_games.decision import Decision
from battletable_games.playthrough import Playthrough


def view_message(game, view):
    message = Update()
    game.write_view(view, message)
    return message


def decision_at(game, state, history=(), seat=None):
    seat = state.owing()[0] if seat is None else seat
    return Decision(game, state.view(seat), tuple(history), state.moves(seat))


def decisions_to_the_end(game, state, seed, choose, random_share):
    """The true state with each decision, in a game of `choose`'s moves and some random ones."""
    playthrough, rng = Playthrough(game, state, SeededChance(seed)), random.Random(seed)
    while playthrough.next_seat() is not None:
        seat = rng.choice(state.owing())
        decision = playthrough.decision(seat)
        yield state, decision
        at_random = rng.random() < random_share
        playthrough.play(seat, rng.choice(decision.moves) if at_random else choose(decision))
