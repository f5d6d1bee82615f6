"""Events and moves to and from their messages.

An event and its message have the same name and the same fields, so one conversion serves all.
Strings are cards, and a field whose name ends in "lane" counts from 1 only in the message.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from google.protobuf.descriptor import FieldDescriptor

from battletable.v1 import battle_of_pb2
from battletable_games.battle_of import events, moves
from battletable_games.battle_of.cards import NO_CARD
from battletable_games.battle_of.notation import CARD_NAMES, move_parts, parse_card, parse_lane
from battletable_games.errors import NotationError
from battletable_games.state import Event


def read_card(text: str) -> int:
    return parse_card(text) if text else NO_CARD


def read_cards(texts: Any) -> tuple[int, ...]:
    return tuple(map(read_card, texts))


def write_cards(cards: tuple[int, ...]) -> list[str]:
    return [CARD_NAMES[card] for card in cards]


def read_lane(number: int) -> int:
    return parse_lane(str(number))


class _Field(NamedTuple):
    name: str
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _field(field: Any) -> _Field:
    name = field.name
    if field.type == FieldDescriptor.TYPE_STRING:
        if field.is_repeated:
            return _Field(name, write_cards, read_cards)
        return _Field(name, CARD_NAMES.__getitem__, read_card)
    if field.is_repeated:
        return _Field(name, list, tuple)
    if name.endswith("lane"):
        return _Field(name, lambda lane: lane + 1, read_lane)
    plain = bool if field.type == FieldDescriptor.TYPE_BOOL else int
    return _Field(name, plain, plain)


_ARMS: Final[Any] = battle_of_pb2.BattleOfEvent.DESCRIPTOR.fields
_EVENT_TYPES: Final = {arm.name: getattr(events, arm.message_type.name) for arm in _ARMS}
_EVENT_ARMS: Final = {event_type: arm for arm, event_type in _EVENT_TYPES.items()}
_EVENT_FIELDS: Final = {arm.name: list(map(_field, arm.message_type.fields)) for arm in _ARMS}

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


def write_event(event: Event, message: battle_of_pb2.BattleOfEvent) -> None:
    arm = _EVENT_ARMS[type(event)]
    body = getattr(message, arm)
    body.SetInParent()
    for name, write, _ in _EVENT_FIELDS[arm]:
        value = write(getattr(event, name))
        if isinstance(value, list):
            getattr(body, name).extend(value)
        else:
            setattr(body, name, value)


def read_event(message: battle_of_pb2.BattleOfEvent) -> Event | None:
    arm = message.WhichOneof("kind")
    if arm is None:
        return None
    body = getattr(message, arm)
    event: Event = _EVENT_TYPES[arm](
        **{name: read(getattr(body, name)) for name, _, read in _EVENT_FIELDS[arm]}
    )
    return event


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
