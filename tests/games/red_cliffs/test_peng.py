from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_games.red_cliffs.engine import events
from battletable_games.red_cliffs.engine.cards import PILE_B, PILE_C, deck, is_wild
from battletable_games.red_cliffs.engine.laying import set_moves
from battletable_games.red_cliffs.engine.turn import open_window
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.position import position
from battletable_games.state import NOBODY, Pause
from tests.support.red_cliffs import (
    FIVE_SCORED,
    SIX_SCORED,
    card_with,
    cards,
    options,
    piles,
    play,
    told,
)

DECK = deck(with_event=False)
SEVENS = "peng R7 G7 B7 from B keep B7"
DANCERS = "peng Rda Gda Bda from B keep Bda"


def test_rc_16_a_peng_keeps_one_card_and_trashes_two_and_the_turn_goes_on():
    state = position("R1", "R7 G7 W2", b="G4 B7", draw="B9", peng=True)
    assert options(state, seat=1) == [
        *(f"peng R7 G7 B7 from B keep {card}" for card in ("R7", "G7", "B7")),
        "pass",
    ]
    play(state, f"1: {SEVENS}", "go")
    assert (state.score_cards, state.trash) == ([[], cards("B7")], cards("R7 G7"))
    assert (state.hands, piles(state)) == ([cards("R1 B9"), cards("W2")], ("", "G4", ""))
    assert (state.phase, state.deciding_seat, state.is_interrupt(0)) == (Phase.ACTIONS, 0, False)


def test_rc_16_only_the_tops_of_b_and_c_can_be_claimed():
    assert position("R7 G7", "R0 B0", a="G0", b="B7 G4", c="W7 G5", peng=True).owing() == []
    assert position("R7 G7", "R0 B0", b="G4", c="W7", peng=True).owing() == [0]


def test_rc_16_a_player_may_peng_their_own_discard():
    state = position("R7 G7 B7 R1 R2 R4 R9", "W2 W9")
    play(state, "discard B7 B", "end", f"0: {SEVENS}", "go")
    assert state.score_cards[0] == cards("B7")


def test_rc_16_a_player_may_peng_again_in_a_round():
    state = position("R1", "R7 G7 R4 B4", b="G4 B7", draw="B9 B1 B2 W9 R9", peng=True)
    play(state, f"1: {SEVENS}", "go", "end", "1: peng R4 B4 G4 from B keep G4", "go")
    assert state.score_cards[1] == cards("B7") + cards("G4")


def test_rc_16_a_peng_is_not_one_of_the_turns_two_sets():
    state = position("R7 G7 R0 B0 G0 W0 TZQ", "", b="B7", draw="TZQ", peng=True)
    play(state, f"0: {SEVENS}", "go", "set R0 B0 G0 keep R0", "set W0 TZQ TZQ keep W0")
    assert len(state.score_cards[0]) == 3


CLAIMS = {
    0: "peng R7 R7 B7 from B keep R7",
    1: "peng R4 R4 G4 from C keep G4",
    2: "peng G7 G7 B7 from B keep G7",
    3: "peng B4 TZQ G4 from C keep B4",
}


@pytest.mark.parametrize("active_seat", range(4))
def test_rc_17_and_18_priority_runs_clockwise_from_the_active_seat_in_any_arrival_order(
    active_seat,
):
    start = position(
        "R7 R7", "R4 R4", "G7 G7", "B4 TZQ", b="B7", c="G4", peng=True, active_seat=active_seat
    )
    in_line = [(active_seat + step) % 4 for step in range(4)]
    for claiming in product([True, False], repeat=4):
        winners = [seat for seat in in_line if claiming[seat]][:1]
        deciders = in_line[: in_line.index(winners[0]) + 1] if winners else in_line
        for order in permutations(range(4)):
            state = start.copy()
            for count, seat in enumerate(order, 1):
                assert play(state, f"{seat}: {CLAIMS[seat] if claiming[seat] else 'pass'}") == []
                assert state.owing() == sorted(order[count:])
                assert state.can_advance() == set(deciders).issubset(order[:count])
                if state.can_advance():
                    closed = state.copy()
                    assert [
                        made.seat for made in told(play(closed, "go"), events.SetMade)
                    ] == winners
                    assert [s for s in range(4) if closed.score_cards[s]] == winners


