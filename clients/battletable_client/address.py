"""A server's address, as people type it: a name, IPv4 or IPv6, with or without a port."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import quote

from battletable.defaults import DEFAULT_PORT
from battletable_client.errors import AddressError
from battletable_games.look_alikes import narrow

_BRACKETED = re.compile(r"\[(?P<host>[^\]]*)\](?::(?P<port>.*))?")
_HOST_NAME = re.compile(r"[\w-]+(\.[\w-]+)*\.?", re.ASCII)
_EXAMPLES = f"Write it like 192.168.1.20, den.local:{DEFAULT_PORT} or [fd00::2]:{DEFAULT_PORT}."


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def target(self) -> str:
        """For gRPC, which without a scheme would read a host named `unix` as one."""
        return f"dns:///{quote(str(self), safe=':[]')}"


def parse_address(text: str) -> Address:
    typed = narrow(text)
    port: str | None
    if bracketed := _BRACKETED.fullmatch(typed):
        host, port = bracketed["host"], bracketed["port"]
    elif typed.count(":") == 1:
        host, port = typed.split(":")
    else:
        host, port = typed, None
    if not _is_host(host):
        raise AddressError(f"{typed[:80]!r} is not an address. {_EXAMPLES}")
    if port is None:
        return Address(host)
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise AddressError(f"{port[:80]!r} is not a port from 1 to 65535. {_EXAMPLES}")
    return Address(host, int(port))


def _is_host(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        mistyped_number = re.fullmatch("[0-9.]+", host)
        return len(host) < 254 and bool(_HOST_NAME.fullmatch(host)) and not mistyped_number
    return host.isprintable()
