from itertools import pairwise

import pytest

from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    COMMIT,
    DEPLOY,
    REINFORCE,
    kind_of,
)
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.position import play, position
from battletable_games.state import SPECTATOR
from tests.support.battle_of import discards, hand, line, log, options, points, update_for
from tests.support.coaching import recorded


def maneuvering(units, cards="", **more):
    """There is no enemy to attack, so the turn opens at Move and Regroup."""
    return position((units, "- - - -"), (cards, "KH"), **more)


@pytest.mark.parametrize(("unit", "gaps"), [("5C", "2"), ("5S", "2"), ("5H", "2"), ("5D", "234")])
def test_bo_18_a_unit_moves_one_lane_and_cavalry_into_any_gap(unit, gaps):
    assert options(maneuvering(f"{unit} - - -"), "move") == [f"move 1 {gap}" for gap in gaps]


def test_bo_18_move_once_and_then_regroup():
    battle = maneuvering("5C 6C - 7C")
    assert options(battle, "move") == ["move 2 3", "move 4 3"]
    play(battle, "move 2 3")
    assert options(battle) == ["done", "regroup 1", "regroup 3", "regroup 4"]
    play(battle, "regroup 1")
    assert (battle.phase, line(battle, 0), hand(battle, 0)) == (Phase.REINFORCE, "- - 6C 7C", "5C")


def test_bo_18_regroup_once_and_then_move_into_its_gap():
    battle = maneuvering("5C 6C 7C 8C")
    play(battle, "regroup 1")
    assert options(battle) == ["done", "move 2 1"]
    play(battle, "move 2 1")
    assert (battle.phase, line(battle, 0)) == (Phase.REINFORCE, "6C - 7C 8C")


def test_bo_19_every_gap_is_filled_then_the_hand_and_the_turn_passes():
    battle = maneuvering("5C - 7C -", "2D 3D 4D", draw="5D 6D 7D 8D 9D 10D JD")
    play(battle, "done")
    assert options(battle) == ["reinforce 2 2D", "reinforce 2 3D", "reinforce 2 4D"]
    play(battle, "reinforce 2 4D", "reinforce 4 2D")
    assert (line(battle, 0), hand(battle, 0)) == ("5C 4D 7C 2D", "3D 5D 6D 7D 8D 9D 10D")
    assert (battle.turn, battle.owing()) == (2, [1])


def test_bo_19_the_defender_attacks_before_reinforcing_or_drawing():
    battle = position(("KC 2S 3S 4S", "2C 5S - -"), ("KD", "2D 3D"))
    play(battle, "attack 1 1", "power KD", "power 2D", "done")
    assert (line(battle, 1), hand(battle, 1), options(battle)) == ("- 5S - -", "3D", ["attack 2 2"])


def test_bo_20_a_short_hand_fills_the_gaps_that_it_chooses_face_up():
    battle = maneuvering("5C - - -", "2D 3D")
    play(battle, "done")
    assert len(options(battle)) == 6
    play(battle, "reinforce 4 3D")
    assert update_for(battle, 1).battle_of.armies[0].units == ["5C", "", "", "3D"]
    assert options(battle) == ["reinforce 2 2D", "reinforce 3 2D"]
    play(battle, "reinforce 3 2D")
    assert (line(battle, 0), battle.active_seat) == ("5C - 2D 3D", 1)


def test_bo_20_a_regrouped_card_may_go_straight_back_and_a_large_hand_is_kept():
    cards = "2D 3D 4D 5D 6D 7D 8D 9D"
    battle = maneuvering("5C 6C 7C 8C", cards)
    play(battle, "regroup 1", "done", "reinforce 1 5C")
    assert (line(battle, 0), hand(battle, 0), battle.active_seat) == ("5C 6C 7C 8C", cards, 1)


