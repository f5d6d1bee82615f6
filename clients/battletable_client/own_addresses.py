"""The addresses at which others on the LAN can reach a server on this machine."""

import ipaddress
import socket

import psutil

from battletable_client.address import Address

# Containers and virtual machines add adapters that nobody else on the LAN can reach.
_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "vmnet", "vboxnet", "vethernet", "tun", "utun")


def lan_addresses(listening_on: Address) -> list[Address]:
    """The easiest to type, and likeliest to work, first. Empty if only this machine can connect."""
    host, port = listening_on
    if host not in ("", "0.0.0.0", "::"):
        return [Address(str(ip), port) for ip in _resolved(host) if not ip.is_loopback]
    try:
        down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    except OSError:  # psutil also asks each adapter its speed, which sandboxes may refuse.
        down = set()
    families = (socket.AF_INET,) if host == "0.0.0.0" else (socket.AF_INET, socket.AF_INET6)
    ranked = []
    for adapter, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if adapter not in down and entry.family in families:
                ip = ipaddress.ip_address(entry.address)
                # An IPv6 link-local address is no use without the other machine's own zone.
                if not (ip.is_loopback or (ip.version == 6 and ip.is_link_local)):
                    virtual = adapter.lower().startswith(_VIRTUAL_ADAPTERS)
                    ranked.append((virtual, ip.is_link_local, ip.version, str(ip)))
    return [Address(rank[-1], port) for rank in sorted(set(ranked))]


def _resolved(host: str) -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError:
        return []
    return list(dict.fromkeys(ipaddress.ip_address(entry[4][0]) for entry in found))
