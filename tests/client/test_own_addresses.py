import errno
import socket
from types import SimpleNamespace

import psutil

from battletable_client.address import Address
from battletable_client.own_addresses import lan_addresses


def test_addresses_are_listed_even_where_the_adapters_state_cannot_be_read(monkeypatch):
    def refuse():
        raise OSError(errno.ENOTTY, "Inappropriate ioctl for device")

    entry = SimpleNamespace(family=socket.AF_INET, address="192.0.2.7")
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": [entry]})
    monkeypatch.setattr(psutil, "net_if_stats", refuse)
    assert lan_addresses(Address("", 9)) == [Address("192.0.2.7", 9)]
