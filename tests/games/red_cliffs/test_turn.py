import pytest

from battletable_games.red_cliffs.engine.cards import PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.position import position
from tests.support.red_cliffs import (
    FIVE_SCORED,
    SIX_SCORED,
    card_with,
    cards,
    options,
    piles,
    play,
    rules,
)

NO_SETS = "R1 B1 R4 B4 R7 B7"
THREE_SETS = "R1 B1 G1 R4 B4 G4 R7 B7 G7"


def verbs(state):
    return sorted({text.split()[0] for text in options(state)})


def test_rc_20_a_turn_has_at_most_two_sets():
    state = position(THREE_SETS, "")
    play(state, "set R1 B1 G1 keep R1", "set R4 B4 G4 keep R4", "place B4 B", "place G4 B")
    assert (state.active_seat, options(state)) == (0, ["end"])


def test_extra_sets_allows_more():
    state = position("R7 B7 G7", "", sets_made=2, commands={0: card_with(extra_sets=1)})
    assert verbs(state) == ["end", "set"]


def test_rc_20_sets_and_zeros_go_in_any_order():
    state = position("B0 B0 R1 B1 G1", "", draw="R4 B4 G4 G9")
    play(state, "play B0", "set R1 B1 G1 keep R1", "play B0", "set R4 B4 G4 keep R4")
    assert state.score_cards[0] == cards("R1 R4")


def test_rc_20_an_idle_player_may_discard_one_or_two():
    state = position(NO_SETS, "")
    assert verbs(state) == ["discard", "end"]
    play(state, "discard R1 B")
    assert verbs(state) == ["discard", "end"]
    play(state, "discard B1 C")
    assert state.active_seat == 1


@pytest.mark.parametrize("move", ["set R1 B1 G1 keep R1", "play G0"])
def test_rc_20_a_player_who_acted_does_not_discard_at_will(move):
    state = position("R1 B1 G1 G0 R5", "", b="G9")
    play(state, move)
    while state.phase is Phase.LEFTOVERS:
        play(state, options(state)[0])
    assert state.active_seat == 0
    assert "discard" not in verbs(state)


def test_rc_21_a_turn_cannot_end_over_the_hand_limit():
    state = position(f"{NO_SETS} Rwa Rda Rda", "")
    for move in ("discard R1 B", "discard B1 C", "discard R4 B"):
        assert verbs(state) == ["discard"]
        play(state, move)
    assert state.active_seat == 1


def test_rc_21_after_acting_only_the_excess_is_discarded():
    state = position(f"{NO_SETS[:-3]} B0", "", draw="Rwa Rda")
    play(state, "play B0")
    assert verbs(state) == ["discard"]
    play(state, "discard R1 B")
    assert (state.active_seat, len(state.hands[0])) == (1, 6)


def test_rc_21_no_set_or_zero_follows_a_discard():
    state = position("R1 B1 G1 B0 R9", "")
    assert verbs(state) == ["discard", "end", "play", "set"]
    play(state, "discard R9 B")
    assert verbs(state) == ["discard", "end"]


def test_rc_22_a_set_is_three_hand_cards_or_two_and_a_top_card_and_any_one_is_kept():
    state = position("R1 B2 G3", "", a="TZQ", b="W1 G9", c="W4")
    assert options(state, "set") == [
        *(f"set R1 B2 G3 keep {card}" for card in ("R1", "B2", "G3")),
        *(f"set B2 G3 W4 from C keep {card}" for card in ("B2", "G3", "W4")),
    ]
    play(state, "set B2 G3 W4 from C keep W4", "place G3 C", "place B2 B")
    assert (state.score_cards[0], state.hands[0]) == (cards("W4"), cards("R1"))
    assert piles(state) == ("TZQ", "W1 G9 B2", "G3")


def test_rc_22_a_leftover_may_be_picked_up_for_the_second_set():
    state = position("R1 B2 G3 R4 R5", "")
    play(state, "set R1 B2 G3 keep R1", "set R4 R5 G3 from C keep G3")
    assert state.score_cards[0] == cards("R1 G3")


def test_rc_23_wild_cards_go_to_a():
    state = position("R0 TZQ B5 G0 TZQ", "", b="G9", c="G1")
    assert options(state, "discard G0") + options(state, "discard TZQ") == [
        "discard G0 A",
        "discard TZQ A",
    ]
    play(state, "set R0 B5 TZQ keep B5")
    assert piles(state) == ("R0 TZQ", "G9", "G1")


