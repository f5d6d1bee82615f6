import pytest

from battletable_games.red_cliffs.engine import events
from battletable_games.red_cliffs.engine.cards import NO_CARD
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Action, Effect
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.notation import parse_card
from battletable_games.red_cliffs.position import position
from battletable_games.state import SPECTATOR
from tests.support.red_cliffs import cards, options, piles, play, rules, told


def all_cards_do(effect, amount=0):
    return rules(actions=(Action(effect, amount),) * 8)


@pytest.mark.parametrize(
    ("zero", "beauty", "action"),
    [
        ("R0", "Wwa", Action(Effect.RAID, 1)),
        ("B0", "Rda", Action(Effect.MUSTER, 2)),
        ("G0", "Bma", Action(Effect.SALVAGE, 1)),
        ("W0", "Gds", Action(Effect.REDEPLOY)),
    ],
)
def test_each_action_is_on_a_zero_and_a_beauty(zero, beauty, action):
    assert {DEFAULT_RULES.action_of(parse_card(card)) for card in (zero, beauty)} == {action}


def test_rc_24_a_set_of_beauties_offers_the_action_of_one_of_them():
    state = position("Rwa Bda Gma R9", "R1", draw="B1 B2")
    play(state, "set Rwa Bda Gma keep Rwa")
    assert options(state) == ["beauty Rwa", "beauty Bda", "beauty Gma", "decline"]
    play(state, "beauty Bda")
    assert (state.hands[0], state.phase) == (cards("R9 B1 B2"), Phase.ACTIONS)


def test_rc_24_the_action_may_be_declined_and_numbers_give_none():
    state = position("Rda Bda Gda R0 B0 G0 R9", "")
    play(state, "set Rda Bda Gda keep Rda", "decline", "set R0 B0 G0 keep R0")
    assert (state.hands[0], state.phase) == (cards("R9"), Phase.ACTIONS)


def test_rc_25_a_tzq_gives_no_action():
    state = position("Rda TZQ TZQ R9", "R1")
    play(state, "set Rda TZQ TZQ keep TZQ")
    assert options(state) == ["beauty Rda", "decline"]


def test_rc_25_the_action_comes_after_the_leftovers():
    state = position("Rma Bma Gma R9", "", b="G1", c="G2")
    play(state, "set Rma Bma Gma keep Rma", "place Bma B", "place Gma B", "beauty Rma")
    assert "salvage Bma B" in options(state)


def test_rc_26_a_zero_leaves_the_hand_takes_effect_and_then_goes_to_a():
    state = position("G0 R9", "", b="G1 G2")
    play(state, "play G0")
    assert (state.hands[0], piles(state)[0]) == (cards("R9"), "")
    play(state, "salvage G1 B")
    assert (state.hands[0], piles(state)) == (cards("R9 G1"), ("G0", "G2", ""))


def test_rc_26_a_muster_cannot_draw_its_own_zero():
    state = position("B0 R9", "")
    state.draw_pile.clear()
    play(state, "play B0")
    assert (state.hands[0], piles(state)[0]) == (cards("R9"), "B0")


def test_a_raid_takes_a_random_card_that_only_the_two_see():
    taken = set()
    for seed in range(12):
        state = position("R0", "B1 B2", "G1")
        notices = play(state, "play R0", "raid 1", seed=seed)
        (card,) = state.hands[0]
        assert sorted([card, *state.hands[1]]) == cards("B1 B2")
        seen = [told(notices, events.Raided, viewer)[0].card for viewer in (0, 1, 2, SPECTATOR)]
        assert seen == [card, card, NO_CARD, NO_CARD]
        taken.add(card)
    assert len(taken) == 2


def test_a_raid_spares_teammates_and_empty_hands():
    state = position("R0", "B1", "B2", "B3", "", "B5", team_size=2)
    play(state, "play R0")
    assert options(state) == ["raid 1", "raid 2", "raid 5"]


def test_a_lone_victim_is_raided_without_asking():
    state = position("R0", "B1")
    play(state, "play R0")
    assert state.hands == [cards("B1"), []]


def test_a_salvage_tells_equal_cards_apart_only_where_it_matters():
    state = position("G0", "", a="TZQ", b="B7 R1 B7", c="G2 G2")
    play(state, "play G0")
    assert options(state) == ["salvage B7 B", "salvage R1 B", "salvage B7 B lower", "salvage G2 C"]
    upper = state.copy()
    play(upper, "salvage B7 B")
    notices = play(state, "salvage B7 B lower")
    assert (piles(upper)[1], piles(state)[1]) == ("B7 R1", "R1 B7")
    assert told(notices, events.Salvaged)[0].card == parse_card("B7")


def test_a_redeploy_swaps_a_score_card_for_a_different_hand_card_in_the_open():
    state = position("W0 B7 R7", "", scored=["B7 G9"])
    play(state, "play W0")
    assert options(state) == ["redeploy B7 for R7", "redeploy G9 for R7", "redeploy G9 for B7"]
    notices = play(state, "redeploy G9 for B7")
    assert (state.score_cards[0], state.hands[0]) == (cards("B7 B7"), cards("R7 G9"))
    assert told(notices, events.Redeployed) == [events.Redeployed(0, *cards("G9"), *cards("B7"))]


@pytest.mark.parametrize(
    ("hand", "scored", "offered"),
    [
        ("R0 G0", "", []),
        ("W0 B7", "", []),
        ("W0", "B7", []),
        ("W0 B7", "B7", []),
        ("W0 W0", "W0", []),
        ("W0 W0", "B7", ["play W0"]),
    ],
)
def test_an_action_without_a_target_is_not_offered(hand, scored, offered):
    assert options(position(hand, "", scored=[scored]), "play") == offered


def test_a_beauty_without_a_target_is_not_asked_about():
    state = position("Rwa Bwa Gwa R9", "")
    play(state, "set Rwa Bwa Gwa keep Rwa")
    assert state.phase is Phase.ACTIONS


@pytest.mark.parametrize("off", [rules(actions_enabled=False), all_cards_do(Effect.NONE)])
def test_actions_can_be_turned_off(off):
    state = position("Rda Bda Gda B0 R9", "R1", rules=off)
    assert options(state, "play") == []
    play(state, "set Rda Bda Gda keep Rda")
    assert state.phase is Phase.ACTIONS


def test_amounts_follow_the_rules_as_far_as_there_are_cards():
    raid = position("W0", "B1 B2", rules=all_cards_do(Effect.RAID, 3))
    play(raid, "play W0")
    assert raid.hands == [cards("B1 B2"), []]
    muster = position("W0", "", draw="B1 B2 B3", rules=all_cards_do(Effect.MUSTER, 3))
    play(muster, "play W0")
    assert muster.hands[0] == cards("B1 B2 B3")
    salvage = position("W0", "", b="B1 B2 B3", rules=all_cards_do(Effect.SALVAGE, 2))
    play(salvage, "play W0", "salvage B1 B", "salvage B3 B")
    assert (salvage.hands[0], piles(salvage)) == (cards("B1 B3"), ("W0", "B2", ""))


def test_beauties_with_the_same_action_are_one_choice():
    state = position("Rwa Bda Gma", "", rules=all_cards_do(Effect.MUSTER, 1))
    play(state, "set Rwa Bda Gma keep Rwa")
    assert options(state) == ["beauty Rwa", "decline"]
