"""The gRPC channel to one address, and the meaning of its failures."""

import codecs
import ssl
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from battletable.v1 import refusal_pb2
from battletable_client.address import Address
from battletable_client.errors import (
    ClientError,
    IncompatibleError,
    NoRouteError,
    RefusedError,
    UnreachableError,
)
from battletable_games.look_alikes import with_look_alike
from battletable_games.plain_text import clean_text

CHANNEL_OPTIONS = (
    # A proxy meant for the web would otherwise capture LAN and loopback connections.
    ("grpc.enable_http_proxy", 0),
    # Notice a dead server within 15 seconds.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 5_000),
    ("grpc.http2.ping_timeout_ms", 5_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    # Be back within 2 seconds of the server, and share no back-off with an older channel.
    ("grpc.initial_reconnect_backoff_ms", 250),
    ("grpc.max_reconnect_backoff_ms", 2_000),
    ("grpc.dns_min_time_between_resolutions_ms", 2_000),
    ("grpc.use_local_subchannel_pool", 1),
    # The record of a very long game is larger than gRPC's usual 4 MiB.
    ("grpc.max_receive_message_length", 32 << 20),
)


@dataclass(frozen=True)
class Access:
    """What it takes to be let in to a server."""

    password: str | None = field(default=None, repr=False)
    #: Use TLS, trusting the usual public authorities. Implied by `tls_ca`.
    tls: bool = False
    #: A PEM file with the server's certificate, or its authority's.
    tls_ca: Path | None = None

    @property
    def encrypted(self) -> bool:
        return self.tls or self.tls_ca is not None

    def metadata(self) -> tuple[tuple[str, str], ...]:
        if not self.password:
            return ()
        if not (self.password.isascii() and self.password.isprintable()):
            raise RefusedError(
                refusal_pb2.REFUSAL_REASON_BAD_PASSWORD,
                "A server's password has only ASCII letters, digits, spaces and punctuation.",
            )
        return (("authorization", f"Bearer {self.password}"),)


def open_channel(address: Address, access: Access) -> grpc.aio.Channel:
    if not access.encrypted:
        return grpc.aio.insecure_channel(address.target, CHANNEL_OPTIONS)
    roots = None if access.tls_ca is None else _read_certificates(access.tls_ca)
    return grpc.aio.secure_channel(
        address.target, grpc.ssl_channel_credentials(roots), CHANNEL_OPTIONS
    )


def explain(error: grpc.aio.AioRpcError, address: Address) -> ClientError:
    details = clean_text(error.details() or "", 500)
    for key, value in error.trailing_metadata() or ():
        if key == "battletable-reason":
            reasons = dict(refusal_pb2.RefusalReason.items())
            unknown = refusal_pb2.REFUSAL_REASON_UNSPECIFIED
            return RefusedError(reasons.get(str(value), unknown), details)
    if error.code() == grpc.StatusCode.UNIMPLEMENTED:
        return IncompatibleError(
            f"The server at {address} is not a Battle Table server that this version can use. "
            "Check the address, and compare `battletable --version` on both machines."
        )
    if error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED:
        return RefusedError(refusal_pb2.REFUSAL_REASON_LIMIT, details)
    if "No route to host" in (error.details() or ""):
        return NoRouteError(
            f"There is no route to {address}. Check the address, that its machine is on, and its "
            "firewall. On macOS, also allow your terminal in System Settings, under Privacy & "
            "Security, Local Network."
        )
    return UnreachableError(f"The server at {address} does not answer.")


def _read_certificates(path: Path) -> bytes:
    try:
        # gRPC takes any bytes, and would only fail to connect.
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
        return path.read_bytes().removeprefix(codecs.BOM_UTF8)
    except ssl.SSLError:
        text = path.read_text("utf-8-sig", "replace")
        raise ClientError(with_look_alike(f"{path} is not a PEM certificate.", text)) from None
    except OSError as error:
        raise ClientError(f"Cannot read the certificate {path}: {error.strerror}.") from None
