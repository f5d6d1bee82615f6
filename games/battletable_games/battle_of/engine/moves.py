"""Moves as small integers: a kind, with whichever of two lanes and a card it needs."""

from typing import Final

from mypy_extensions import i64

DEPLOY: Final = 0  # lane, card
SHOOT: Final = 1  # target_lane, card
ATTACK: Final = 2  # lane, target_lane
EXCHANGE: Final = 3  # card, for a Jack
ADD_POWER: Final = 4  # card
ADD_KING_CARD: Final = 5  # card, which an attacker lays face up
COMMIT: Final = 6
ROUT: Final = 7
TAKE_BACK: Final = 8  # card, for a Queen
MOVE: Final = 9  # lane, target_lane
REGROUP: Final = 10  # lane
DONE: Final = 11  # with the Queen, or with Move and Regroup
REINFORCE: Final = 12  # lane, card


def move_of(kind: i64, lane: i64 = 0, target_lane: i64 = 0, card: i64 = 0) -> i64:
    return kind << 10 | lane << 8 | target_lane << 6 | card


def kind_of(move: i64) -> i64:
    return move >> 10


def lane_of(move: i64) -> i64:
    return move >> 8 & 3


def target_lane_of(move: i64) -> i64:
    return move >> 6 & 3


def card_in(move: i64) -> i64:
    return move & 63
