import pytest

from battletable_games.red_cliffs.engine import events
from battletable_games.red_cliffs.engine.events import Margin, SideScore
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.position import position
from battletable_games.state import Pause
from tests.support.red_cliffs import (
    SIX_SCORED,
    card_with,
    cards,
    pass_turns,
    piles,
    play,
    rules,
    told,
)

# Score cards, by what they earn.
NOTHING = "R1 R3 B5 B7 G9"
TWO, OTHER_TWO = "R2 B2", "R6 B6"
FOUR = "G1 G3 G5 G7"
EIGHT = "R4 B4 G5 R6 B7"
TEN = "B7 B7 G6 R8 B9"


def finish(*scored, starter=0, **where):
    """End the round's last turn, with these score cards."""
    seats = len(scored)
    last = (starter - 1) % seats
    state = position(
        *[""] * seats, scored=scored, starter=starter, active_seat=last, last_lap=True, **where
    )
    return state, play(state, "end")


@pytest.mark.parametrize("scored", [NOTHING, SIX_SCORED])
def test_rc_30_five_or_six_score_cards_start_the_last_lap(scored):
    state = position("", "", "", "", scored=["", "", "", scored], starter=2, active_seat=3)
    notices = pass_turns(state, 2)
    assert told(notices, events.LastLap) == [events.LastLap(3, 1)]
    assert (state.active_seat, state.phase) == (1, Phase.ACTIONS)
    pass_turns(state, 1)
    assert state.pause() is Pause.ROUND or state.is_over()


def test_rc_30_four_score_cards_do_not():
    state = position("", "", scored=["", FOUR], active_seat=1)
    play(state, "end")
    assert (state.last_lap, state.active_seat, state.round) == (False, 0, 1)


def test_rc_30_hands_and_piles_go_to_the_trash():
    hand = "R1 R2 R4 R5 R7 R8"
    state = position("B1", hand, a="R0", b="G1", c="G2", active_seat=1, last_lap=True)
    play(state, "end")
    assert (state.hands, piles(state)) == ([[], []], ("", "", ""))
    assert sorted(state.trash) == cards(f"B1 {hand} R0 G1 G2")


def test_rc_31_the_last_player_ends_the_round_at_once():
    state = position("", "", "", scored=["", "", NOTHING], active_seat=2)
    play(state, "end")
    assert state.pause() is Pause.ROUND


def test_rc_31_a_fifth_card_from_a_peng_counts_when_its_owner_ends_a_turn():
    state = position("R7 B7", "", "", scored=[FOUR], b="W7", active_seat=2, peng=True)
    play(state, "0: peng R7 B7 W7 from B keep W7", "go", "end")
    assert (state.last_lap, state.active_seat) == (False, 0)
    pass_turns(state, 1)
    assert state.last_lap


def test_rc_34_a_team_on_6_that_scores_4_and_8_reaches_18():
    _, notices = finish(FOUR, "", EIGHT, "", team_size=2, scores=[6, 0])
    (scored,) = told(notices, events.RoundScored)
    assert [seat.points for seat in scored.seats] == [4, 0, 8, 0]
    assert scored.sides == (SideScore(6, 12, 15), SideScore(0, 0, 0))


def test_rc_34_teammates_cards_do_not_combine():
    state, _ = finish("R5", "", "B5", "", team_size=2, rules=rules(levels=(0, 1, 2)))
    assert state.scores == [0, 0]


