"""Cards as small integers, and sets of cards as bits.

A card is `4 * (rank - 1) + suit`, so the bits of a set run from the lowest rank to the highest.
"""

from typing import Final

from mypy_extensions import i64

CAVALRY: Final = 0  # Diamonds
INFANTRY: Final = 1  # Clubs
SPEARS: Final = 2  # Spades
ARCHERS: Final = 3  # Hearts

ACE: Final = 1
JACK: Final = 11
QUEEN: Final = 12
KING: Final = 13

#: A gap in a lane, or a card that is not there.
NO_CARD: Final = -1
DECK_SIZE: Final = 52

DECK: Final = (1 << DECK_SIZE) - 1
ROYALS: Final = DECK >> 40 << 40
_DIAMONDS: Final = 0x1111111111111


def card_of(rank: i64, suit: i64) -> i64:
    return 4 * (rank - 1) + suit


def rank_of(card: i64) -> i64:
    """From `ACE`, 1, to `KING`, 13; 0 for `NO_CARD`."""
    return (card >> 2) + 1


def suit_of(card: i64) -> i64:
    return card & 3


def is_royal(card: i64) -> bool:
    return rank_of(card) >= JACK


def just(card: i64) -> i64:
    """The set of this one card."""
    one: i64 = 1
    return one << card


def same_suit(card: i64) -> i64:
    """The set of all thirteen cards of this card's suit."""
    diamonds: i64 = _DIAMONDS
    return diamonds << suit_of(card)


def lower_in_suit(card: i64) -> i64:
    return same_suit(card) & (just(card) - 1)


def higher_in_suit(card: i64) -> i64:
    return same_suit(card) & -just(card + 1)


def highest(cards: i64) -> i64:
    """The card of the highest rank in a set; `NO_CARD` if it is empty."""
    return int(cards).bit_length() - 1


def lowest(cards: i64) -> i64:
    """The card of the lowest rank in a set; `NO_CARD` if it is empty."""
    return highest(cards & -cards)


def size(cards: i64) -> i64:
    count: i64 = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


def listed(cards: i64) -> list[int]:
    """A set's cards, from the lowest rank up."""
    result: list[int] = []
    while cards:
        result.append(lowest(cards))
        cards &= cards - 1
    return result


def set_of(cards: list[int] | tuple[int, ...]) -> i64:
    """The set of these cards, leaving out any `NO_CARD`."""
    result: i64 = 0
    for card in cards:
        if card != NO_CARD:
            result |= just(card)
    return result
