"""Announcing a server on the LAN, and finding those that others announce, by mDNS."""

import asyncio
import ipaddress
import os
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

import zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from battletable_client.address import Address
from battletable_client.errors import DiscoveryError
from battletable_games.plain_text import clean_text

SERVICE_TYPE = "_battletable._tcp.local."
_MOST_SERVERS = 100
_MOST_ADDRESSES = 12
_ANSWER_SECONDS = 2


@dataclass(frozen=True)
class FoundServer:
    """What a server says of itself. Anyone on the LAN can say it."""

    id: str
    name: str
    version: str
    password_required: bool
    tls: bool
    addresses: tuple[Address, ...]
    #: Whether any address took a connection from here. That one comes first.
    answers: bool = True


@asynccontextmanager
async def announced(server: FoundServer) -> AsyncIterator[None]:
    """Announce a server, whose addresses are IP addresses with one port, until the block ends."""
    label = f"battletable-{server.id[:32]}"
    info = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{label}.{SERVICE_TYPE}",
        port=server.addresses[0].port,
        parsed_addresses=[address.host for address in server.addresses],
        server=f"{label}.local.",
        properties={
            "id": server.id,
            # A TXT entry holds 255 bytes.
            "name": server.name.encode()[:200].decode(errors="ignore"),
            "version": server.version,
            "password": str(int(server.password_required)),
            "tls": str(int(server.tls)),
        },
    )
    async with _open_mdns() as mdns:
        try:
            # The name is the server's own id, so there is no rival to probe for; and after a
            # crash, others' caches of the same name must not count as one.
            await mdns.async_register_service(info, cooperating_responders=True)
        except (OSError, zeroconf.Error) as error:
            raise _failure(error) from None
        yield


async def find_servers() -> AsyncGenerator[list[FoundServer], None]:
    """The servers on the LAN, by name: at once, and whenever that changes."""
    changes: asyncio.Queue[tuple[str, zeroconf.ServiceStateChange]] = asyncio.Queue()
    found: dict[str, FoundServer] = {}

    def note(name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
        if changes.qsize() < 10 * _MOST_SERVERS:
            changes.put_nowait((name, state_change))

    async with _open_mdns() as mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [note]):
        yield []
        while True:
            name, change = await changes.get()
            before = merged(found.values())
            found.pop(name, None)
            if change is not zeroconf.ServiceStateChange.Removed and len(found) < _MOST_SERVERS:
                server = await _look_up(mdns, name)
                if server is not None:
                    found[name] = server
            if (after := merged(found.values())) != before:
                yield after


def merged(servers: Iterable[FoundServer]) -> list[FoundServer]:
    """One entry for each server, however many records it was seen under."""
    by_id: dict[str, FoundServer] = {}
    for server in servers:
        first = by_id.setdefault(server.id, server)
        addresses = tuple(dict.fromkeys(first.addresses + server.addresses))
        by_id[server.id] = replace(first, addresses=addresses[:_MOST_ADDRESSES])
    return sorted(by_id.values(), key=lambda server: (server.name.casefold(), server.id))


def read_announcement(info: zeroconf.ServiceInfo) -> FoundServer | None:
    def entry(key: str) -> str:
        value = info.properties.get(key.encode()) or b""
        return clean_text(value.decode(errors="replace"), 64)

    hosts: Sequence[str] = info.parsed_scoped_addresses()
    addresses = tuple(
        Address(host, info.port)
        for host in hosts
        if info.port and not ipaddress.ip_address(host).is_multicast
    )
    if not (addresses and entry("id")):
        return None
    return FoundServer(
        id=entry("id"),
        name=entry("name") or addresses[0].host,
        version=entry("version"),
        password_required=entry("password") == "1",
        tls=entry("tls") == "1",
        addresses=addresses,
    )


async def _look_up(mdns: AsyncZeroconf, name: str) -> FoundServer | None:
    try:
        info = AsyncServiceInfo(SERVICE_TYPE, name)
        complete = await info.async_request(mdns.zeroconf, 2000)
    except zeroconf.Error:  # It takes in names that it then refuses, or cannot ask about.
        return None
    server = read_announcement(info) if complete else None
    return server and await _tried(server)


async def _tried(server: FoundServer) -> FoundServer:
    async def reach(address: Address) -> Address:
        _, writer = await asyncio.open_connection(*address)
        writer.close()
        return address

    attempts = [asyncio.create_task(reach(each)) for each in server.addresses[:_MOST_ADDRESSES]]
    try:
        for attempt in asyncio.as_completed(attempts, timeout=_ANSWER_SECONDS):
            with suppress(OSError):
                addresses = dict.fromkeys([await attempt, *server.addresses])
                return replace(server, addresses=tuple(addresses))
        return replace(server, answers=False)
    finally:
        for task in attempts:
            task.cancel()
        await asyncio.gather(*attempts, return_exceptions=True)


@asynccontextmanager
async def _open_mdns() -> AsyncIterator[AsyncZeroconf]:
    if os.environ.get("BATTLETABLE_DISCOVERY") == "off":
        raise DiscoveryError("Discovery is turned off, so addresses have to be typed.")
    try:
        mdns = AsyncZeroconf()
    except (OSError, RuntimeError) as error:
        raise _failure(error) from None
    async with mdns:
        yield mdns


def _failure(error: Exception) -> DiscoveryError:
    cause = str(error) or type(error).__name__
    return DiscoveryError(f"Discovery does not work here ({cause}), so addresses have to be typed.")
