"""zeroconf binds every interface, so it runs only inside network namespaces made here."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from zeroconf import ServiceInfo

from battletable_client.address import Address
from battletable_client.discovery import SERVICE_TYPE, find_servers, merged, read_announcement
from battletable_client.errors import DiscoveryError
from tests.support.commands import BATTLETABLE, PATIENCE, refusal, run, served
from tests.support.namespaces import inside, ip

GUEST = Path(__file__).with_name("lan_guest.py")


def announcement(addresses=("10.0.0.1",), **properties):
    name = f"x.{SERVICE_TYPE}"
    return ServiceInfo(
        SERVICE_TYPE, name, port=9, parsed_addresses=list(addresses), properties=properties
    )


def test_an_announcement_is_cleaned():
    server = read_announcement(announcement(id="a", name=b"\x1b[2J[/]\xff" + b"x" * 200))
    assert server.name.startswith("[2J[/]\ufffdxxx")
    assert len(server.name) <= 64


def test_an_announcement_without_an_id_or_an_address_is_dropped():
    assert read_announcement(announcement(name="den")) is None
    assert read_announcement(announcement((), id="a")) is None


def test_a_server_seen_twice_is_listed_once_with_all_its_addresses():
    seen = [read_announcement(announcement([host], id="a")) for host in ("10.0.0.1", "fd00::1")]
    [server] = merged(seen)
    assert server.addresses == (Address("10.0.0.1", 9), Address("fd00::1", 9))


def test_discovery_that_is_turned_off_says_so():
    with pytest.raises(DiscoveryError, match="typed"):
        asyncio.run(anext(find_servers()))


def wire(switch, host, port, *addresses):
    ip("-n", switch, "link", "add", port, "type", "veth", "peer", "name", "eth0", "netns", host)
    ip("-n", switch, "link", "set", port, "master", "lan", "up")
    for address in addresses:
        ip("-n", host, "address", "add", address, "dev", "eth0")
    ip("-n", host, "link", "set", "eth0", "up")


def test_three_hosts_find_each_other_and_finish_a_game_with_bots(new_host, tmp_path):
    switch, den, first, second = map(new_host, ("switch", "den", "first", "second"))
    ip("-n", switch, "link", "add", "lan", "up", "type", "bridge", "mcast_snooping", "0")
    # The guests have no route to the server's first address, and must go on to the second.
    wire(switch, den, "p0", "10.11.0.1/24", "10.77.0.1/24")
    ip("-n", den, "link", "add", "pods", "up", "type", "bridge")
    ip("-n", den, "link", "add", "pod", "up", "master", "pods", "type", "veth", "peer", "end")
    ip("-n", den, "link", "set", "end", "up")
    ip("-n", den, "address", "add", "10.1.0.1/24", "dev", "pods")
    wire(switch, first, "p1", "10.77.0.2/24")
    wire(switch, second, "p2", "10.77.0.3/24")

    with served(tmp_path, "--name", "The den", command=[*inside(den), *BATTLETABLE], on=()):
        guests = [
            subprocess.Popen([*inside(host), sys.executable, GUEST, role], stdout=subprocess.PIPE)
            for host, role in ((first, "create"), (second, "join"))
        ]
        try:
            reports = [json.loads(guest.communicate(timeout=2 * PATIENCE)[0]) for guest in guests]
        finally:
            for guest in guests:
                guest.kill()
    for report in reports:
        assert report["servers"] == [["The den", ["10.77.0.1", "10.11.0.1"]]]
        assert report["reached"] == "10.77.0.1"
    assert reports[0]["winners"] == reports[1]["winners"] != []


def test_a_server_on_no_network_still_serves(new_host, tmp_path):
    command = [*inside(new_host("alone")), *BATTLETABLE]
    with served(tmp_path, command=command, on=()) as server:
        assert "Tables: 0 playing" in run("status", server.address, command=command).stdout


def test_a_record_with_a_garbled_host_name_does_not_end_the_search(new_host):
    command = [*inside(new_host("garbled")), sys.executable, GUEST.with_name("garbled_record.py")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout.split() == ["sound"], done.stderr


def test_no_route_to_host_mentions_the_permission_that_macos_asks_for(new_host):
    host = new_host("denied")
    ip("-n", host, "route", "add", "unreachable", "10.77.0.0/24")
    said = refusal("status", "10.77.0.1", command=[*inside(host), *BATTLETABLE])
    assert "no route to 10.77.0.1" in said and "Local Network" in said


@pytest.mark.parametrize(("host", "has_ipv6"), [("0.0.0.0", False), ("::", True)])
def test_the_ipv4_wildcard_does_not_listen_on_ipv6(new_host, tmp_path, host, has_ipv6):
    command = [*inside(new_host("wildcard")), *BATTLETABLE]
    with served(tmp_path, command=command, on=("--host", host, "--no-discovery")) as server:
        port = server.address.rpartition(":")[2]
        assert run("status", f"127.0.0.1:{port}", command=command).returncode == 0
        assert (run("status", f"[::1]:{port}", command=command).returncode == 0) == has_ipv6
