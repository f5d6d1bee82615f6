"""Converts messages between JSON, as clients write it, and the binary form that handlers take."""

import asyncio
import json
import time
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from battletable_server.api.guard import Method
from battletable_server.errors import Reason, Refused
from battletable_server.limits import Limits
from battletable_server.players.peers import Peer
from battletable_server.transports.http.exchange import to_json

#: Converting takes time in Python, so a message longer than any usual one uses up the peer's calls.
_USUAL_REQUEST_BYTES = 2048
_USUAL_RESPONSE_BYTES = 8192
_BYTES_PER_CALL = 256


def too_large(limits: Limits) -> Refused:
    return limits.reached("message_bytes", "The request is too large", "Send less.")


def read_object(text: bytes | str, limits: Limits) -> dict[str, Any]:
    if len(text) > limits.message_bytes:
        raise too_large(limits)
    try:
        value = json.loads(text) if text.strip() else {}
    except UnicodeDecodeError:
        raise Refused(Reason.BAD_ARGUMENT, "The request is not in UTF-8. Send it so.") from None
    except (ValueError, RecursionError) as error:
        raise Refused(Reason.BAD_ARGUMENT, f"The request is not JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Refused(Reason.BAD_ARGUMENT, "The request must be a JSON object, such as {}.")
    return value


def request_from_json(text: bytes | str, method: Method, limits: Limits, peer: Peer) -> bytes:
    fields = read_object(text, limits)
    _charge(peer, len(text) - _USUAL_REQUEST_BYTES)
    try:
        return json_format.ParseDict(fields, method.request_type()).SerializeToString()
    # Beside ParseError, the library lets several built-in errors through for odd values.
    except Exception as error:
        cause = " ".join(str(error).split())
        name = method.descriptor.input_type.name
        raise Refused(Reason.BAD_ARGUMENT, f"The request is not a {name}: {cause}") from None


async def response_to_json(raw: bytes, method: Method, peer: Peer) -> bytes:
    if len(raw) <= _USUAL_RESPONSE_BYTES:
        return _converted(raw, method)
    _charge(peer, len(raw) - _USUAL_RESPONSE_BYTES)
    return await asyncio.to_thread(_converted, raw, method)


def _charge(peer: Peer, size: int) -> None:
    now = time.monotonic()
    for _ in range(size // _BYTES_PER_CALL):
        peer.spend_call(now)


def _converted(raw: bytes, method: Method) -> bytes:
    """Zeros and empty lists are written out, so that a script need not know each default."""
    message: Message = GetMessageClass(method.descriptor.output_type).FromString(raw)
    return to_json(json_format.MessageToDict(message, always_print_fields_with_no_presence=True))
