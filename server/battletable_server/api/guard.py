"""What every call passes through: limits, the password, and the translation of errors."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from battletable_server.api.call import Call, parse
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, our_bug, stopping
from battletable_server.players import tokens
from battletable_server.players.peers import Peers

log = logging.getLogger(__name__)

#: A valid move needs nothing of its address's limits, which a neighbour could use up. So these
#: calls are free to open, and `Peer.count_call` is left to each answer that makes no move.
_ANSWERING = ("Act", "Interrupt", "Answer")
#: How long a call past a limit is heard, if it may be a move or the server's own bot host.
_HEARING_SECONDS = 2


class Method(NamedTuple):
    descriptor: MethodDescriptor
    request_type: type[Message]
    #: Called as `(request, call)`, or as `(call)` if the client streams. May return a response.
    handler: Callable[..., Awaitable[Message | None]]


def methods_of(service: ServiceDescriptor, servicer: object) -> list[Method]:
    return [
        Method(each, GetMessageClass(each.input_type), handler)
        for each in service.methods
        if (handler := getattr(servicer, each.name, None))
    ]


class Guard:
    def __init__(self, config: Config) -> None:
        self.peers = Peers(config.limits, time.monotonic())
        self._config = config
        self._calls: set[asyncio.Task[Any]] = set()
        #: By connection: its open calls that had the right password.
        self._logged_in: Counter[str] = Counter()
        self._stopping = False

    def end_calls(self) -> None:
        """A transport's own stop would wait for streams that never end."""
        self._stopping = True
        for task in self._calls:
            task.cancel()

    async def run(self, method: Method, call: Call) -> Refused | None:
        """Serve a call to its end. Returns the refusal, if any, for the transport to send."""
        name, task = method.descriptor.name, asyncio.current_task()
        assert task is not None
        call.peer.streams += 1
        self._calls.add(task)
        try:
            await self._serve(method, call)
        except Refused as refusal:
            log.debug("%s is refused: %s", name, refusal.reason.name)
            return refusal.copy()
        except asyncio.CancelledError:
            if not self._stopping:
                raise
            task.uncancel()
            return stopping()
        except call.ended_error:
            log.debug("%s lost its client", name)
        except Exception:
            log.exception("%s failed", name)
            return our_bug()
        finally:
            call.peer.streams -= 1
            self._calls.discard(task)
        return None

    async def _serve(self, method: Method, call: Call) -> None:
        try:
            self._admit(method.descriptor, call, time.monotonic())
        except Refused as refusal:
            await self._hear_anyway(method, call, refusal)
            return
        logs_in = bool(self._config.password) and _needs_password(method.descriptor)
        self._logged_in[call.connection] += logs_in
        try:
            await self._handle(method, call)
        finally:
            self._logged_in[call.connection] -= logs_in
            if not self._logged_in[call.connection]:
                del self._logged_in[call.connection]

    async def _handle(self, method: Method, call: Call) -> None:
        if method.descriptor.client_streaming:
            # Some clients, such as Rust's tonic, send nothing until they have the headers.
            await call.send_headers()
            await method.handler(call)
        elif (
            response := await method.handler(await self._request(method, call), call)
        ) is not None:
            await call.write(response.SerializeToString())

    async def _request(self, method: Method, call: Call) -> Any:
        raw = await call.read()
        if raw is None:
            raise Refused(Reason.BAD_ARGUMENT, "The call ended without a request. Send one.")
        return parse(raw, method.request_type, self._config.limits)

    async def _hear_anyway(self, method: Method, call: Call, refusal: Refused) -> None:
        """Raises the refusal, unless the call is a prompt answer or the server's own bot host.

        Other programs share their addresses, and must not be able to shut them out.
        """
        name, key = method.descriptor.name, self._config.bot_key
        if refusal.reason is not Reason.LIMIT:
            raise refusal
        if name in _ANSWERING:
            self._check_password(method.descriptor, call, time.monotonic())
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARING_SECONDS):
                    return await self._handle(method, call)
        elif name == "HostBots" and key:
            with suppress(TimeoutError):
                request = await asyncio.wait_for(self._request(method, call), _HEARING_SECONDS)
                if tokens.same_secret(request.key, key):
                    await method.handler(request, call)
                    return None
        raise refusal

    def _admit(self, method: MethodDescriptor, call: Call, now: float) -> None:
        limits, peer = self._config.limits, call.peer
        if self._stopping:
            raise stopping()
        if peer.exempt:
            return
        if method.name not in _ANSWERING:
            peer.count_call(now)
        if peer.streams > limits.streams_per_peer:
            raise limits.reached(
                "streams_per_peer", "This machine has too many calls open", "Close some."
            )
        if len(self._calls) > limits.streams:
            raise limits.reached("streams", "The server has too many calls open", "Try later.")
        self._check_password(method, call, now)

    def _check_password(self, method: MethodDescriptor, call: Call, now: float) -> None:
        if not (self._config.password and _needs_password(method)):
            return
        peer, header = call.peer, call.authorization()
        scheme, _, given = header.partition(" ")
        if scheme.lower() != "bearer":
            cause = "The password lacks `Bearer `" if header else "This server has a password"
            raise Refused(
                Reason.BAD_PASSWORD,
                f"{cause}. Send it as the metadata `authorization: Bearer PASSWORD`.",
            )
        # The right password is refused too, or guessing could go on at full speed. A connection
        # that has already shown it has nothing to guess.
        if peer.wrong_passwords.left(now) < 1 and not self._logged_in[call.connection]:
            raise self._config.limits.reached(
                "wrong_passwords_per_minute",
                "This machine has sent too many wrong passwords",
                "Wait a minute.",
            )
        if not tokens.same_secret(given, self._config.password):
            peer.wrong_passwords.spend(now)
            log.warning("A wrong password came from %s", peer.address)
            raise Refused(
                Reason.BAD_PASSWORD, "The password is wrong. Ask whoever runs the server."
            )


def _needs_password(method: MethodDescriptor) -> bool:
    """Anybody may learn who the server is, and use gRPC's health and reflection services."""
    return not (method.name == "GetServer" or method.full_name.startswith("grpc."))
