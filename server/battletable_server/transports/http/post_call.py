"""A call made by POST: the Connect protocol, and streams as lines of JSON."""

import struct
from enum import Enum, auto

from battletable_server.api.guard import Method
from battletable_server.errors import Reason, Refused, quoted
from battletable_server.limits import Limits
from battletable_server.transports.codes import error_of
from battletable_server.transports.http.exchange import JSON, Exchange, to_json
from battletable_server.transports.http.json_form import (
    request_from_json,
    response_to_json,
    too_large,
)

#: Flags and length, before each message of a Connect stream.
_ENVELOPE = struct.Struct(">BI")
_END_OF_STREAM = 2


class Framing(Enum):
    WHOLE = auto()
    LINES = auto()
    ENVELOPES = auto()


_UNARY = {JSON: Framing.WHOLE, "application/proto": Framing.WHOLE}
_STREAMING = {
    JSON: Framing.LINES,
    "application/connect+json": Framing.ENVELOPES,
    "application/connect+proto": Framing.ENVELOPES,
}


class Body:
    """A request's body, cut into messages."""

    def __init__(self, exchange: Exchange, framing: Framing, limits: Limits) -> None:
        self._exchange, self._framing, self._limits = exchange, framing, limits
        self._buffer = bytearray()
        self._more = True

    async def next(self) -> bytes | None:
        if self._framing is Framing.WHOLE:
            while await self._fill():
                pass
            return self._take(len(self._buffer))
        if self._framing is Framing.LINES:
            return await self._next_line()
        return await self._next_envelope()

    async def _next_line(self) -> bytes | None:
        while self._buffer or await self._fill():
            self._buffer = self._buffer.lstrip()
            if (end := self._buffer.find(b"\n")) >= 0:
                return self._take(end)
            if not await self._fill() and self._buffer:
                return self._take(len(self._buffer))
        return None

    async def _next_envelope(self) -> bytes | None:
        while True:
            if len(self._buffer) >= _ENVELOPE.size:
                flags, length = _ENVELOPE.unpack_from(self._buffer)
                if flags:
                    raise Refused(
                        Reason.BAD_ARGUMENT, "Send each message in an envelope, with flags 0."
                    )
                if length > self._limits.message_bytes:
                    raise too_large(self._limits)
                if len(self._buffer) >= _ENVELOPE.size + length:
                    return self._take(_ENVELOPE.size + length)[_ENVELOPE.size :]
            if not await self._fill():
                if self._buffer:
                    raise Refused(Reason.BAD_ARGUMENT, "The body ends inside a message.")
                return None

    async def _fill(self) -> bool:
        """False at the body's end."""
        if len(self._buffer) > self._limits.message_bytes + _ENVELOPE.size:
            raise too_large(self._limits)
        if not self._more:
            return False
        event = await self._exchange.receive()
        if event["type"] == "http.disconnect":
            raise ConnectionResetError
        self._buffer += event["body"]
        self._more = event["more_body"]
        return True

    def _take(self, length: int) -> bytes:
        taken = bytes(self._buffer[:length])
        del self._buffer[:length]
        return taken


class PostCall:
    ended_error: type[Exception] = ConnectionResetError

    def __init__(self, exchange: Exchange, method: Method, limits: Limits) -> None:
        """Raises `Refused` for a body in a form that this method does not take."""
        self.connection, self.peer = exchange.connection.name, exchange.peer
        self._exchange, self._method, self._limits = exchange, method, limits
        descriptor, self._type = method.descriptor, exchange.content_type
        self.streams = descriptor.client_streaming or descriptor.server_streaming
        framings = _STREAMING if self.streams else _UNARY
        if self._type not in framings:
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"The Content-Type is {quoted(self._type)}. Send {' or '.join(framings)}.",
            )
        if exchange.header("content-encoding") not in ("", "identity"):
            raise Refused(Reason.BAD_ARGUMENT, "The request is compressed. Send it plain.")
        self._framing, self._json = framings[self._type], self._type.endswith("json")
        # A lone request may have line breaks in it, as jq writes them.
        lone = self._framing is Framing.LINES and not descriptor.client_streaming
        self._body = Body(exchange, Framing.WHOLE if lone else self._framing, limits)
        self._response = b""

    def authorization(self) -> str:
        return self._exchange.header("authorization")

    async def send_headers(self) -> None:
        if not self._exchange.started:
            self._exchange.connection.expect_within()
            await self._exchange.start(200, [("content-type", self._type)])

    async def read(self) -> bytes | None:
        raw = await self._body.next()
        self._exchange.connection.expect_within()
        if raw is None or not self._json:
            return raw
        return request_from_json(raw, self._method, self._limits, self.peer)

    async def write(self, message: bytes) -> None:
        if self._json:
            message = await response_to_json(message, self._method, self.peer)
        if self.streams:
            await self.send_headers()
            await self._exchange.write(self._framed(message), more=True)
        else:
            self._response = message + b"\n" if self._json else message

    async def end(self, refusal: Refused | None) -> None:
        exchange, lines = self._exchange, self._framing is Framing.LINES
        if refusal and not (exchange.started or self._framing is Framing.ENVELOPES):
            return await exchange.refuse(refusal, as_line=lines)
        if not self.streams:
            return await exchange.respond(200, self._type, self._response)
        await self.send_headers()
        last: dict[str, object] = {"error": error_of(refusal)} if refusal else {}
        if refusal and not lines:
            last["metadata"] = {"battletable-reason": [error_of(refusal)["reason"]]}
        silent = lines and not refusal
        return await exchange.write(b"" if silent else self._framed(to_json(last), _END_OF_STREAM))

    def _framed(self, message: bytes, flags: int = 0) -> bytes:
        if self._framing is Framing.LINES:
            return message + b"\n"
        return _ENVELOPE.pack(flags, len(message)) + message
