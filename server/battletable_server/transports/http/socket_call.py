"""A call on a WebSocket of its own: a frame of headers, and then a frame for each message."""

import asyncio
from contextlib import suppress

from battletable_server.api.guard import Method
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused
from battletable_server.transports.codes import error_of
from battletable_server.transports.http.exchange import Exchange, to_json
from battletable_server.transports.http.json_form import (
    read_object,
    request_from_json,
    response_to_json,
)

#: How long a socket goes unread after a frame that is no request, so that a flood costs little.
_BACK_PRESSURE = 0.05


class SocketCall:
    ended_error: type[Exception] = ConnectionResetError

    def __init__(self, exchange: Exchange, method: Method, config: Config) -> None:
        self.connection, self.peer = exchange.connection.name, exchange.peer
        self._exchange, self._method, self._config = exchange, method, config
        self._authorization = ""
        self._json = False
        self._gives_signs_of_life = False
        self._listener: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """A browser cannot set a WebSocket's headers, so they come as its first frame."""
        await self._exchange.receive()
        await self._send(type="websocket.accept")
        frame = await self._frame()
        with suppress(Refused):
            headers = read_object(frame, self._config.limits) if frame else None
            if (
                headers is not None
                and isinstance(frame, str)
                and headers.keys() <= {"authorization"}
            ):
                self._authorization = _as_header(headers.get("authorization", ""))
                return
        raise Refused(
            Reason.BAD_ARGUMENT,
            'The first frame must be the text {} or {"authorization":"Bearer PASSWORD"}.',
        )

    def authorization(self) -> str:
        return self._authorization

    async def send_headers(self) -> None:
        self._exchange.connection.expect_within()

    async def read(self) -> bytes | None:
        while (frame := await self._frame()) == "":
            await self._note_sign_of_life()
        if not self._gives_signs_of_life:
            self._exchange.connection.expect_within()
        if not self._method.descriptor.client_streaming:
            self._listener = asyncio.create_task(self._listen())
        self._json = isinstance(frame, str)
        if isinstance(frame, str):
            return request_from_json(frame, self._method, self._config.limits, self.peer)
        return frame

    async def write(self, message: bytes) -> None:
        if self._json:
            text = (await response_to_json(message, self._method, self.peer)).decode()
            await self._send(type="websocket.send", text=text)
        else:
            await self._send(type="websocket.send", bytes=message)

    async def end(self, refusal: Refused | None) -> None:
        self._exchange.connection.expect_within(self._config.timing.web_request)
        if self._listener:
            self._listener.cancel()
        if refusal:
            text = to_json({"error": error_of(refusal)}).decode()
            await self._send(type="websocket.send", text=text)
        await self._send(type="websocket.close")

    async def _listen(self) -> None:
        """After the one request, only signs of life mean anything."""
        with suppress(ConnectionResetError):
            while True:
                await self._frame()
                await self._note_sign_of_life()

    async def _note_sign_of_life(self) -> None:
        """A frozen tab still answers pings, but sends none of these."""
        self._gives_signs_of_life = True
        self._exchange.connection.expect_within(self._config.timing.sign_of_life)
        await asyncio.sleep(_BACK_PRESSURE)

    async def _frame(self) -> str | bytes:
        event = await self._exchange.receive()
        if event["type"] == "websocket.disconnect":
            raise ConnectionResetError
        frame: str | bytes = event["text"] if "text" in event else event["bytes"]
        return frame

    async def _send(self, **event: object) -> None:
        if self._exchange.connection.transport.is_closing():
            raise ConnectionResetError
        try:
            await self._exchange.send(event)
        # The second is uvicorn's, when the socket was closed while this waited to write.
        except (OSError, RuntimeError):
            raise ConnectionResetError from None


def _as_header(value: object) -> str:
    """As a real header would be. JSON can hold what no encoding can."""
    return str(value).encode("ascii", "backslashreplace").decode()
