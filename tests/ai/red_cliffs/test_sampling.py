from collections import Counter
from itertools import islice

import pytest

from battletable_ai.red_cliffs import GAME_AI
from battletable_ai.red_cliffs.engine.memory import Memory
from battletable_ai.search.rng import Rng
from battletable_games.chance_sources import SeededChance
from battletable_games.red_cliffs.engine.cards import EVENT, NO_CARD, TZQ
from battletable_games.red_cliffs.engine.events import (
    DrawReason,
    Drew,
    Raided,
    Reshuffled,
    RoundBegan,
)
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.state import undealt
from battletable_games.red_cliffs.notation import parse_cards
from battletable_games.red_cliffs.position import position
from battletable_games.state import events_for
from tests.ai.red_cliffs.seats import TABLES, decisions_of_a_game
from tests.support.decisions import view_message
from tests.support.red_cliffs import play


def samples(view, history, count=40):
    worlds, rng = GAME_AI.worlds(view, history), Rng(1)
    return [worlds.sample(rng) for _ in range(count)]


def dealt(seats):
    state = undealt(DEFAULT_RULES, seats, seats, 0)
    return state, events_for(0, state.proceed(SeededChance(1)))


@pytest.mark.parametrize("table", TABLES)
def test_worlds_keep_the_deck_and_give_the_seat_its_view_and_moves(table):
    for state, decision in islice(decisions_of_a_game(*table), 0, None, 3):
        view, history = decision.view, decision.history
        for remembered in (history, (), history[len(history) // 2 :]):
            (world,) = samples(view, remembered, 1)
            assert sorted(world.all_cards()) == sorted(state.all_cards())
            assert view_message(decision.game, world.view(view.seat)) == view_message(
                decision.game, view
            )
            assert world.moves(view.seat) == decision.moves
            assert not any(EVENT in hand for hand in world.hands)


@pytest.mark.parametrize("table", TABLES)
def test_what_memory_is_sure_of_is_true(table):
    for state, decision in islice(decisions_of_a_game(*table), 0, None, 3):
        memory = Memory(state.seats, decision.history)
        assert Counter(memory.trash) <= Counter(state.trash)
        for sightings, hand in zip(memory.hands, state.hands, strict=True):
            assert Counter(s.card for s in sightings if s.chance == 1) <= Counter(hand)


def test_at_two_seats_memory_knows_the_trash_but_for_the_other_seats_last_hand():
    state, decision = next(
        found for found in decisions_of_a_game("default", 2, 2) if found[0].round == 2
    )
    assert not any(isinstance(event, Reshuffled) for event in decision.history)
    known = Memory(2, decision.history).trash
    assert len(known) > 20
    assert len(state.trash) - len(known) <= 7
    for world in samples(decision.view, decision.history):
        assert Counter(known) <= Counter(world.trash)


def test_worlds_differ_in_hands_and_in_the_draw_pile():
    state, history = dealt(2)
    worlds = samples(state.view(0), history)
    assert len({tuple(world.hands[1]) for world in worlds}) == len(worlds)
    assert len({world.draw_pile.find(EVENT) for world in worlds}) > 20


def test_every_seat_holds_the_tzq_that_it_was_dealt():
    state, history = dealt(4)
    assert all(TZQ in hand for world in samples(state.view(0), history) for hand in world.hands)


def test_a_salvaged_card_stays_in_its_hand():
    state = position("G0 R1 R5 B8", "R2 R3 G9", b="W7 Gma", c="B4")
    history = events_for(1, play(state, "play G0", "salvage W7 B"))
    (salvaged,) = parse_cards("W7")
    assert all(salvaged in world.hands[0] for world in samples(state.view(1), history))
    assert not all(salvaged in world.hands[0] for world in samples(state.view(1), ()))


def test_an_unseen_raid_may_have_taken_a_known_card():
    state = position("R1", "R2 R3", "R4 R5 R6")
    history = [RoundBegan(1, 0, 3), Drew(2, 3, (), DrawReason.DEAL), Raided(1, 2, NO_CARD)]
    memory = Memory(3, history)
    assert [(s.card, s.chance) for s in memory.hands[1]] == [(TZQ, 1.0), (TZQ, 0.25)]
    assert [(s.card, s.chance) for s in memory.hands[2]] == [(TZQ, 0.75)]
    kept = sum(TZQ in world.hands[2] for world in samples(state.view(0), history, 200))
    assert 130 < kept < 185
