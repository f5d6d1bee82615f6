from itertools import combinations, combinations_with_replacement, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C, deck, is_wild
from battletable_games.red_cliffs.engine.laying import set_moves
from battletable_games.red_cliffs.engine.rulebook import Powers
from battletable_games.red_cliffs.engine.sets import is_set
from battletable_games.red_cliffs.notation import format_cards, parse_card
from battletable_games.red_cliffs.position import position
from battletable_games.red_cliffs.words.cards import why_not_a_set
from tests.support.red_cliffs import card_with

NUMBERS, BEAUTIES = list("123456789"), ["wa", "da", "ma", "ds"]


def powers(**amounts):
    return Powers(card_with(**amounts).abilities)


def coloured(faces):
    return [parse_card(f if f == "TZQ" else c + f) for c, f in zip("RBW", faces, strict=True)]


def fitting(table, text):
    """Those of the comma-separated triples that fit; in every order alike."""
    found = []
    for faces in text.split(", "):
        (fits,) = {is_set(table, *coloured(order)) for order in permutations(faces.split())}
        found += [faces] * fits
    return ", ".join(found)


@pytest.mark.parametrize(
    ("sets", "others"),
    [
        ("7 7 7, 0 0 0, ma ma ma, 1 2 3, 7 8 9, wa da ds", "8 9 1, 9 1 2, 8 9 wa, 7 7 8, wa wa da"),
        (
            "2 0 4, 0 1 2, 8 9 0, 7 7 TZQ, 0 0 TZQ, wa da TZQ, wa wa TZQ, 1 3 TZQ",
            "wa da 0, wa wa 0, 1 4 TZQ, 1 4 0, wa 5 TZQ, 9 1 TZQ, TZQ TZQ TZQ",
        ),
        ("0 0 5, 7 0 TZQ, 5 TZQ TZQ, 0 TZQ TZQ, wa TZQ TZQ", "7 7 0, wa 0 TZQ, wa 0 0"),
    ],
    ids=["rc_13_trips_straights_beauties", "rc_14_wild_cards", "rc_15_two_wild_cards"],
)
def test_sets(sets, others):
    assert fitting(powers().sets, f"{sets}, {others}") == sets


def test_rc_15_only_trips_make_a_peng():
    tried = "7 7 7, 7 7 TZQ, 7 TZQ TZQ, wa wa wa, wa da ma, 1 2 3, 7 7 0, 7 0 0, 7 0 TZQ"
    assert fitting(powers().pengs, tried) == "7 7 7, 7 7 TZQ, 7 TZQ TZQ, wa wa wa"


def test_wide_straights_step_by_more():
    tried = "2 4 6, 1 5 0, 1 5 TZQ, 1 2 3, 1 4 7, 7 9 2, 1 2 4"
    assert fitting(powers(wide_straights=2).sets, tried) == "2 4 6, 1 5 0, 1 5 TZQ, 1 2 3"
    assert fitting(powers(wide_straights=3).sets, "1 4 7, 2 4 6, 1 5 9") == "1 4 7, 2 4 6"


def test_wild_zeros_stand_for_anything():
    decoy = powers(wild_zeros=0)
    sets = "7 7 0, wa da 0, wa 0 0, 0 0 0, 0 0 TZQ"
    assert fitting(decoy.sets, f"{sets}, wa 5 0, 1 5 0") == sets
    assert fitting(decoy.pengs, "7 7 0, wa 0 TZQ, 7 8 0, wa da 0") == "7 7 0, wa 0 TZQ"


def test_peng_any_set_needs_real_cards():
    tried = "1 2 3, wa da ma, 7 7 TZQ, 1 2 TZQ, 1 2 0, wa da TZQ, 2 4 6"
    assert fitting(powers(peng_any_set=0).pengs, tried) == "1 2 3, wa da ma, 7 7 TZQ"


def plainly_a_set(faces):
    """RC-13 to RC-15 as they read, by trying all that each TZQ could stand for."""
    choices = [["0", *NUMBERS, *BEAUTIES] if face == "TZQ" else [face] for face in faces]
    for real in product(*choices) if faces.count("TZQ") < 3 else []:
        if len(set(real)) == 1 or (len(set(real)) == 3 and set(real) <= set(BEAUTIES)):
            return True
        for run in product(*(NUMBERS if face == "0" else [face] for face in real)):
            if "".join(sorted(run)) in "123456789":
                return True
    return False


def test_the_table_and_the_explanations_agree_with_the_rules_as_they_read():
    plain = powers()
    for faces in combinations_with_replacement(["0", *NUMBERS, *BEAUTIES, "TZQ"], 3):
        assert is_set(plain.sets, *coloured(faces)) == plainly_a_set(faces), faces
        assert (why_not_a_set(coloured(faces), plain) is None) == plainly_a_set(faces)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        ("7 7 0", "not in trips"),
        ("8 9 1", "from 9 to 1"),
        ("wa da 0", "cannot stand for a Beauty"),
        ("wa wa da", "all different"),
        ("wa 5 TZQ", "do not mix"),
        ("TZQ TZQ TZQ", "Three TZQs"),
    ],
)
def test_a_failed_set_is_explained(faces, reason):
    assert reason in why_not_a_set(coloured(faces.split()), powers())


@given(st.randoms(use_true_random=True), st.booleans())
def test_each_different_set_is_listed_once(dice, peng):
    few = [card for card in deck(with_event=False) if card < 16 or card >= 48]
    hand = dice.sample(few, 10)
    tops = [card for card in hand if not is_wild(card)][:2]
    for top in tops:
        hand.remove(top)
    state = position(format_cards(hand), "", b=format_cards(tops[:1]), c=format_cards(tops[1:]))
    triples = [] if peng else [(three, FROM_HAND) for three in combinations(hand, 3)]
    for top, pile in zip(tops, (PILE_B, PILE_C), strict=False):
        triples += [((*pair, top), pile) for pair in combinations(hand, 2)]
    table, make = (powers().pengs, moves.peng_move) if peng else (powers().sets, moves.set_move)
    expected = {
        make(*three, pile, keep)
        for three, pile in triples
        if is_set(table, *three)
        for keep in three
    }
    assert sorted(set_moves(state, 0, peng)) == sorted(expected)