def test_rc_23_leftovers_go_to_b_or_c_in_any_order():
    state = position("R1 B2 G3 R9", "", b="G9", c="G7")
    play(state, "set R1 B2 G3 keep R1")
    assert options(state) == ["place B2 B", "place B2 C", "place G3 B", "place G3 C"]
    play(state, "place G3 C", "place B2 C")
    assert piles(state) == ("", "G9", "G7 G3 B2")


@pytest.mark.parametrize(("full", "empty"), ["bC", "cB"])
def test_rc_23_an_empty_pile_is_filled_first(full, empty):
    state = position("R1 B2 G3", "", **{full: "G9"})
    assert options(state, "discard R1") == [f"discard R1 {empty}"]
    play(state, "set R1 B2 G3 keep R1")
    assert options(state) == [f"place B2 {empty}", f"place G3 {empty}"]


def test_leftovers_that_leave_no_choice_are_placed_without_asking():
    state = position("R1 B2 G3 R9", "")
    play(state, "set R1 B2 G3 keep R1")
    assert (state.phase, piles(state)) == (Phase.ACTIONS, ("", "B2", "G3"))


@pytest.mark.parametrize("burnt", [(PILE_B,), (PILE_C,), (PILE_A, PILE_C)])
def test_rc_23_two_empty_piles_are_a_choice_if_the_event_takes_only_one(burnt):
    state = position("R1 B2 G3 R0 G2 G2", "", rules=rules(event_piles=burnt))
    assert options(state, "discard R1") == ["discard R1 B", "discard R1 C"]
    one, two, equal = state.copy(), state.copy(), state.copy()
    play(one, "set R0 R1 B2 keep R1")
    assert options(one) == ["place B2 B", "place B2 C"]
    play(two, "set R1 B2 G3 keep R1")
    assert options(two) == ["place B2 B", "place G3 B"]
    play(two, "place G3 B")
    assert (two.phase, piles(two)) == (Phase.ACTIONS, ("", "G3", "B2"))
    play(equal, "set B2 G2 G2 keep B2")
    assert (equal.phase, piles(equal)) == (Phase.ACTIONS, ("", "G2", "G2"))


@pytest.mark.parametrize(
    "table",
    [rules(), rules(event_piles=(PILE_A,)), rules(event_piles=(PILE_B,), event_enabled=False)],
)
def test_rc_23_two_empty_piles_are_one_choice_if_the_event_treats_them_alike(table):
    assert options(position("R1", "", rules=table), "discard") == ["discard R1 B"]


@pytest.mark.parametrize(("commands", "size"), [({}, 6), ({0: card_with(hand_limit=2)}, 8)])
def test_rc_27_the_active_player_refills_to_the_hand_limit(commands, size):
    state = position("R1 R5", "R9", "G9", commands=commands)
    play(state, "end")
    assert (len(state.hands[0]), state.hands[2]) == (size, cards("G9"))


def test_a_higher_hand_limit_lets_the_turn_end():
    assert "end" in verbs(position(f"{NO_SETS} Rwa", "", commands={0: card_with(hand_limit=1)}))


def test_turns_go_clockwise():
    state = position("", "", "", active_seat=2, starter=1)
    play(state, "end")
    assert state.active_seat == 0


@pytest.mark.parametrize(("scored", "offered"), [(FIVE_SCORED, True), (SIX_SCORED, False)])
def test_rc_29_six_score_cards_bar_a_set(scored, offered):
    assert ("set" in verbs(position("R1 B1 G1", "", scored=[scored]))) == offered


def test_rc_39_at_most_six_zeros_are_played_in_a_turn():
    state = position("B0 B0 B0 B0 G0 G0 G0", "", b="R9 R9 B9", draw="R1 R1 B1 B1 G1 G1 W1 R5")
    play(state, *["play B0"] * 4, "play G0", "salvage B9 B")
    assert options(state, "play") == ["play G0"]
    play(state, "play G0")
    assert options(state, "play") == []


def test_a_turn_ends_by_itself_when_all_can_see_that_nothing_is_left_to_do():
    state = position("R1 B1 G1 R0 R9", "", sets_made=1, rules=rules(actions_enabled=False))
    play(state, "set R1 B1 G1 keep R1")
    assert state.active_seat == 1


def test_set_draw_follows_only_the_first_set_and_comes_before_the_beauty():
    commands = {0: card_with(set_draw=2)}
    state = position("Rda Bda Gda R0 TZQ", "", draw="B0 R9", commands=commands)
    play(state, "set Rda Bda Gda keep Rda")
    assert (state.phase, state.hands[0]) == (Phase.BEAUTY, cards("R0 TZQ B0 R9"))
    play(state, "decline", "set R0 B0 TZQ keep R0")
    assert state.hands[0] == cards("R9")