def test_rc_18_a_losing_claim_changes_nothing():
    state = position("R7 G7", "R4 R4", b="B7", c="G4", peng=True)
    play(state, f"1: {CLAIMS[1]}", f"0: {SEVENS}", "go")
    assert (state.hands[1], piles(state)[2], state.view(1).claim) == (cards("R4 R4"), "G4", 0)


def test_rc_18_wild_leftovers_go_to_the_trash():
    state = position("", "TZQ TZQ", b="B7", peng=True)
    play(state, "1: peng TZQ TZQ B7 from B keep B7", "go")
    assert (state.trash, piles(state)) == (cards("TZQ TZQ"), ("", "", ""))


def test_rc_18_a_peng_of_beauties_gives_its_action_before_the_draw_step():
    state = position("", "Rda Gda", b="Bda", draw="B1 B2 B3", peng=True)
    play(state, f"1: {DANCERS}", "go")
    assert (state.deciding_seat, state.is_interrupt(1)) == (1, True)
    assert options(state) == ["beauty Rda", "decline"]
    play(state, "beauty Rda")
    assert (state.hands, state.deciding_seat) == ([cards("B3"), cards("B1 B2")], 0)


@pytest.mark.parametrize(("scored", "owing"), [(FIVE_SCORED, [1]), (SIX_SCORED, [])])
def test_rc_29_six_score_cards_bar_a_peng(scored, owing):
    assert position("", "R7 G7", b="B7", scored=["", scored], peng=True).owing() == owing


@pytest.mark.parametrize(
    ("hand", "scored", "pile", "pause"),
    [
        ("R1 R9", "", "B5", Pause.CLAIMS),
        ("R1 R9", "", "", Pause.NONE),
        ("R1", "", "B5", Pause.NONE),
        ("R1 R9", SIX_SCORED, "B5", Pause.NONE),
    ],
)
def test_rc_18_the_window_opens_by_public_facts_even_if_nobody_can_claim(hand, scored, pile, pause):
    full = "G1 G3 G5 G7 G9 Gwa"
    state = position("B1 B2 B4 B7 B8 Bwa", hand, scored=[full, scored], b=pile)
    play(state, "end")
    assert state.pause() is pause
    assert state.view(1).deciding_seat == (NOBODY if pause is Pause.CLAIMS else 1)


def test_peng_refill_comes_after_the_beauty_action_and_before_the_draw_step():
    rally = {1: card_with(peng_refill=0)}
    drawn = "B1 B2 B3 B4 B5 B6"
    state = position("", "Rda Gda", b="Bda", draw=f"{drawn} G9", peng=True, commands=rally)
    play(state, f"1: {DANCERS}", "go")
    assert state.hands[1] == []
    play(state, "beauty Rda")
    assert state.hands == [cards("G9"), cards(drawn)]


def test_peng_draw_draws_after_a_peng():
    commands = {1: card_with(peng_draw=2)}
    state = position("", "R7 G7", b="B7", draw="B1 B2 G9", peng=True, commands=commands)
    play(state, f"1: {SEVENS}", "go")
    assert state.hands == [cards("G9"), cards("B1 B2")]


def test_an_ability_serves_only_its_holder():
    state = position("R5 R6", "G5 G6", b="B7", peng=True, commands={1: card_with(peng_any_set=0)})
    assert state.owing() == [1]


@pytest.mark.parametrize("power", [{}, {"peng_any_set": 0}, {"wild_zeros": 0}])
@given(st.lists(st.sampled_from(range(len(DECK))), min_size=2, max_size=9, unique=True))
def test_a_seat_is_asked_just_when_it_has_a_claim_to_list(power, places):
    top_b, top_c, *hand = [DECK[place] for place in places]
    state = position("", "", commands={0: card_with(**power)})
    state.hands[0].become(sorted(hand))
    for pile, top in ((PILE_B, top_b), (PILE_C, top_c)):
        state.piles[pile].become([] if is_wild(top) else [top])
    open_window(state)
    assert (state.owing() == [0]) == bool(set_moves(state, 0, True))