@pytest.mark.parametrize(
    ("seats", "team_size", "long_game", "target"),
    [
        (2, 1, False, 20),
        (7, 1, False, 20),
        (2, 1, True, 30),
        (3, 1, True, 30),
        (4, 1, True, 20),
        (4, 2, False, 30),
        (6, 2, False, 30),
        (6, 3, False, 50),
        (9, 3, False, 50),
    ],
)
def test_rc_35_the_game_ends_at_its_target(seats, team_size, long_game, target):
    table = {"team_size": team_size, "rules": rules(long_game=long_game)}
    scored = [TWO] + [""] * (seats - 1)
    assert not finish(*scored, scores=[target - 3], **table)[0].is_over()
    state, _ = finish(*scored, scores=[target - 2], **table)
    assert state.is_over()
    assert state.winners() == list(range(0, seats, seats // team_size))


def test_rc_35_and_36_all_score_and_the_highest_wins():
    state, notices = finish(TWO, TEN, "", scores=[19, 15, 0])
    assert (state.scores, state.winners()) == ([21, 25, 0], [1])
    assert told(notices, events.GameWon) == [events.GameWon((1,), 25, Margin.SCORE)]


def test_rc_35_a_tie_goes_to_the_better_last_round():
    _, notices = finish(FOUR, TWO, scores=[16, 18])
    assert told(notices, events.GameWon) == [events.GameWon((0,), 20, Margin.LAST_ROUND)]


@pytest.mark.parametrize(("starter", "winner"), [(0, 1), (1, 0), (2, 1)])
def test_rc_36_then_to_the_latest_of_the_tied_in_that_rounds_order(starter, winner):
    _, notices = finish(TWO, OTHER_TWO, "", scores=[18, 18, 0], starter=starter)
    assert told(notices, events.GameWon) == [events.GameWon((winner,), 20, Margin.LAST_PLAYER)]


@pytest.mark.parametrize(("starter", "winners"), [(0, [1, 3]), (1, [0, 2])])
def test_rc_36_or_to_that_players_team(starter, winners):
    state, _ = finish(TWO, OTHER_TWO, "", "", scores=[28, 28], team_size=2, starter=starter)
    assert state.winners() == winners


def test_rc_37_4_falls_back_to_3_and_10_stays():
    assert finish(FOUR, TEN)[0].scores == [3, 10]


def test_rc_37_score_cards_are_trashed_and_the_next_seat_starts():
    state, _ = finish(FOUR, TEN, "", starter=2)
    assert state.score_cards[0] == cards(FOUR)
    play(state, "go")
    assert (state.score_cards, state.starter, state.active_seat) == ([[], [], []], 0, 0)
    assert (state.round, state.turn, state.last_lap) == (2, 1, False)
    assert set(cards(f"{FOUR} {TEN}")) <= set(state.trash)


def test_rc_38_the_levels():
    reached = [score for score in range(60) if DEFAULT_RULES.level_at(score) == score]
    assert reached == [0, 3, 6, 10, 15, 20, 25, 30, 40, 50]


def test_rc_39_a_round_is_scored_after_30_turns_each():
    state = position("", "", "")
    pass_turns(state, 89)
    assert state.pause() is not Pause.ROUND
    pass_turns(state, 1)
    assert (state.pause(), state.turn) == (Pause.ROUND, 90)


def test_rc_39_the_game_is_decided_after_50_rounds():
    assert not finish(FOUR, TWO, round=49)[0].is_over()
    state, _ = finish(FOUR, TWO, round=50)
    assert (state.winners(), state.scores) == ([0], [4, 2])


@pytest.mark.parametrize(("amount", "kept"), [(0, 14), (3, 13), (9, 14)])
def test_hold_score_keeps_points_for_the_whole_side(amount, kept):
    commands = {2: card_with(hold_score=amount)}
    state, _ = finish(TEN, "", FOUR, "R4 B4", team_size=2, commands=commands)
    assert state.scores == [kept, 0]


@pytest.mark.parametrize(
    ("card", "scored", "bonus"),
    [
        (card_with(full_bonus=3), NOTHING, 3),
        (card_with(full_bonus=3), f"{NOTHING} Gwa", 3),
        (card_with(full_bonus=3), "R1 R3 B5 B7", 0),
        (card_with(round_bonus=3), "", 3),
    ],
)
def test_bonuses_are_added_before_falling_back(card, scored, bonus):
    state, notices = finish(scored, "", commands={0: card})
    assert told(notices, events.RoundScored)[0].seats[0].bonus == bonus
    assert state.scores == [bonus, 0]


def test_a_changed_score_table_counts_at_the_table():
    table = (*DEFAULT_RULES.score_table[:-1], (7, 10, 15))
    _, notices = finish(TEN, "", rules=rules(score_table=table))
    assert told(notices, events.RoundScored)[0].sides[0].gained == 11
