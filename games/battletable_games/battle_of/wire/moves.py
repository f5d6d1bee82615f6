"""Moves to and from their messages, with the cards and lanes that events and views also hold."""

from collections.abc import Iterable
from typing import Final

from battletable.v1 import battle_of_pb2
from battletable_games.battle_of.engine import moves
from battletable_games.battle_of.engine.cards import NO_CARD
from battletable_games.battle_of.notation import CARD_NAMES, move_parts, parse_card, parse_lane
from battletable_games.errors import NotationError

_MOVE_KINDS: Final = {
    "deploy": moves.DEPLOY,
    "shoot": moves.SHOOT,
    "attack": moves.ATTACK,
    "exchange": moves.EXCHANGE,
    "add_power": moves.ADD_POWER,
    "add_king_card": moves.ADD_KING_CARD,
    "commit": moves.COMMIT,
    "rout": moves.ROUT,
    "take_back": moves.TAKE_BACK,
    "move": moves.MOVE,
    "regroup": moves.REGROUP,
    "done": moves.DONE,
    "reinforce": moves.REINFORCE,
}
_MOVE_ARMS: Final = {kind: arm for arm, kind in _MOVE_KINDS.items()}


def read_card(text: str) -> int:
    return parse_card(text) if text else NO_CARD


def read_cards(texts: Iterable[str]) -> tuple[int, ...]:
    return tuple(map(read_card, texts))


def write_cards(cards: tuple[int, ...]) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def read_lane(number: int) -> int:
    return parse_lane(str(number))


def write_move(move: int, message: battle_of_pb2.BattleOfMove) -> None:
    body = getattr(message, _MOVE_ARMS[moves.kind_of(move)])
    body.SetInParent()
    for name, value in move_parts(move).items():
        setattr(body, name, CARD_NAMES[value] if name == "card" else value + 1)


def read_move(message: battle_of_pb2.BattleOfMove) -> int:
    arm = message.WhichOneof("kind")
    if arm is None:
        raise NotationError("The option has no move of The Battle Of… that this version knows.")
    body, kind = getattr(message, arm), _MOVE_KINDS[arm]
    parts = {
        name: parse_card(body.card) if name == "card" else read_lane(getattr(body, name))
        for name in move_parts(moves.move_of(kind))
    }
    return moves.move_of(kind, **parts)
