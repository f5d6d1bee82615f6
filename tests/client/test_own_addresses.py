import errno
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from battletable_client import own_addresses
from battletable_client.address import Address
from battletable_client.own_addresses import lan_addresses
from tests.support.commands import PATIENCE
from tests.support.namespaces import inside, ip

#: A tunnel is up only while a program holds it open, as a VPN's does.
LIST_ADDRESSES = """
import fcntl, os, struct
from battletable_client.address import Address
from battletable_client.own_addresses import lan_addresses

TUNSETIFF, TUN = 0x400454CA, 0x1001
fcntl.ioctl(os.open("/dev/net/tun", os.O_RDWR), TUNSETIFF, struct.pack("16sH22x", b"office", TUN))
print(*(address.host for address in lan_addresses(Address(""))))
"""


def test_addresses_are_listed_even_where_the_adapters_state_cannot_be_read(monkeypatch):
    def refuse():
        raise OSError(errno.ENOTTY, "Inappropriate ioctl for device")

    entry = SimpleNamespace(family=socket.AF_INET, address="192.0.2.7")
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": [entry]})
    monkeypatch.setattr(psutil, "net_if_stats", refuse)
    monkeypatch.setattr(own_addresses, "_default_route_addresses", list)
    assert lan_addresses(Address("", 9)) == [Address("192.0.2.7", 9)]


@pytest.mark.parametrize(
    ("route", "shared"),
    [
        ("wifi", ["192.168.1.20", "172.20.0.5"]),
        ("cable", ["172.20.0.5", "192.168.1.20"]),
        ("office", ["172.20.0.5", "192.168.1.20"]),
        ("pods", ["10.1.0.1", "172.20.0.5", "192.168.1.20"]),
        (None, ["172.20.0.5", "192.168.1.20"]),
    ],
)
def test_the_default_routes_address_leads_and_virtual_adapters_are_left_out(
    new_host, route, shared
):
    host = new_host("laptop")
    for command in (
        "link add wifi type veth peer cable",
        "link add pods type bridge",
        "link add pod master pods type veth peer end",
        "tuntap add office mode tun",
        "address add 192.168.1.20/24 dev wifi",
        "address add 172.20.0.5/24 dev cable",
        "address add 10.1.0.1/24 dev pods",
        "address add 10.8.0.2/24 dev office",
        *(f"link set {name} up" for name in ("wifi", "cable", "pods", "pod", "end", "office")),
        *([f"route add default dev {route}"] if route else []),
    ):
        ip("-n", host, *command.split())
    command = [*inside(host), sys.executable, "-c", LIST_ADDRESSES]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout.split() == shared, done.stderr
