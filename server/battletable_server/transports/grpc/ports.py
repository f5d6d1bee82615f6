"""Opens the server's ports, and says what is wrong when it cannot."""

import codecs
import errno
import logging
import os
import socket
import ssl
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import grpc

from battletable_games.look_alikes import with_look_alike
from battletable_server.config import Config
from battletable_server.errors import StartError, quoted

log = logging.getLogger(__name__)

_HANDSHAKE_SECONDS = 10
_REACH_LOOPBACK = ("", "0.0.0.0", "::", "127.0.0.1", "localhost")
#: How every Ed25519 key begins in PEM. gRPC takes one, and then fails each handshake.
_ED25519_KEY = b"MC4CAQAwBQYDK2Vw"
_UNUSABLE_KEY = "gRPC cannot use this kind of TLS key. Use an RSA, P-256 or P-384 key."


def server_options(config: Config) -> list[tuple[str, int]]:
    # gRPC's options are 32-bit.
    idle_ms = min(1000 * config.limits.idle_seconds, 2**31 - 1)
    return [
        ("grpc.max_allowed_incoming_connections", _make_room_for(config.limits.connections)),
        ("grpc.server_handshake_timeout_ms", min(idle_ms, 1000 * _HANDSHAKE_SECONDS)),
        ("grpc.max_connection_idle_ms", idle_ms),
        # Nobody reads these statistics, which are counted for each message.
        ("grpc.enable_channelz", 0),
        # Otherwise two servers could share a port, with no error.
        ("grpc.so_reuseport", 0),
        # Notice a dead client within 15 seconds, and let clients do the same.
        ("grpc.keepalive_time_ms", 10_000),
        ("grpc.keepalive_timeout_ms", 5_000),
        ("grpc.http2.ping_timeout_ms", 5_000),
        ("grpc.keepalive_permit_without_calls", 1),
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
        # A request up to this size gets our refusal, which names the limit. A larger gets gRPC's.
        ("grpc.max_receive_message_length", 2 * config.limits.message_bytes),
        # Requests are small. A window that grew would only let a flood queue up in memory.
        ("grpc.http2.bdp_probe", 0),
        # When hundreds of seats resume at once, gRPC would cancel the calls beyond 1,000.
        ("grpc.server.max_pending_requests", config.limits.streams),
        ("grpc.server.max_pending_requests_hard_limit", 2 * config.limits.streams),
        # Likewise a call that an overloaded server has not taken up within 30 seconds.
        ("grpc.server_max_unrequested_time_in_server", 300),
    ]


def _make_room_for(connections: int) -> int:
    """As many of them as leave half of the process's descriptors for everything else."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * connections if hard == resource.RLIM_INFINITY else min(2 * connections, hard)
    if soft == resource.RLIM_INFINITY:
        return connections
    if soft < wanted:
        with suppress(ValueError, OSError):  # macOS has a ceiling of its own.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    if soft < 2 * connections:
        log.warning("`ulimit -n` is %d, so the server takes only %d connections", soft, soft // 2)
    return min(connections, soft // 2)


def read_credentials(config: Config) -> grpc.ServerCredentials | None:
    certificate, key = config.tls_certificate, config.tls_key
    if certificate is None and key is None:
        return None
    if certificate is None or key is None:
        raise StartError("TLS needs both a certificate file and a key file.")
    pair = _read(key, "key"), _read(certificate, "certificate")

    def no_passphrase() -> str:
        raise StartError(f"The TLS key {key} has a passphrase. Give a key without one.")

    try:
        # gRPC takes any bytes, and would only fail to bind.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, no_passphrase)
    except ssl.SSLError:
        refusal = f"{certificate} and {key} are not a PEM certificate and its own private key."
        for path, content in zip((key, certificate), pair, strict=True):
            if named := with_look_alike("", content.decode(errors="replace")):
                refusal = f"{path} is not a PEM file{named}"
        raise StartError(refusal) from None
    if _ED25519_KEY in pair[0]:
        raise StartError(_UNUSABLE_KEY)
    return grpc.ssl_server_credentials([pair])


def listen(
    server: grpc.aio.Server, config: Config, credentials: grpc.ServerCredentials | None
) -> tuple[int, int]:
    """The public port, and one on 127.0.0.1 without TLS, for this machine's programs."""
    host = config.host.strip().removeprefix("[").removesuffix("]")
    _try_binding(host, config.port)
    target = f"[{host or '::'}]" if ":" in host or not host else host
    try:
        with _keeping_off_ipv6(host, config.port) as port:
            if credentials:
                port = server.add_secure_port(f"{target}:{port}", credentials)
            else:
                port = server.add_insecure_port(f"{target}:{port}")
        if credentials or host not in _REACH_LOOPBACK:
            return port, server.add_insecure_port("127.0.0.1:0")
    except RuntimeError:
        # The port was free a moment ago, so with TLS the likelier cause is the key.
        cause = _UNUSABLE_KEY if credentials else "Try another host or port."
        raise StartError(f"Cannot listen on {target}:{config.port}. {cause}") from None
    return port, port


@contextmanager
def _keeping_off_ipv6(host: str, port: int) -> Iterator[int]:
    """gRPC takes 0.0.0.0 to mean IPv6 too, unless that port is held. On Windows it then fails."""
    with ExitStack() as held:
        if host == "0.0.0.0" and os.name == "posix":
            with suppress(OSError):  # There is no IPv6, or another program holds the port.
                if not port:
                    with socket.create_server((host, 0)) as free:
                        port = free.getsockname()[1]
                held.enter_context(socket.create_server(("::", port), family=socket.AF_INET6))
        yield port


def _try_binding(host: str, port: int) -> None:
    """gRPC does not say why it cannot bind, and reports success with only one of IPv4 and IPv6."""
    if not 0 <= port <= 65535:
        raise StartError(f"There is no port {port}. Ports go up to 65535, and 0 is any free one.")
    try:
        addresses = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
    except (OSError, UnicodeError):
        raise StartError(f"The host {quoted(host)} is not a known name or address.") from None
    errors = []
    for family, kind, protocol, _, address in addresses:
        try:
            with socket.socket(family, kind, protocol) as trial:
                # On Windows this option would take the port from its owner.
                if os.name == "posix":
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind(address)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise StartError(
                    f"Port {port} is in use. Stop the program that has it, or choose another port."
                ) from None
            errors.append(error)
    if len(errors) == len(addresses):
        if errors[0].errno == errno.EADDRNOTAVAIL:
            raise StartError(f"{host} is not an address of this machine. Choose another host.")
        raise StartError(f"Cannot listen on port {port}: {errors[0].strerror}. Choose another.")


def _read(path: Path, what: str) -> bytes:
    try:
        return path.read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise StartError(f"Cannot read the TLS {what} {path}: {error.strerror}.") from None
