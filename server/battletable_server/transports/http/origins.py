"""Keeps other web sites from using a guest's browser to reach the server."""

import ipaddress
import re
import socket
from functools import lru_cache

from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, StartError, quoted

_HOST = r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]{1,253}))(?::(?P<port>[0-9]{1,5}))?"
_HOST_HEADER = re.compile(_HOST)
_ORIGIN = re.compile(f"(?P<scheme>https?)://{_HOST}")


class Origins:
    def __init__(self, config: Config) -> None:
        machine = socket.gethostname().lower()
        local = f"{machine.partition('.')[0]}.local"
        self._names = {"localhost", machine, local, config.host.strip().lower()}
        self._allowed = set()
        for written in config.web_origins:
            origin = _ORIGIN.fullmatch(written.strip().lower().removesuffix("/"))
            if origin is None:
                raise StartError(
                    f"{quoted(written)} is not an origin. Write it like http://localhost:5173."
                )
            # Browsers leave out the scheme's own port.
            usual_port = ":80" if origin["scheme"] == "http" else ":443"
            self._allowed.add(origin[0].removesuffix(usual_port))
            self._names.add(origin["name"])

    def check(self, host: str, origin: str, tls: bool) -> bool:
        """Raises `Refused`. True if the caller is a page from elsewhere, and is allowed."""
        scheme = "https" if tls else "http"
        parts = _HOST_HEADER.fullmatch(host.lower())
        # Anybody can point a name of theirs at this machine, but not put it in our certificate.
        if parts is None or not (tls or parts["ipv6"] or self._is_ours(parts["name"])):
            raise Refused(
                Reason.BAD_ARGUMENT,
                f"This server does not go by the name {quoted(host)}. Use its IP address, or have "
                "it started with --web-origin and the address that you typed.",
            )
        if origin in ("", f"{scheme}://{host.lower()}"):
            return False
        if origin in self._allowed:
            return True
        raise Refused(
            Reason.BAD_ARGUMENT,
            f"A page from {quoted(origin)} may not call this server, unless it is started with "
            "--web-origin and that origin.",
        )

    def _is_ours(self, name: str) -> bool:
        return name.removesuffix(".") in self._names or _ip_address(name) is not None


def is_loopback(host: str) -> bool:
    """`host` is a Host header that has been checked."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    address = _ip_address(name)
    return address.is_loopback or address.is_unspecified if address else name.lower() == "localhost"


@lru_cache(maxsize=64)
def _ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
