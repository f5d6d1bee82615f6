"""Decisions as a seat meets them, from positions and from whole games."""

import random
from functools import partial

from battletable_ai.red_cliffs import GAME_AI
from battletable_ai.search.rng import Rng
from battletable_games.red_cliffs.engine.cards import EVENT
from battletable_games.red_cliffs.engine.state import undealt
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from tests.support.decisions import decision_at, decisions_to_the_end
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
decision_in = partial(decision_at, RED_CLIFFS)


def decisions_of_a_game(rules, seats, sides, seed=1):
    state = undealt(RULES[rules], seats, sides)

    def by_policy(decision):
        return GAME_AI.policy(decision.view).move(state, decision.view.seat, Rng(0))

    return decisions_to_the_end(RED_CLIFFS, state, seed, by_policy, random_share=0.25)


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
