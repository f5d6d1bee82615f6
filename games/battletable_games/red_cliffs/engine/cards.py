"""Cards as small integers: four times the face, plus the colour. Equal cards are equal numbers."""

from typing import Final

from mypy_extensions import i64

RED: Final = 0
BLUE: Final = 1
GREEN: Final = 2
WHITE: Final = 3
BLACK: Final = 4

# Faces 1 to 9 are those numbers.
ZERO: Final = 0
WARRIOR: Final = 10
DANCER: Final = 11
MAIDEN: Final = 12
DAMSEL: Final = 13
TZQ_FACE: Final = 14
#: A bound on faces, for tables that are indexed by face.
FACES: Final = 16

TZQ: Final = 56
EVENT: Final = 60
NO_CARD: Final = 63
#: A bound on cards, for tables that are indexed by card.
CARDS: Final = 64
#: With the Event.
DECK_SIZE: Final = 117

PILE_A: Final = 0
PILE_B: Final = 1
PILE_C: Final = 2
#: Where the third card of a set comes from, when it is neither B nor C.
FROM_HAND: Final = 3


def make_card(colour: i64, face: i64) -> i64:
    return face << 2 | colour


def face_of(card: i64) -> i64:
    return card >> 2


def colour_of(card: i64) -> i64:
    # Without the i64(), mypyc would box both arms.
    return i64(BLACK) if card == TZQ else card & 3


def is_zero(card: i64) -> bool:
    return card < 4


def is_number(card: i64) -> bool:
    """Zeros too."""
    return face_of(card) < WARRIOR


def is_beauty(card: i64) -> bool:
    return WARRIOR <= face_of(card) <= DAMSEL


def is_wild(card: i64) -> bool:
    """A Zero or a TZQ, which is discarded to A."""
    return is_zero(card) or card == TZQ


def copies_of(card: i64) -> i64:
    """How often the deck holds the card (RC-1, RC-2)."""
    if card >= TZQ:
        return 9 if card == TZQ else 1 if card == EVENT else 0
    if is_zero(card):
        return 4
    return 1 if colour_of(card) == WHITE else 2


def deck(with_event: bool = True) -> list[int]:
    """Every card, sorted."""
    bound = CARDS if with_event else EVENT
    return [card for card in range(bound) for _ in range(copies_of(card))]
