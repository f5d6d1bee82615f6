"""Opens the web port. It uses uvicorn's protocols without its server, which would take over the
process's signals and logging, and wait for ever at the end."""

import asyncio
import errno
import logging
import socket
import ssl
from collections.abc import Mapping
from contextlib import ExitStack

import uvicorn
from uvicorn.server import ServerState

from battletable_server.api.guard import Guard, Method
from battletable_server.config import Config
from battletable_server.errors import StartError, quoted
from battletable_server.transports.http.app import App
from battletable_server.transports.http.connections import (
    Connection,
    Connections,
    UpgradedConnection,
)

#: How long clients have to hear that the server is stopping.
_GRACE = 1.0

# uvicorn logs each malformed request, so any client could fill the log. Our own faults are kept.
logging.getLogger("uvicorn.error").addFilter(lambda record: "ASGI app" in str(record.msg))


class HttpTransport:
    def __init__(self, config: Config, guard: Guard) -> None:
        self._config, self._guard = config, guard
        self._connections, self._state = Connections(config), ServerState()
        self._held = ExitStack()
        self._sockets: list[socket.socket] = []
        self.port = 0

    def listen(self, grpc_port: int) -> None:
        self._sockets = [self._held.enter_context(s) for s in _listen(self._config, grpc_port)]
        self.port = self._sockets[0].getsockname()[1]

    async def start(self, services: Mapping[str, list[Method]]) -> None:
        config, loop = self._config, asyncio.get_running_loop()
        settings = uvicorn.Config(
            App(config, self._guard, services, self.port),
            ws=UpgradedConnection,
            # A frame up to this size gets our refusal, which names the limit.
            ws_max_size=2 * config.limits.message_bytes,
            ws_ping_interval=2 * config.timing.heartbeat,
            ws_ping_timeout=max(config.timing.heartbeat, config.timing.web_request),
            ws_per_message_deflate=False,
            timeout_keep_alive=config.limits.idle_seconds,
            proxy_headers=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            workers=1,
        )
        tls = _tls_context(config)
        patience = config.timing.web_request if tls else None
        for each in self._sockets:
            server = await loop.create_server(
                lambda: Connection(self._connections, config=settings, server_state=self._state),
                sock=each,
                backlog=1024,
                ssl=tls,
                ssl_handshake_timeout=patience,
                ssl_shutdown_timeout=patience,
            )
            self._held.callback(server.close)
        self._held.callback(loop.create_task(self._connections.enforce_deadlines()).cancel)

    async def stop(self) -> None:
        """The guard has ended the calls by now."""
        self._held.close()
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=_GRACE)
        for connection in list(self._connections.open):
            connection.drop()
        await asyncio.sleep(0)


def _listen(config: Config, grpc_port: int) -> list[socket.socket]:
    host = config.host.strip().removeprefix("[").removesuffix("]")
    port = config.web_port or 0
    if port == grpc_port and not config.web_port_may_move:
        raise StartError(f"The web port and the gRPC port are both {port}. Give each its own.")
    try:
        try:
            return _bind(host, port)
        except (OSError, OverflowError):
            if not config.web_port_may_move:
                raise
            return _bind(host, 0)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise StartError(
            f"Cannot open the web port {port}{f' on {quoted(host)}' if host else ''}: {cause}. "
            "Choose another with --web-port, or none with --no-web."
        ) from None


def _bind(host: str, port: int) -> list[socket.socket]:
    """One port at each of the host's addresses, leaving out a family that the machine lacks."""
    found = socket.getaddrinfo(
        None if host in ("", "::") else host, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )
    sockets: list[socket.socket] = []
    with ExitStack() as opened:
        for family, _, _, _, address in dict.fromkeys(found):
            try:
                bound = socket.create_server((address[0], port, *address[2:]), family=family)
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
                failure = error
            else:
                sockets.append(opened.enter_context(bound))
                port = bound.getsockname()[1]
        if not sockets:
            raise failure
        opened.pop_all()
    return sockets


def _tls_context(config: Config) -> ssl.SSLContext | None:
    """The gRPC transport has already checked the files."""
    if config.tls_certificate is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(config.tls_certificate, config.tls_key)
    return context
