"""One request and its response, over ASGI."""

import json
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from battletable_server.errors import Refused
from battletable_server.players.peers import Peers
from battletable_server.transports.codes import error_of
from battletable_server.transports.http.connections import Connection

Event = dict[str, Any]
Headers = Iterable[tuple[str, str]]

JSON = "application/json"
#: As the Connect protocol has them.
STATUSES = {
    "invalid_argument": 400,
    "failed_precondition": 400,
    "unauthenticated": 401,
    "permission_denied": 403,
    "not_found": 404,
    "aborted": 409,
    "resource_exhausted": 429,
    "internal": 500,
    "unavailable": 503,
}


class Exchange:
    def __init__(
        self,
        scope: Event,
        receive: Callable[[], Awaitable[Event]],
        send: Callable[[Event], Awaitable[None]],
        peers: Peers,
    ) -> None:
        self.receive, self.send = receive, send
        self.connection: Connection = scope["state"]["connection"]
        self.peer = peers.at(self.connection.address, self.connection.name, time.monotonic())
        self.is_socket: bool = scope["type"] == "websocket"
        self.tls = scope["scheme"] in ("https", "wss")
        self.verb: str = scope.get("method", "GET")
        self.path: str = scope["path"]
        #: Headers for the response, whatever it turns out to be.
        self.extra_headers: Headers = ()
        self.started = False
        self._headers: dict[bytes, bytes] = dict(scope["headers"])
        self._kind = "websocket.http" if self.is_socket else "http"

    def header(self, name: str) -> str:
        return self._headers.get(name.encode(), b"").decode("latin-1")

    @property
    def content_type(self) -> str:
        return self.header("content-type").partition(";")[0].strip().lower()

    async def start(self, status: int, headers: Headers) -> None:
        self.started = True
        all_headers = (*headers, *self.extra_headers, ("x-content-type-options", "nosniff"))
        encoded = [(name.encode(), value.encode("latin-1")) for name, value in all_headers]
        await self.send(
            {"type": f"{self._kind}.response.start", "status": status, "headers": encoded}
        )

    async def write(self, body: bytes, *, more: bool = False) -> None:
        await self.send({"type": f"{self._kind}.response.body", "body": body, "more_body": more})

    async def respond(self, status: int, kind: str, body: bytes, headers: Headers = ()) -> None:
        length = str(len(body))
        await self.start(status, (("content-type", kind), ("content-length", length), *headers))
        await self.write(body)

    async def refuse(self, refusal: Refused, status: int = 0, *, as_line: bool = False) -> None:
        """`as_line`: in the form that ends a stream of JSON lines."""
        error = error_of(refusal)
        body = to_json({"error": error} if as_line else error) + b"\n"
        reason = ("battletable-reason", error["reason"])
        await self.respond(status or STATUSES[error["code"]], JSON, body, [reason])


def to_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
