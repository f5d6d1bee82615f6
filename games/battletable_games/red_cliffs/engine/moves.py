"""Moves as small integers, whose meaning does not depend on the position.

From the lowest bit: the kind (4 bits), a pile (2), then up to four cards or numbers (6 each).
"""

from typing import Final

from mypy_extensions import i64

from battletable_games.red_cliffs.engine.cards import FROM_HAND

NO_MOVE: Final = 0

# These three kinds are whole moves too.
NO_PENG: Final = 1
NO_BEAUTY: Final = 2
END_TURN: Final = 3

PENG: Final = 4
SET: Final = 5
PLACE: Final = 6
DISCARD: Final = 7
PLAY_ZERO: Final = 8
BEAUTY: Final = 9
RAID: Final = 10
SALVAGE: Final = 11
REDEPLOY: Final = 12


def _pack(kind: i64, pile: i64, first: i64, second: i64) -> i64:
    return kind | pile << 4 | first << 6 | second << 12


def _pack_set(kind: i64, first: i64, second: i64, third: i64, pile: i64, keep: i64) -> i64:
    # Hand cards are sorted, so that one choice is one number.
    if pile == FROM_HAND:
        if first > third:
            first, third = third, first
        if second > third:
            second, third = third, second
    if first > second:
        first, second = second, first
    return _pack(kind, pile, first, second) | third << 18 | keep << 24


def set_move(first: i64, second: i64, third: i64, pile: i64, keep: i64) -> i64:
    """Two hand cards, and a third from the top of `pile` or `FROM_HAND`; `keep` is one of them."""
    return _pack_set(SET, first, second, third, pile, keep)


def peng_move(first: i64, second: i64, top: i64, pile: i64, keep: i64) -> i64:
    return _pack_set(PENG, first, second, top, pile, keep)


def place_move(leftover: i64, pile: i64) -> i64:
    return _pack(PLACE, pile, leftover, 0)


def discard_move(card: i64, pile: i64) -> i64:
    return _pack(DISCARD, pile, card, 0)


def play_zero_move(zero: i64) -> i64:
    return _pack(PLAY_ZERO, 0, zero, 0)


def beauty_move(beauty: i64) -> i64:
    return _pack(BEAUTY, 0, beauty, 0)


def raid_move(victim: i64) -> i64:
    return _pack(RAID, 0, victim, 0)


def salvage_move(card: i64, pile: i64, lower: bool = False) -> i64:
    """`lower` means the lower one, where the pile has the card twice."""
    return _pack(SALVAGE, pile, card, 1 if lower else 0)


def redeploy_move(score_card: i64, hand_card: i64) -> i64:
    return _pack(REDEPLOY, 0, score_card, hand_card)


def kind_of(move: i64) -> i64:
    return move & 15


def pile_of(move: i64) -> i64:
    return move >> 4 & 3


def card_of(move: i64) -> i64:
    """The move's only card, a set's first, or the score card that a Redeploy gives up."""
    return move >> 6 & 63


def second_of(move: i64) -> i64:
    """A set's second card, or the hand card that a Redeploy lays down."""
    return move >> 12 & 63


def third_of(move: i64) -> i64:
    """A set's third card, which is the one from a pile if any is."""
    return move >> 18 & 63


def cards_of(move: i64) -> tuple[int, int, int]:
    """A set's cards."""
    return card_of(move), second_of(move), third_of(move)


def kept_of(move: i64) -> i64:
    return move >> 24 & 63


def leftovers_of(move: i64) -> tuple[i64, i64]:
    """The two cards of a set that are not kept."""
    kept = kept_of(move)
    if kept == card_of(move):
        return second_of(move), third_of(move)
    if kept == second_of(move):
        return card_of(move), third_of(move)
    return card_of(move), second_of(move)


def victim_of(move: i64) -> i64:
    return card_of(move)


def is_lower(move: i64) -> bool:
    return second_of(move) == 1
