"""Picking cards, backing out, and what an illegal pick is told."""

import random
from contextlib import suppress

import pytest

from battletable_coach.errors import PickError
from battletable_coach.red_cliffs.draft import Awaiting
from battletable_coach.red_cliffs.prompts import prompt_for
from battletable_coach.red_cliffs.spots import Spot
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.notation import format_cards, format_move, parse_card
from battletable_games.red_cliffs.position import position
from battletable_tui.red_cliffs.cursor import target_at
from battletable_tui.red_cliffs.explaining import explanation, glance
from battletable_tui.red_cliffs.painting import paint
from battletable_tui.red_cliffs.selection import Explain, Selection
from tests.support.red_cliffs_scenes import LAVISH, PLAIN, USUAL, random_scenes, scene_of
from tests.tui.red_cliffs.driver import cards_to_pick

every_table = pytest.mark.parametrize(
    ("shape", "rules"),
    [((2, 1), USUAL), ((4, 2), PLAIN), ((5, 1), LAVISH), ((9, 3), USUAL)],
    ids=["two", "plain-pairs", "lavish-five", "nine"],
)


def selection_for(hand, *played, **options):
    return Selection(scene_of(position(hand, "W1 W9", **options), *played))


def pick(selection, names):
    """Picks hand cards, and piles by their letter. Gives the last outcome."""
    reaction = None
    for name in names.split():
        if name in "ABC":
            reaction = selection.use_pile("ABC".index(name))
        else:
            card = parse_card(name)
            copy = sum(spot.kind == (FROM_HAND, card) for spot in selection.draft.picks)
            reaction = selection.activate(target_at(Spot(FROM_HAND, card, copy)))
    return reaction


def refusal(act, *arguments):
    with pytest.raises(PickError) as caught:
        act(*arguments)
    return paint(caught.value.reason).plain


def picked(selection):
    return format_cards(spot.card for spot in selection.draft.picks)


def labels(selection):
    return [" ".join(str(offer.label).split()) for offer in selection.offers.choices]


