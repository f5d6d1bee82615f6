"""Events to and from their messages.

An event and its message have the same name and the same fields, so one conversion serves all.
Strings are cards, and a field whose name ends in "lane" counts from 1 only in the message.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from google.protobuf.descriptor import FieldDescriptor

from battletable.v1 import battle_of_pb2
from battletable_games.battle_of.engine import events
from battletable_games.battle_of.notation import CARD_NAMES
from battletable_games.battle_of.wire.moves import read_card, read_cards, read_lane, write_cards
from battletable_games.state import Event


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
