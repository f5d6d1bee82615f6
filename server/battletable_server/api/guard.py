"""What every call passes through: limits, the password, and the translation of errors."""

import asyncio
import logging
import time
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
from battletable_server.players.peers import Peer, Peers

log = logging.getLogger(__name__)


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
            await method.handler(await self._own_host_request(method, call, refusal), call)
            return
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

    async def _own_host_request(self, method: Method, call: Call, refusal: Refused) -> Any:
        """Raises the refusal, unless the server's own bot host shows its key.

        Other programs on this machine share its address, and must not be able to shut it out.
        """
        key = self._config.bot_key
        if method.descriptor.name == "HostBots" and refusal.reason is Reason.LIMIT and key:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    request = await self._request(method, call)
                if tokens.same_secret(request.key, key):
                    return request
        raise refusal

    def _admit(self, method: MethodDescriptor, call: Call, now: float) -> None:
        limits, peer = self._config.limits, call.peer
        if self._stopping:
            raise stopping()
        if peer.exempt:
            return
        peer.count_call(now)
        if peer.streams > limits.streams_per_peer:
            raise limits.reached(
                "streams_per_peer", "This machine has too many calls open", "Close some."
            )
        if len(self._calls) > limits.streams:
            raise limits.reached("streams", "The server has too many calls open", "Try later.")
        if self._config.password and _needs_password(method):
            self._check_password(peer, call.authorization(), now)

    def _check_password(self, peer: Peer, header: str, now: float) -> None:
        scheme, _, given = header.partition(" ")
        if scheme.lower() != "bearer":
            cause = "The password lacks `Bearer `" if header else "This server has a password"
            raise Refused(
                Reason.BAD_PASSWORD,
                f"{cause}. Send it as the metadata `authorization: Bearer PASSWORD`.",
            )
        # The right password is refused too, or guessing could go on at full speed.
        if peer.wrong_passwords.left(now) < 1:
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
