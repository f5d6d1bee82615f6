"""Strips whatever could act on a terminal from all that a server sends."""

from typing import TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from battletable_games.plain_text import clean_text

MessageT = TypeVar("MessageT", bound=Message)


def cleaned(message: MessageT) -> MessageT:
    """The same message, with every string in it made plain text."""
    for field, value in message.ListFields():
        if field.type == FieldDescriptor.TYPE_STRING:
            if field.is_repeated:
                value[:] = map(clean_text, value)
            else:
                setattr(message, field.name, clean_text(value))
        elif field.message_type is None:
            continue
        elif field.message_type.GetOptions().map_entry:
            for key in list(value):
                if isinstance(value[key], Message):
                    cleaned(value[key])
                elif isinstance(value[key], str):
                    value[key] = clean_text(value[key])
                if isinstance(key, str) and clean_text(key) != key:
                    del value[key]
        else:
            for part in value if field.is_repeated else (value,):
                cleaned(part)
    return message
