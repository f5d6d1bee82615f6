"""Positions with an obvious move, and fairness."""

from collections import Counter
from fnmatch import fnmatch
from itertools import islice

import pytest

from battletable_ai import LEVELS, Budget
from battletable_ai.bots import choose_within, losses_at_hard
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Category
from battletable_games.red_cliffs.engine.turn import open_window
from battletable_games.red_cliffs.notation import format_card, format_move
from battletable_games.red_cliffs.position import position
from battletable_games.state import events_for
from tests.ai.red_cliffs.seats import (
    DECIDING_PHASES,
    TABLES,
    decision_in,
    decisions_of_a_game,
    with_other_secrets,
)
from tests.support.compiled import compiled_only
from tests.support.red_cliffs import card_with, play, rules

JUNK = "R1 B4 Gda Wds G9 Rwa"
#: Seat 0 takes the round's last turn.
LAST_TURN = {"starter": 1, "last_lap": True}
#: Seat 1 has five score cards, worth 6.
SIX_POINTS = "R2 B3 G4 R5 Bma"


@pytest.fixture(params=["normal", pytest.param("hard", marks=compiled_only)])
def level(request):
    return request.param


def bot_move(state, seat=0, history=(), level="normal", seed=1):
    budget = Budget(300)
    return format_move(choose_within(level, decision_in(state, history, seat), seed, budget))


def play_turn(state, level="normal", seed=1):
    """Seat 0's whole turn. Returns its moves."""
    made, turn = [], state.turn
    while state.turn == turn and state.deciding_seat == 0:
        made.append(bot_move(state, level=level, seed=seed))
        play(state, made[-1])
    return made


def last_turn(hand, scored, points, **more):
    """Seat 1 ends on 20 points, and seat 0 passes that by making `points` this round."""
    scores = [21 - points, 14]
    return position(hand, JUNK, scored=[scored, SIX_POINTS], scores=scores, **LAST_TURN, **more)


WINS = {
    "keep the fourth of a number": last_turn("G7 R8 B9 R1 Gwa", "R7 B7 W7", 9),
    "keep the card that joins a straight": last_turn("G6 G7 G8 Gwa", "R5 B6 B8 W9", 10),
    "keep the white card": last_turn("R9 G9 W9 Gwa", "W1 W3 W6 Wma", 10),
    "keep the TZQ for black": last_turn("TZQ R8 B9 Gwa", "TZQ TZQ TZQ", 6),
    "keep the Zero that starts a straight": last_turn("R0 G7 G9 Gwa", "B1 G2 W3 B4", 10),
    "keep the card from the pile": last_turn("R8 B9 Gwa R1", "R7 B7 W7", 9, b="G7", c="G1"),
    "make both sets": last_turn("G6 R7 B8 G7 R8 B9", "B7 W7", 9),
    "pick a leftover up again": last_turn("G7 G7 R7 R8 B9", "B7 W7", 9),
    "redeploy the odd card out": last_turn("W0 G7 Gwa", "R7 B7 W7 Bda G1 Rds", 11),
    "salvage a buried card": last_turn("G0 R8 B9", "R7 B7 W7", 9, b="G7 Gwa", c="G1"),
    "take the Damsel's action": last_turn("Rds Bds Gds G7", "R7 B7 W7 Bda G1", 9),
    "take the Maiden's action": last_turn("Rma Gma Wma R8 B9", "R7 B7 W7", 9, b="G7 B1", c="G1"),
    "take the fifth card for the bonus": last_turn(
        "R7 R8 B9", "B1 G3 Bwa Gma", 5, commands={0: card_with(full_bonus=5)}
    ),
    "use a wide straight": last_turn(
        "G7 B5 B9 Gwa", "R7 B7 W7", 9, commands={0: card_with(wide_straights=2)}
    ),
}


@pytest.mark.parametrize("name", WINS)
def test_no_blunder_takes_the_win(name, level):
    state = WINS[name].copy()
    made = play_turn(state, level)
    assert state.winners() == [0], made


@pytest.mark.parametrize("name", WINS)
def test_those_wins_do_not_come_by_themselves(name):
    states = [WINS[name].copy() for _ in range(20)]
    for seed, state in enumerate(states):
        play_turn(state, "random", seed)
    assert sum(state.winners() == [0] for state in states) <= 10


def test_no_blunder_pengs_for_the_win(level):
    state = position(
        "G7 R7 R1 Gwa", JUNK, scored=["B7 W7 R7 G1 Bda", SIX_POINTS], scores=[15, 14], b="G7",
        c="B2", peng=True, active_seat=1, last_lap=True,
    )  # fmt: skip
    assert bot_move(state, level=level).startswith("peng")


def test_no_blunder_keeps_the_best_card_of_a_peng(level):
    state = position(
        "W7 R7 R1 Gwa", JUNK, scored=["W1 W3 W9 Wma", SIX_POINTS], scores=[10, 12], b="G7",
        c="B2", peng=True, active_seat=1, last_lap=True,
    )  # fmt: skip
    assert fnmatch(bot_move(state, level=level), "peng * keep W7")


def test_no_blunder_musters_when_nothing_else_can_win(level):
    state = last_turn("B0 R1 Gwa", "R7 B7 W7 G1", 9)
    assert bot_move(state, level=level) == "play B0"


def test_no_blunder_keeps_its_wild_cards_when_it_must_discard(level):
    state = position("TZQ TZQ R1 B4 Gda Wds G9", "R2 R3", scored=["R7 B7"], sets_made=2)
    assert fnmatch(bot_move(state, level=level), "discard [!T]*")


