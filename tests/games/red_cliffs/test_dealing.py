from collections import Counter

import pytest

from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.red_cliffs.engine import events
from battletable_games.red_cliffs.engine.cards import EVENT, TZQ, deck
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.position import position
from battletable_games.red_cliffs.words.events import side_name
from battletable_games.state import SPECTATOR
from tests.support.red_cliffs import card_with, cards, piles, play, rules, told

NO_COMMANDS = rules(commands_enabled=False)


def dealt(seats, team_size=1, rules=DEFAULT_RULES, starter=None, seed=0):
    state = RED_CLIFFS.new_state(Setup(Shape(seats, team_size), rules, starter))
    return state, play(state, "go", seed=seed)


def between_rounds(**where):
    """Seat 1 has ended the first round with a full hand, so it drew nothing."""
    state = position("", "R1 R2 R4 R5 R7 R8", active_seat=1, last_lap=True, **where)
    play(state, "end")
    return state


def test_rc_3_there_are_eleven_tables():
    assert sorted(RED_CLIFFS.shapes) == sorted(
        [*((seats, 1) for seats in range(2, 8)), (4, 2), (6, 2), (8, 2), (6, 3), (9, 3)]
    )


def test_rc_3_teammates_do_not_see_each_others_hands():
    state, notices = dealt(4, 2)
    assert state.view(0).hand == tuple(state.hands[0])
    assert {drew.seat for drew in told(notices, events.Drew, 0) if drew.cards} == {0}


@pytest.mark.parametrize(
    ("shape", "sides"), [((8, 2), "01230123"), ((6, 3), "010101"), ((9, 3), "012012012")]
)
def test_rc_4_seats_go_to_the_teams_in_turn(shape, sides):
    state, _ = dealt(*shape)
    assert "".join(str(state.side_of(seat)) for seat in range(state.seats)) == sides


def test_rc_4_teams_are_named_by_colour():
    names = [side_name(side, 4, "abcdefgh") for side in range(4)]
    assert names == ["Team Red", "Team Blue", "Team Green", "Team White"]


def test_rc_5_each_seat_gets_another_command_card_at_random():
    hands = {dealt(9, 3, seed=seed)[0].commands for seed in range(5)}
    assert len(hands) == 5
    assert all(len(set(commands)) == 9 for commands in hands)


def test_rc_5_command_cards_last_the_whole_game():
    state = between_rounds(commands={0: "Rally", 1: "Decoy"})
    before = state.commands
    play(state, "go")
    assert (state.round, state.commands) == (2, before)


def test_too_few_command_cards_are_dealt_again():
    state, _ = dealt(7, rules=rules(commands=DEFAULT_RULES.commands[:3]))
    assert sorted(Counter(state.commands).values()) == [2, 2, 3]


def test_rc_6_command_cards_are_public_and_scores_start_at_0():
    state, _ = dealt(3)
    view = state.view(SPECTATOR)
    assert (view.commands, len(view.commands), view.scores) == (state.commands, 3, (0, 0, 0))


def test_rc_6_the_host_or_a_lot_picks_the_starter():
    assert {dealt(3, starter=2, seed=seed)[0].active_seat for seed in range(12)} == {2}
    assert {dealt(3, seed=seed)[0].active_seat for seed in range(12)} == {0, 1, 2}


def test_rc_7_the_first_deal_is_a_tzq_and_five_shuffled_cards():
    state, _ = dealt(7, rules=NO_COMMANDS, starter=0)
    assert [len(hand) for hand in state.hands] == [7, 6, 6, 6, 6, 6, 6]  # Seat 0 has drawn.
    assert all(TZQ in hand for hand in state.hands)
    assert piles(state) == ("", "", "")
    assert state.hands != dealt(7, rules=NO_COMMANDS, starter=0, seed=1)[0].hands


def test_rc_7_later_deals_take_tzqs_from_the_trash_and_do_not_shuffle():
    state = between_rounds(trash="TZQ TZQ TZQ", draw="B1 B2 B3 B4 B5 G1 G2 G3 G4 G5 G9")
    rest = list(state.draw_pile)[:-11]
    play(state, "go")
    assert state.hands == [cards("G1 G2 G3 G4 G5 TZQ"), cards("B1 B2 B3 B4 B5 G9 TZQ")]
    assert (state.draw_pile, list(state.trash).count(TZQ)) == (rest, 1)


def test_rc_7_an_event_in_the_deal_is_replaced_and_shuffled_back():
    state = between_rounds(trash="TZQ TZQ", draw="B1 B2 Event B3 B4 B5 G1 G2 G3 G4 G5")
    rest = list(state.draw_pile)[:-11]
    notices = play(state, "go")
    assert state.hands[0] == cards("G1 G2 G3 G4 G5 TZQ")
    assert EVENT in state.draw_pile
    assert list(state.draw_pile)[:20] != rest[:20]
    assert told(notices, events.EventReturned)
    assert not told(notices, events.EventResolved)


def test_rc_8_missing_tzqs_come_from_the_draw_pile_which_is_shuffled():
    state = between_rounds(trash="TZQ")
    bottom = [card for card in state.draw_pile if card != TZQ][:20]
    notices = play(state, "go")
    assert told(notices, events.RoundBegan) == [events.RoundBegan(2, 1, 1)]
    assert all(TZQ in hand for hand in state.hands)
    assert [card for card in state.draw_pile if card != TZQ][:20] != bottom
    assert sorted(state.all_cards()) == deck()


def test_the_event_can_be_left_out():
    state, _ = dealt(2, rules=rules(event_enabled=False))
    assert sorted(state.all_cards()) == deck()[:-1]


@pytest.mark.parametrize(
    ("card", "size"), [(card_with(hand_limit=1), 6), (card_with(extra_deal=2), 8)]
)
def test_only_extra_deal_changes_the_deal(card, size):
    state, _ = dealt(2, rules=rules(commands=(card,)), starter=0)
    assert len(state.hands[1]) == size