@every_table
def test_picking_its_cards_brings_every_move_of_a_game_on_offer(shape, rules):
    for scene in random_scenes(shape, rules):
        selection = Selection(scene)
        for move in scene.moves[:: 1 + len(scene.moves) // 40]:
            selection.back()
            for spot in cards_to_pick(move):
                assert selection.activate(target_at(spot)) is None
            if moves.kind_of(move) == moves.DISCARD:
                assert selection.discard() is None
            assert ("move", move) in selection.offers.targets, format_move(move)
            selection.point_at(move)
            assert selection.cursor in selection.offers.targets
            assert selection.activate(selection.cursor) == move


@every_table
def test_random_input_sends_only_offered_moves_and_never_loses_the_cursor(shape, rules):
    rng = random.Random(7)
    for scene in [scene for scene in random_scenes(shape, rules) if scene.prompt][:40]:
        selection = Selection(scene)
        for _ in range(12):
            reachable = [target for group in selection.groups for target in group.targets]
            assert selection.cursor in reachable
            assert paint(prompt_for(scene, selection.draft)).cell_length <= 75
            target = rng.choice([t for t in reachable if t[0] != "seat" or rng.random() < 0.1])
            assert all(explanation(scene, target))
            glance(scene, target)
            with suppress(PickError):
                reaction = selection.activate(target) if rng.random() < 0.9 else selection.back()
                assert reaction in scene.moves or reaction is None or isinstance(reaction, Explain)


def test_a_picked_card_shows_the_sets_that_it_can_join():
    selection = selection_for("B3 R4 G5 R8 B8 G9", b="G8", c="G2")
    pick(selection, "B3")
    assert sorted(labels(selection)) == ["B3 R4 G2 on C +0", "B3 R4 G5 +0"]
    assert format_cards(sorted(spot.card for spot in selection.draft.joiners())) == "G2 R4 G5"


def test_each_card_to_keep_shows_its_worth_and_the_best_is_under_the_cursor():
    selection = selection_for("R9 B9 G9", scored=["B7 B7 G6 R8"])
    pick(selection, "G9 R9 B9")
    assert labels(selection)[0] == "Keep B9 +8"
    assert selection.offers.choices[0].note == "Blue +2, Straight +6"
    assert sorted(labels(selection)[1:]) == ["Keep G9 +6", "Keep R9 +6"]
    assert format_move(selection.activate(selection.cursor)) == "set R9 B9 G9 keep B9"


def test_picking_a_card_again_puts_it_back():
    selection = selection_for("R9 B9 G9")
    assert pick(selection, "R9 B9 G9") is None
    assert selection.digit("2") is None
    assert (picked(selection), selection.draft.awaiting) == ("R9 G9", Awaiting.PICK)


def test_either_of_two_equal_cards_will_do():
    selection = selection_for("R7 R7 B8 G9")
    for key in "234":
        selection.digit(key)
    assert selection.draft.awaiting is Awaiting.KEEP
    selection.point_at(selection.draft.sets()[-1])
    assert Spot(FROM_HAND, parse_card("R7"), 1) in selection.draft.picks


def test_sorting_keeps_the_picks_and_renumbers_the_keys():
    selection = selection_for("G1 B2 R3")
    selection.digit("1")
    selection.by_colour = True
    selection.digit("1")
    assert picked(selection) == "G1 R3"


@pytest.mark.parametrize(
    ("hand", "picks", "options", "reason"),
    [
        ("B1 G7 R8 B9", "R8 B9 B1", {}, "does not go on from 9 to 1. R8 and B9 need a 7, a Zero"),
        ("R0 R7 B7 G7", "R7 B7 R0", {}, "A Zero is wild in a straight, but not in trips."),
        ("R0 Rwa Bda Gma", "Rwa Bda R0", {}, "need a Maiden, a Damsel or a TZQ."),
        ("R3 R4 R5", "R3 R4 A", {"a": "TZQ"}, "Nothing is taken from pile A"),
        ("R3 R4", "R3 B C", {"b": "G5", "c": "G4"}, "only one card from the piles"),
        ("R3 R4 R5 R9", "R3 R4 R5 R9", {}, "A set is three cards."),
        ("R3 R4", "B", {"b": "G5", "sets_made": 2}, "You have made this turn's 2 sets."),
        ("R3 R4", "B", {"b": "G5", "scored": ["B1 B2 B3 B4 B5 B6"]}, "You have 6 score cards"),
        ("R3 R9", "R3 B", {"b": "G7", "sets_made": 1}, "No set holds both R3 and G7."),
        ("R3 R9", "R3 B", {"b": "G7"}, "Pile C is empty, so R3 goes there first."),
        ("R0 R9", "R0 B", {"b": "Gma"}, "Zeros and TZQs go to A"),
        ("R3 R9", "C", {"b": "G7"}, "That pile is empty."),
    ],
)
def test_an_illegal_pick_says_why_and_changes_nothing(hand, picks, options, reason):
    selection = selection_for(hand, **options)
    *allowed, last = picks.split()
    pick(selection, " ".join(allowed))
    before = picked(selection)
    assert reason in refusal(pick, selection, last)
    assert picked(selection) == before


def test_a_second_card_that_does_not_fit_takes_the_place_of_the_first():
    selection = selection_for("R3 R4 Rwa")
    assert pick(selection, "R3 R4") is None
    assert picked(selection) == "R4"
    assert str(selection.offers.heading) == "R3 and R4 need a 2, a 5, a Zero or a TZQ."


def test_what_cannot_be_done_now_says_why():
    assert "at most 6. Discard first." in refusal(selection_for("R1 R3 R9 B1 B9 G6 Rwa").end_turn)
    assert "only down to 6" in refusal(selection_for("R0 R1", sets_made=1).discard)
    assert "No action can follow" in refusal(selection_for("B0 R1 R5", "discard R1 B").play_zero)
    assert refusal(selection_for("G0 R1").play_zero) == "Salvage has nothing to act on now."
    assert refusal(selection_for("R1 R9").make_set) == "Your cards make no set."


def test_a_discard_is_sent_only_when_its_pile_is_chosen():
    selection = selection_for("R1 R9", b="G5")
    assert selection.discard() is None
    assert refusal(selection.use_pile, PILE_B) == "Pile C is empty, so R1 goes there first."
    assert "Zeros and TZQs go to A" in refusal(selection.use_pile, PILE_A)
    assert format_move(selection.use_pile(PILE_C)) == "discard R1 C"


def test_a_piles_key_asks_before_it_discards_the_picked_card():
    selection = selection_for("R1 R9", b="B2", c="Gma")
    pick(selection, "R1")
    assert [offer.key for offer in selection.offers.choices] == ["b", "c"]
    for letter in "BCB":
        assert pick(selection, letter) is None
        question = f"Discard R1 to {letter}? Press {letter.lower()} again, or Esc to go back."
        assert paint(prompt_for(selection.scene, selection.draft)).plain == question
        assert format_move(selection.cursor[1]) == f"discard R1 {letter}"
    assert format_move(pick(selection, "B")) == "discard R1 B"


def test_a_top_card_that_joins_a_set_is_picked_rather_than_covered():
    selection = selection_for("R1 R3 R9", b="B2", c="Gma")
    assert pick(selection, "R1 B") is None
    assert (picked(selection), selection.draft.awaiting) == ("R1 B2", Awaiting.PICK)


@every_table
def test_a_discards_button_names_only_a_key_that_leads_to_it(shape, rules):
    for scene in [scene for scene in random_scenes(shape, rules) if scene.prompt][:40]:
        selection = Selection(scene)
        for move in selection.draft.of_kind(moves.DISCARD):
            selection.back()
            selection.activate(target_at(cards_to_pick(move)[0]))
            if key := next((o.key for o in selection.offers.choices if o.target[1] == move), ""):
                assert key in "bc"
                assert [pick(selection, key.upper()) for _ in range(2)] == [None, move]


def test_a_zero_shows_its_action_before_it_is_played():
    selection = selection_for("B0 R1 R9")
    assert selection.play_zero() is None
    assert str(selection.offers.heading) == "Muster: Draw two cards."
    assert format_move(selection.play_zero()) == "play B0"


def test_one_key_calls_the_best_peng_and_spares_the_tzq():
    selection = selection_for("R7 B7 TZQ", scored=["G1 G2"], c="G7", peng=True)
    assert format_move(selection.peng()) == "peng R7 B7 G7 from C keep G7"
    selection.back()
    assert format_move(selection.peng()) == "peng R7 B7 G7 from C keep G7"


def test_a_pile_takes_the_leftover_under_the_cursor():
    selection = selection_for("R3 R4 R5 G9", "set R3 R4 R5 keep R3", b="G1", c="B1")
    assert format_move(selection.use_pile(PILE_C)) == "place R4 C"
    selection.activate(("leftover", parse_card("R5")))
    assert format_move(selection.use_pile(PILE_B)) == "place R5 B"


def test_a_seat_is_raided_by_a_click_on_it_and_a_partner_is_only_explained():
    state = position("R0 R1", "B1", "B2", "B3", team_size=2)
    selection = Selection(scene_of(state, "play R0"))
    assert format_move(selection.activate(("seat", 3))) == "raid 3"
    assert selection.activate(("seat", 2)) == Explain(("seat", 2))
