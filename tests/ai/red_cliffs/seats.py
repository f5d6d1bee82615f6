"""Decisions as a seat meets them, from positions and from whole games."""

import random

from battletable.v1.update_pb2 import Update
from battletable_ai.red_cliffs import GAME_AI
from battletable_ai.search.rng import Rng
from battletable_games.chance_sources import SeededChance
from battletable_games.decision import Decision
from battletable_games.red_cliffs.engine.cards import EVENT
from battletable_games.red_cliffs.engine.state import undealt
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.state import events_for
from tests.support.red_cliffs import with_hidden
from tests.support.rule_variants import variants_of

RULES = variants_of(RED_CLIFFS)
#: Rules, seats and sides.
TABLES = [
    ("default", 2, 2),
    ("default", 4, 2),
    ("long", 9, 3),
    ("plain", 3, 3),
    ("hurried", 5, 5),
    ("famine", 7, 7),
]
DECIDING_PHASES = {Phase.PENG, Phase.ACTIONS, Phase.LEFTOVERS, Phase.BEAUTY, Phase.TARGET}


def decision_in(state, history=(), seat=None):
    seat = state.owing()[0] if seat is None else seat
    return Decision(RED_CLIFFS, state.view(seat), tuple(history), state.moves(seat))


def decisions_of_a_game(rules, seats, sides, seed=1):
    """Each true state with its decision, in a game of the policy's and random moves mixed."""
    state, chance = undealt(RULES[rules], seats, sides), SeededChance(seed)
    rng, histories = random.Random(seed), [[] for _ in range(seats)]
    while not state.is_over():
        if state.can_advance():
            notices = state.proceed(chance)
        else:
            seat = rng.choice(state.owing())
            decision = decision_in(state, histories[seat], seat)
            yield state, decision
            if rng.random() < 0.25:
                move = rng.choice(decision.moves)
            else:
                move = GAME_AI.policy(decision.view).move(state, seat, Rng(0))
            notices = state.play(seat, move, chance)
        for viewer, history in enumerate(histories):
            history += events_for(viewer, notices)


def with_other_secrets(state, seat, seed):
    """The same position, with every card that the seat cannot see dealt anew."""
    hands = [hand.listed() for hand in state.hands]
    draw_pile, trash = state.draw_pile.listed(), state.trash.listed()
    places = [
        (cards, index)
        for cards in (*hands[:seat], *hands[seat + 1 :], draw_pile, trash)
        for index, card in enumerate(cards)
        if card != EVENT
    ]
    hidden = [cards[index] for cards, index in places]
    random.Random(seed).shuffle(hidden)
    for (cards, index), card in zip(places, hidden, strict=True):
        cards[index] = card
    return with_hidden(state, hands, draw_pile, trash)


def view_message(view):
    message = Update()
    RED_CLIFFS.write_view(view, message)
    return message