@pytest.mark.parametrize(
    ("target", "before", "winners"), [(9, 7, []), (9, 8, [0]), (3, 2, [0]), (12, 8, [])]
)
def test_bo_28_the_points_to_win_end_the_game(target, before, winners):
    rules = BattleRules() if target == 9 else BattleRules(points_to_win=target)
    battle = position(("9C - - -", "7C - - -"), ("KD", "2D"), points=(before, 1), rules=rules)
    play(battle, "attack 1 1", "power KD", "rout")
    assert (battle.is_over(), battle.winners()) == (bool(winners), winners)


def test_bo_28_the_discards_become_the_draw_pile_and_the_points_do_not():
    battle = maneuvering("5C 6C 7C 8C", "2D 3D 4D", draw="5D", discard="6D 7D", rest="taken")
    notices = play(battle, "done")
    assert (hand(battle, 0), discards(battle)) == ("2D 3D 4D 5D 6D 7D", "")
    assert log(battle, 1, notices)[:3] == [
        "Ann draws 1 card.",
        "The discard pile is shuffled into a draw pile of 2 cards.",
        "Ann draws 2 cards.",
    ]


def test_bo_28_the_new_draw_pile_is_shuffled():
    battle = maneuvering("5C 6C 7C 8C", rest="discard")
    play(battle, "done")
    assert len(battle.draw_pile) == 40
    assert battle.draw_pile != sorted(battle.draw_pile)


def test_bo_29_a_defenders_ninth_point_ends_the_game_before_damage_and_queens():
    battle = position(("2C - - -", "9C QC - -"), ("3C", "5C"), points=(8, 8))
    notices = play(battle, "attack 1 1", "power 3C", "power 5C")
    assert (battle.winners(), battle.owing(), points(battle)) == ([1], [], (8, 9))
    assert (line(battle, 1), log(battle, 0, notices)[-1]) == ("9C QC - -", "Bo wins, 9 to 8.")
    assert sorted(battle.all_cards()) == list(range(52))


def test_bo_29_the_discards_wait_until_a_card_is_needed():
    battle = maneuvering("5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D", draw="8D", discard="9D", rest="taken")
    play(battle, "done")
    assert (battle.draw_pile, discards(battle)) == ([], "9D")


def test_bo_29_the_view_has_the_piles_sizes_and_the_points():
    battle = maneuvering("5C - - -", "2D", discard="9D 9S", points=(3, 1))
    view = update_for(battle, SPECTATOR).battle_of
    assert (view.draw_pile_size, view.discard_pile_size) == (43, 2)
    assert [(army.points, army.hand_size) for army in view.armies] == [(3, 1), (1, 1)]
    assert "9D" not in str(view) and "2D" not in str(view)


@pytest.mark.parametrize(
    ("score", "winners", "result"),
    [((4, 5), [1], "Bo wins, 5 to 4."), ((5, 5), [], "It is a draw, 5 to 5.")],
)
def test_bo_30_the_game_ends_after_turn_200(score, winners, result):
    battle = position(("5C 6C 7C 8C", "- - - -"), ("", ""), points=score, turn=199)
    play(battle, "done")
    assert not battle.is_over()
    notices = play(battle, "done")
    assert (battle.is_over(), battle.winners()) == (True, winners)
    assert log(battle, 0, notices)[-1] == f"All 200 turns are played. {result}"


@pytest.mark.parametrize("seed", range(5))
def test_only_cards_that_are_laid_together_count_as_one_move(seed):
    record = recorded("battle-of", seed=seed)
    last = {}
    for before, after in pairwise(record.transitions()):
        if (seat := after.step.seat) is not None:
            view, move = before.state.view(seat), record.game.parse_move(after.step.move)
            lays = kind_of(move) in (DEPLOY, REINFORCE, ADD_POWER, ADD_KING_CARD, COMMIT)
            laying = lays and (view.turn, view.phase)
            if seat in last:
                earlier, was_laying = last[seat]
                assert record.game.continues(earlier, move) == (lays and laying == was_laying)
            last[seat] = move, laying
