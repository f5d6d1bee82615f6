"""Routes each request: a call to the guard, and the rest to the page's files and invitation."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from battletable.invitation import page_url, qr_rows, table_url
from battletable_server.api.guard import Guard, Method
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, quoted
from battletable_server.transports.http.exchange import JSON, Event, Exchange, to_json
from battletable_server.transports.http.files import send_file
from battletable_server.transports.http.json_form import read_object
from battletable_server.transports.http.origins import Origins, is_loopback
from battletable_server.transports.http.post_call import Body, Framing, PostCall
from battletable_server.transports.http.socket_call import SocketCall

_PREFLIGHT = (
    ("access-control-allow-methods", "POST"),
    ("access-control-allow-headers", "authorization, *"),
    ("access-control-max-age", "7200"),
)
_LONGEST_TABLE_ID = 64
#: Drawing a QR code takes as long as an ordinary call for every so many characters.
_CHARACTERS_PER_CALL = 2


class App:
    def __init__(
        self, config: Config, guard: Guard, services: Mapping[str, list[Method]], port: int
    ) -> None:
        self._config, self._guard, self._port = config, guard, port
        self._origins = Origins(config)
        self._methods = {
            f"/{service}/{method.descriptor.name}": method
            for service, methods in services.items()
            for method in methods
        }

    async def __call__(self, scope: Event, receive: Any, send: Any) -> None:
        exchange = Exchange(scope, receive, send, self._guard.peers)
        # Cancelling is how a connection says that its client has gone.
        with suppress(OSError, asyncio.CancelledError):
            try:
                await self._route(exchange)
            except Refused as refusal:
                await exchange.refuse(refusal)
            finally:
                exchange.connection.call = None

    async def _route(self, exchange: Exchange) -> None:
        origin = exchange.header("origin")
        try:
            if self._origins.check(exchange.header("host"), origin, exchange.tls):
                exchange.extra_headers = (
                    ("access-control-allow-origin", origin),
                    ("access-control-expose-headers", "battletable-reason"),
                )
        except Refused as refusal:
            return await exchange.refuse(refusal, 403)
        method = self._methods.get(exchange.path)
        if method and exchange.is_socket:
            return await self._call_by_socket(exchange, method)
        if method and exchange.verb == "POST":
            return await self._call_by_post(exchange, method)
        exchange.peer.count_call(time.monotonic())
        if exchange.verb == "OPTIONS":
            return await exchange.respond(200, "text/plain", b"", _PREFLIGHT)
        if (exchange.verb, exchange.path, exchange.content_type) == ("POST", "/invitation", JSON):
            return await self._invite(exchange)
        if method or exchange.path == "/invitation":
            advice = f"Send a POST, with the Content-Type {JSON}."
            return await exchange.refuse(Refused(Reason.BAD_ARGUMENT, advice), 405)
        if exchange.verb in ("GET", "HEAD") and not exchange.is_socket:
            return await send_file(exchange)
        cause = (
            f"There is no call {quoted(exchange.path.rpartition('/')[2])} at that path. "
            "A path is like /battletable.v1.LobbyService/GetServer."
        )
        return await exchange.refuse(Refused(Reason.BAD_ARGUMENT, cause), 404)

    async def _call_by_post(self, exchange: Exchange, method: Method) -> None:
        try:
            call = PostCall(exchange, method, self._config.limits)
        except Refused as refusal:
            return await exchange.refuse(refusal, 415)
        if exchange.connection.lost:
            return None
        exchange.connection.call = asyncio.current_task()
        return await call.end(await self._guard.run(method, call))

    async def _call_by_socket(self, exchange: Exchange, method: Method) -> None:
        call = SocketCall(exchange, method, self._config)
        exchange.connection.call = asyncio.current_task()
        try:
            await call.open()
        except Refused as refusal:
            return await call.end(refusal)
        return await call.end(await self._guard.run(method, call))

    async def _invite(self, exchange: Exchange) -> None:
        limits, host = self._config.limits, exchange.header("host")
        body = await Body(exchange, Framing.WHOLE, limits).next()
        table_id = read_object(body or b"", limits).get("tableId", "")
        if (
            not (isinstance(table_id, str) and table_id.isascii())
            or len(table_id) > _LONGEST_TABLE_ID
        ):
            raise Refused(Reason.BAD_ARGUMENT, "`tableId` is not a table's id.")
        url, shared = f"{'https' if exchange.tls else 'http'}://{host}/", not is_loopback(host)
        if not shared and (lan_host := self._config.lan_host()):
            url, shared = page_url(lan_host, self._port, tls=exchange.tls), True
        if table_id:
            url = table_url(url, table_id)
        for _ in range(len(url) // _CHARACTERS_PER_CALL):
            exchange.peer.count_call(time.monotonic())
        await exchange.respond(
            200, JSON, to_json({"url": url, "qr": qr_rows(url), "shared": shared})
        )
