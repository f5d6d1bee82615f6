from collections import Counter

import pytest

from battletable_games.errors import NotationError
from battletable_games.red_cliffs.engine.cards import (
    EVENT,
    TZQ,
    colour_of,
    deck,
    is_beauty,
    is_zero,
)
from battletable_games.red_cliffs.notation import (
    format_card,
    format_move,
    parse_card,
    parse_cards,
    parse_move,
    require_in_deck,
)


def test_rc_1_the_deck_has_117_cards():
    cards = deck()
    assert (len(cards), cards.count(TZQ), cards.count(EVENT)) == (117, 9, 1)
    kinds = Counter(
        ("zero" if is_zero(card) else "beauty" if is_beauty(card) else "number", colour_of(card))
        for card in cards
        if card < TZQ
    )
    assert [kinds["zero", colour] for colour in range(4)] == [4, 4, 4, 4]
    assert [kinds["number", colour] for colour in range(4)] == [18, 18, 18, 9]
    assert [kinds["beauty", colour] for colour in range(4)] == [8, 8, 8, 4]


@pytest.mark.parametrize("face", [*"123456789", "wa", "da", "ma", "ds"])
def test_rc_2_each_face_is_twice_in_a_colour_and_once_in_white(face):
    assert [deck().count(parse_card(colour + face)) for colour in "RBGW"] == [2, 2, 2, 1]


def test_cards_read_in_any_letter_case_and_split_by_spaces_or_commas():
    assert list(map(format_card, parse_cards(" b7,RMA ,tzq\tw0,"))) == ["B7", "Rma", "TZQ", "W0"]


@pytest.mark.parametrize("text", ["", "7", "B", "B10", "X7", "7B", "Bzz", "Event", "B٧"])
def test_other_text_is_not_a_card(text):
    with pytest.raises(NotationError):
        parse_card(text)


def test_more_copies_than_the_deck_has_are_refused():
    require_in_deck(parse_cards("B7 B7 W0 W0 W0 W0"))
    with pytest.raises(NotationError, match="only 1 of W7, not 2"):
        require_in_deck(parse_cards("W7 W7"))


@pytest.mark.parametrize(
    "text",
    [
        "pass",
        "end",
        "decline",
        "peng R7 G7 B7 from C keep B7",
        "set B7 B8 G9 keep B8",
        "set B8 G9 B7 from B keep G9",
        "place B7 C",
        "discard TZQ A",
        "play R0",
        "beauty Rwa",
        "raid 8",
        "salvage B7 C",
        "salvage B7 C lower",
        "redeploy G6 for B7",
    ],
)
def test_the_notation_that_games_are_stored_in_stays_the_same(text):
    assert format_move(parse_move(text)) == text
    assert parse_move(text.upper()) == parse_move(text)


def test_the_order_of_hand_cards_does_not_matter():
    assert parse_move("set G9 B8 B7 keep B8") == parse_move("set B8 B7 G9 keep B8")


@pytest.mark.parametrize(
    "text",
    ["", "set B7 B8 G9 keep R1", "peng R7 G7 B7 keep B7", "set B7 B8 R0 from A keep B7", "raid 9"],
)
def test_other_text_is_not_a_move(text):
    with pytest.raises(NotationError):
        parse_move(text)
