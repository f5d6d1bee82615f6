import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable_client.address import Address, parse_address
from battletable_client.errors import AddressError
from battletable_client.own_addresses import lan_addresses


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("den", "den", 20808),
        (" den.local:9 ", "den.local", 9),
        ("192.168.1.20", "192.168.1.20", 20808),
        ("192.168.1.20:65535", "192.168.1.20", 65535),
        ("fd00::2", "fd00::2", 20808),
        ("[fd00::2]", "fd00::2", 20808),
        ("[::1]:4000", "::1", 4000),
        ("fe80::1%eth0", "fe80::1%eth0", 20808),
    ],
)
def test_names_and_both_ip_versions_are_read_with_or_without_a_port(typed, host, port):
    assert parse_address(typed) == (host, port)
    assert parse_address(str(Address(host, port))) == (host, port)


@pytest.mark.parametrize(
    "typed", ["", ":80", "192.168.1", "1.2.3.456", "a b", "http://den", "\x1b"]
)
def test_what_is_no_address_is_refused_with_examples(typed):
    with pytest.raises(AddressError, match="Write it like"):
        parse_address(typed)


@pytest.mark.parametrize("port", ["", "0", "65536", "x", "²", "-1"])
def test_a_bad_port_is_named(port):
    with pytest.raises(AddressError, match="not a port"):
        parse_address(f"den:{port}")


@given(st.text(alphabet="[]:.%0f1-/ \x1bé"))
def test_any_text_gives_a_printable_address_or_a_printable_refusal(typed):
    try:
        shown = str(parse_address(typed))
    except AddressError as error:
        shown = str(error)
    assert shown.isprintable()


def test_a_host_name_is_never_read_as_a_grpc_scheme():
    assert parse_address("unix:80").target == "dns:///unix:80"


def test_a_server_on_loopback_has_no_address_to_share():
    assert lan_addresses(Address("127.0.0.1")) == []
    assert lan_addresses(Address("192.168.1.20", 9)) == [("192.168.1.20", 9)]