def test_no_blunder_raids_the_one_card_that_wins(level):
    """Seat 2 was seen to salvage the 7, and holds nothing else."""
    state = position(
        "R0 R8 B9 Gwa", JUNK, "G0", scored=["R7 B7 W7", SIX_POINTS], scores=[12, 14, 0],
        b="G7 B1", c="G1", active_seat=2, **LAST_TURN,
    )  # fmt: skip
    history = events_for(0, play(state, "play G0", "salvage G7 B"))
    state.active_seat = state.deciding_seat = 0
    state.actions_played = 0
    history += events_for(0, play(state, "play R0"))
    assert bot_move(state, history=history, level=level) == "raid 2"


#: The 7 is the lower leftover or the higher, so no fixed order of placing is right for both.
WITH_EITHER_LEFTOVER = pytest.mark.parametrize("made", ["G7 R8 B9 keep R8", "B5 W6 G7 keep W6"])


def tops_left_for_seat_two(made, team_size, level):
    """Seat 0 has a 7 and more to place. A Peng of 7s, whose pair it has seen, wins for seat 2.

    Alone, seat 0 wins unless that happens.
    """
    hands = [f"{made.partition(' keep')[0]} Gwa R1", JUNK, "G0 G0", "R6 B2 Gma"]
    state = position(
        *hands, scored=["B1 G1", "R2 B3 G4 R5 Bma", "R7 B7 W7 Bda Gds", ""], b="G7 B7 G1", c="W4",
        scores=[18, 22] if team_size == 2 else [18, 3, 12, 0], team_size=team_size, active_seat=2,
        starter=2, last_lap=True,
    )  # fmt: skip
    notices = play(state, "play G0", "salvage G7 B", "play G0", "salvage B7 B")
    state.active_seat, state.deciding_seat, state.actions_played, state.sets_made = 0, 0, 0, 1
    history = events_for(0, notices + play(state, f"set {made}"))
    while state.leftovers:
        play(state, bot_move(state, history=history, level=level))
    return {format_card(pile.top()) for pile in state.piles[1:]}


@WITH_EITHER_LEFTOVER
def test_no_blunder_does_not_feed_the_winning_peng(made, level):
    assert "G7" not in tops_left_for_seat_two(made, team_size=1, level=level)


@WITH_EITHER_LEFTOVER
def test_no_blunder_feeds_its_teammates_winning_peng(made, level):
    assert "G7" in tops_left_for_seat_two(made, team_size=2, level=level)


def test_no_blunder_leaves_the_winning_peng_to_its_teammate(level):
    """Both can Peng the 7 in the last window, and only the teammate's wins."""
    state = position(
        "R7 TZQ R9", JUNK, "G0 G0", "R6 B2", scored=["B1 G3", SIX_POINTS, "R7 B7 W7 Bda Gds", ""],
        b="G7 B7 G1", c="G7", scores=[17, 22], team_size=2, active_seat=2, last_lap=True,
    )  # fmt: skip
    history = events_for(0, play(state, "play G0", "salvage G7 B", "play G0", "salvage B7 B"))
    state.active_seat, state.actions_played = 3, 0
    open_window(state)
    assert bot_move(state, history=history, level=level) == "pass"


def test_a_bot_that_cannot_win_plays_for_its_best_score(level):
    state = position(
        "G7 R8 B9 R1 Gwa", JUNK, "G1 B2", scored=["R7 B7 W7", SIX_POINTS, "B2 R3 B4 G5 Gma"],
        scores=[0, 15, 15], **LAST_TURN,
    )  # fmt: skip
    play_turn(state, level)
    assert state.is_over() and state.scores[0] == 11


@compiled_only
def test_in_a_lost_game_the_search_tells_moves_apart_by_the_sides_own_score():
    decision = decision_in(
        position("G7 R8 B9", JUNK, scored=["R7 B7 W7", SIX_POINTS], scores=[0, 15], **LAST_TURN)
    )
    losses = {format_move(move): loss for move, loss in losses_at_hard(decision, 1, 60).items()}
    assert next(iter(losses)).endswith("keep G7")
    assert max(losses.values()) > 0.05


@pytest.mark.parametrize("level", ["greedy", "normal", "hard"])
def test_a_changed_score_table_changes_the_card_that_a_bot_keeps(level):
    def kept(table_rules):
        state = position("G7 R8 B9", JUNK, scored=["B7 W7 R1 R3"], rules=table_rules, **LAST_TURN)
        return bot_move(state, level=level).split()[-1]

    table = list(DEFAULT_RULES.score_table)
    table[Category.RED.value] = (12, 14, 17, 20)
    assert (kept(DEFAULT_RULES), kept(rules(score_table=tuple(table)))) == ("G7", "R8")


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_view_and_seed_give_the_same_legal_move_whatever_is_hidden(level):
    met = Counter()
    for number, (state, decision) in enumerate(decisions_of_a_game("default", 4, 2, seed=2)):
        if len(decision.moves) > 1 and met[state.phase] < 3:
            met[state.phase] += 1
            seat = decision.view.seat
            twin = decision_in(with_other_secrets(state, seat, number), decision.history, seat)
            chosen = {choose_within(level, each, number, Budget(30)) for each in (decision, twin)}
            assert len(chosen) == 1
            assert chosen <= set(decision.moves)
    assert set(met) == DECIDING_PHASES


@pytest.mark.parametrize("table", TABLES)
def test_bots_play_any_table_and_rules(table):
    for _, decision in islice(decisions_of_a_game(*table), 0, None, 20):
        for level in ("greedy", "easy", "hard"):
            assert choose_within(level, decision, 1, Budget(8)) in decision.moves
