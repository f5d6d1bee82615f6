"""The addresses at which others on the LAN can reach a server on this machine."""

import ipaddress
import socket
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from battletable_client.address import Address

# Where the system says nothing else about an adapter, its name may.
_TUNNEL_NAMES = ("tun", "tap", "utun", "wg", "tailscale", "zt", "zerotier", "openvpn", "wireguard")
_BRIDGE_NAMES = ("docker", "br-", "bridge", "virbr", "vmnet", "vmware", "vboxnet", "vethernet")
# Set aside for documentation, so only the default route leads to them.
_NOWHERE = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}


def lan_addresses(listening_on: Address) -> list[Address]:
    """The likeliest to work first. Empty if only this machine can connect.

    Those of VPNs, containers and virtual machines are left out, unless there are no others.
    """
    host, port = listening_on
    if host not in ("", "0.0.0.0", "::"):
        return [Address(str(ip), port) for ip in _resolved(host) if not ip.is_loopback]
    families = (socket.AF_INET,) if host == "0.0.0.0" else (socket.AF_INET, socket.AF_INET6)
    routed = set(_default_route_addresses())
    try:
        states = psutil.net_if_stats()
    except OSError:  # psutil also asks each adapter its speed, which sandboxes may refuse.
        states = {}
    real: dict[str, tuple[bool | int, ...]] = {}
    virtual: dict[str, tuple[bool | int, ...]] = {}
    for adapter, entries in psutil.net_if_addrs().items():
        if (state := states.get(adapter)) and not state.isup:
            continue
        ips = [ipaddress.ip_address(entry.address) for entry in entries if entry.family in families]
        has_route = any(str(ip) in routed for ip in ips)
        # A VPN may take the default route. A bridge that has it is the machine's own way out.
        is_virtual = _is_tunnel(adapter, state.flags if state else "") or (
            _is_bridge(adapter) and not has_route
        )
        for ip in ips:
            # An IPv6 link-local address is no use without the other machine's own zone.
            if not (ip.is_loopback or (ip.version == 6 and ip.is_link_local)):
                rank = (ip.is_link_local, ip.version, str(ip) not in routed, int(ip))
                (virtual if is_virtual else real)[str(ip)] = rank
    ranks = real or virtual
    return [Address(ip, port) for ip in sorted(ranks, key=ranks.__getitem__)]


def _default_route_addresses() -> Iterator[str]:
    """Connecting a datagram socket chooses its route, and sends nothing."""
    for family, nowhere in _NOWHERE.items():
        with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((nowhere, 9))
            yield probe.getsockname()[0]


def _is_tunnel(adapter: str, flags: str) -> bool:
    return (
        "pointopoint" in flags
        or Path("/sys/class/net", adapter, "tun_flags").exists()
        or adapter.lower().startswith(_TUNNEL_NAMES)
    )


def _is_bridge(adapter: str) -> bool:
    """Whether it only joins this machine to its own guests."""
    facts = Path("/sys/class/net", adapter)
    if (facts / "bridge").exists():
        return not any(facts.glob("lower_*/device"))
    return adapter.lower().startswith(_BRIDGE_NAMES)


def _resolved(host: str) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError:
        return []
    return list(dict.fromkeys(ipaddress.ip_address(entry[4][0]) for entry in found))
