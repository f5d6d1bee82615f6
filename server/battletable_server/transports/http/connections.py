"""Bounds what a connection may cost while the guard cannot see it: before and between calls."""

import asyncio
import socket
import time
from collections import Counter
from contextlib import suppress
from math import inf
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from battletable_server.config import Config

_LONGEST_HEADERS = 32_768
#: Requests sent before the one in hand is answered. Browsers send none.
_LONGEST_PIPELINE = 8
#: Only pongs, to a client that pings and does not read, can pile up this far.
_MOST_UNSENT_BYTES = 1 << 21
#: How long sent bytes may go unacknowledged. A vanished gRPC client is noticed in the same time.
_UNACKNOWLEDGED_MILLISECONDS = 15_000


class Connections:
    def __init__(self, config: Config) -> None:
        self.limits, self.timing = config.limits, config.timing
        self.open: set[Connection] = set()
        self._by_address: Counter[str] = Counter()

    def admit(self, connection: "Connection") -> str:
        """Why it is refused, or nothing."""
        self.open.add(connection)
        self._by_address[connection.address] += 1
        # Each WebSocket is a connection, and the guard's refusal of one too many must get through.
        if self._by_address[connection.address] > 2 * self.limits.streams_per_peer:
            return "This machine has too many connections open (limit streams_per_peer)."
        if len(self.open) > self.limits.connections:
            return "The server has too many connections open (limit connections)."
        return ""

    def forget(self, connection: "Connection") -> None:
        self.open.remove(connection)
        self._by_address[connection.address] -= 1
        if not self._by_address[connection.address]:
            del self._by_address[connection.address]

    async def enforce_deadlines(self) -> None:
        """One sweep for all costs less than a timer for each request."""
        while True:
            await asyncio.sleep(self.timing.web_request / 5)
            now = time.monotonic()
            for connection in list(self.open):
                connection.check_deadline(now)


class Connection(HttpToolsProtocol):
    """The app finds it in its scope's state. It stands for a WebSocket that it became, too."""

    def __init__(self, connections: Connections, **uvicorn: Any) -> None:
        super().__init__(app_state={"connection": self}, **uvicorn)
        self._connections = connections
        #: As gRPC spells it, so that both transports count against one peer.
        self.address = self.name = ""
        #: When the client will have been silent, or slow, for too long.
        self.due = time.monotonic() + connections.timing.web_request
        #: The task that serves the call in hand. It is cancelled when the client goes.
        self.call: asyncio.Task[Any] | None = None
        self.lost = False
        self._reading_headers = False
        self._header_bytes = 0

    def expect_within(self, seconds: float = inf) -> None:
        self.due = time.monotonic() + seconds

    def check_deadline(self, now: float) -> None:
        if now > self.due:
            if self._reading_headers and not self.transport.is_closing():
                self._refuse("408 Request Timeout", "The request's headers did not come in time.")
            self.drop()
        elif self.transport.is_closing():
            # Closing waits for the client to read what is left.
            self.due = min(self.due, now + self._connections.timing.web_request)

    def drop(self) -> None:
        if not self.transport.is_closing():
            self.transport.abort()
        else:  # A TLS transport that is closing cannot be aborted.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def on_lost(self) -> None:
        self.lost = True
        self._connections.forget(self)
        if self.call:
            self.call.cancel()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        host, port = self.client or ("", 0)
        self.address = f"[{host}]" if ":" in host else host
        self.name = f"http:{self.address}:{port}"
        self._socket = transport.get_extra_info("socket")
        with suppress(OSError):
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):
                self._socket.setsockopt(socket.IPPROTO_TCP, option, _UNACKNOWLEDGED_MILLISECONDS)
        if cause := self._connections.admit(self):
            self._refuse("429 Too Many Requests", cause)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.on_lost()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._reading_headers:
            self._header_bytes += len(data)
        if self._header_bytes > _LONGEST_HEADERS:
            self._refuse("431 Request Header Fields Too Large", "The headers are too long.")
        elif len(self.pipeline) > _LONGEST_PIPELINE:
            self.drop()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._reading_headers = True
        self.expect_within(self._connections.timing.web_request)

    def on_headers_complete(self) -> None:
        self._reading_headers, self._header_bytes = False, 0
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        limits, timing = self._connections.limits, self._connections.timing
        # The rest of a refused body is read and thrown away, but not for long.
        self.expect_within(timing.web_request if self.cycle.more_body else limits.idle_seconds)
        super().on_response_complete()

    def _refuse(self, status: str, cause: str) -> None:
        head = f"HTTP/1.1 {status}\r\ncontent-type: text/plain\r\ncontent-length: {len(cause)}"
        self.transport.write(f"{head}\r\nconnection: close\r\n\r\n{cause}".encode())
        self.transport.close()


class UpgradedConnection(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.app_state["connection"].on_lost()

    def handle_ping(self) -> None:
        if self.transport.is_closing():
            return
        super().handle_ping()
        if self.transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
            self.app_state["connection"].drop()
