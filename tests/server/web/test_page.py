"""The page's files, the invitation, and the port that they are served on."""

import gzip
import json
import re

import pytest

from battletable.invitation import page_url, qr_lines, qr_rows
from battletable_server.errors import StartError
from battletable_server.transports.http import files
from tests.server.web.requests import request
from tests.support.running_server import running_server


@pytest.fixture
async def server(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FOLDER", tmp_path / "page")
    files.FOLDER.mkdir()
    (files.FOLDER / "index.html").write_text("<p>Hello")
    (tmp_path / "secret.txt").write_text("secret")
    async with running_server(tmp_path / "data", web_port=0, password="not needed") as server:
        yield server


async def invitation(server, table_id="", **headers):
    body = json.dumps({"tableId": table_id}).encode()
    return json.loads((await request(server, "/invitation", body, **headers))[2])


async def test_the_page_comes_compressed_under_a_strict_policy_and_only_once(server):
    status, headers, body = await request(server, "/", verb="GET", accept_encoding="gzip, br")
    assert (status, gzip.decompress(body)) == (200, b"<p>Hello")
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and headers["x-content-type-options"] == "nosniff"
    assert (await request(server, "/?from=qr", verb="GET"))[2] == b"<p>Hello"
    assert (await request(server, "/", verb="HEAD"))[::2] == (200, b"")
    again = await request(server, "/", verb="GET", if_none_match=headers["etag"])
    assert again[::2] == (304, b"")


async def test_no_path_leads_out_of_the_pages_folder(server):
    for path in ("/../secret.txt", "/%2e%2e/secret.txt", "/..%5csecret.txt", "/index.html%00"):
        assert (await request(server, path, verb="GET"))[0] == 404


async def test_the_invitation_names_an_address_that_guests_can_reach(server, tmp_path):
    alone = await invitation(server)
    assert (alone["url"], alone["shared"]) == (f"http://127.0.0.1:{server.web_port}/", False)
    guest = await invitation(server, "AB/D", host="192.0.2.7:81")
    assert guest["url"] == "http://192.0.2.7:81/#/table/AB%2FD" and guest["shared"]
    assert guest["qr"] == qr_rows(guest["url"])
    for odd in (7, "é", "x" * 65):
        assert "not a table's id" in (await invitation(server, odd))["message"]
    async with running_server(tmp_path, web_port=0, lan_host=lambda: "192.0.2.9") as on_lan:
        assert (await invitation(on_lan))["url"] == f"http://192.0.2.9:{on_lan.web_port}/"


def test_a_terminals_code_has_the_same_modules_within_a_light_margin():
    url = page_url("2001:db8::7", 20809, tls=True)
    assert url == "https://[2001:db8::7]:20809/"
    halves = []
    for line in qr_lines(url):
        lower, upper, glyphs = zip(*re.findall(r"\[#(\w+) on #(\w+)](.)\[/]", line), strict=True)
        halves += ["".join(str(int(ink == "000000")) for ink in half) for half in (upper, lower)]
        # A full block would leave a stripe wherever a terminal spaces its lines.
        assert glyphs == tuple(" ▄"[a != b] for a, b in zip(upper, lower, strict=True))
    assert halves[:-1] == qr_rows(url, 2) and "1" not in halves[0] + halves[-1]


async def test_a_web_port_that_is_taken_is_named_unless_it_may_move(server, tmp_path):
    with pytest.raises(StartError, match=f"web port {server.web_port} .* in use.* --no-web"):
        async with running_server(tmp_path, web_port=server.web_port):
            pass
    async with running_server(tmp_path, web_port=server.web_port, web_port_may_move=True) as other:
        assert other.web_port not in (0, server.web_port)
