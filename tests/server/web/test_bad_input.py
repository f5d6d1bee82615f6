"""What is no proper call gets a quick refusal that names the cause, and harms nobody else."""

import asyncio
import json
import logging
from contextlib import AsyncExitStack, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from battletable_server.config import Timing
from battletable_server.errors import StartError
from battletable_server.limits import Limits
from tests.server.web.channel import ENVELOPE, Http, served_by
from tests.server.web.requests import JSON, request
from tests.server.wire import eventually, play_out, refused
from tests.support.commands import PATIENCE

CREATE = "/battletable.v1.LobbyService/CreateTable"
ABOUT = "/battletable.v1.LobbyService/GetServer"
WATCH = "/battletable.v1.LobbyService/WatchTables"
OTHER_PAGE = "http://page.test:5173"


@pytest.fixture
async def wire(tmp_path, caplog):
    async with served_by("page", tmp_path, web_origins=[f"{OTHER_PAGE}/"]) as wire:
        yield wire
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]


def socket_to(wire, **options):
    return connect(f"ws://127.0.0.1:{wire.server.web_port}{WATCH}", proxy=None, **options)


async def answer_to(port, sent):
    """All that comes until the server hangs up."""
    async with Http.to(port) as http, asyncio.timeout(PATIENCE):
        http.writer.write(sent)
        answer = b""
        with suppress(ConnectionError):
            while chunk := await http.reader.read(65536):
                answer += chunk
        return answer


async def test_malformed_json_is_named(wire):
    for body, words in [
        (b'{"game": ', "not JSON: Expecting value: line 1 column 10"),
        (b"{'game': 'battle-of'}", "double quotes"),
        (b"[]", "a JSON object"),
        (b"[" * 60_000, "not JSON"),
        (b'{"seats": ' + b"9" * 5000 + b"}", "not JSON"),
        ('{"title": "Zoë"}'.encode("cp1252"), "not in UTF-8"),
        (b'{"gaem": "x"}', 'no field named "gaem"'),
        (b'{"seats": "two"}', "seats"),
        (b'{"seats": 1e400}', "seats"),
        (b'{"title": "\\ud800"}', "title"),
        (b'{"pace": "PACE_\\ud800"}', "CreateTableRequest"),
        (b'{"rules": 7}', "CreateTableRequest"),
    ]:
        status, headers, answer = await request(wire.server, CREATE, body)
        assert (status, headers["battletable-reason"]) == (400, "REFUSAL_REASON_BAD_ARGUMENT")
        assert words in json.loads(answer)["message"]
    assert not (await wire.status()).waiting_tables


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_json_as_editors_save_it_reads_like_clean_json(wire, encoding):
    body = '{\r\n  "game": "battle-of",\r\n  "seats": 2, "title": "Zoë"\r\n}\r\n'.encode(encoding)
    _, _, answer = await request(wire.server, CREATE, body)
    assert json.loads(answer)["table"]["title"] == "Zoë"


async def test_a_wrong_path_verb_or_type_is_named(wire):
    for path, how, expected, words in [
        (f"{ABOUT}s", {}, 404, "no call 'GetServers'"),
        (ABOUT, {"verb": "GET"}, 405, "Send a POST"),
        # A form on another site can send these two without asking first.
        (ABOUT, {"content_type": "text/plain"}, 415, JSON),
        (ABOUT, {"content_type": "application/x-www-form-urlencoded"}, 415, JSON),
        ("/invitation", {"content_type": "text/plain"}, 405, JSON),
        (ABOUT, {"content_encoding": "gzip"}, 415, "compressed"),
        (ABOUT, {"content_type": "application/proto"}, 400, "well-formed"),
    ]:
        status, _, answer = await request(wire.server, path, b"{}", **how)
        assert status == expected and words in json.loads(answer)["message"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (ENVELOPE.pack(1, 0), "flags 0"),
        (ENVELOPE.pack(0, 2**32 - 1), "message_bytes"),
        (ENVELOPE.pack(0, 9) + b"x", "ends inside"),
        (b"", "without a request"),
    ],
)
async def test_a_bad_envelope_is_named(wire, body, words):
    _, _, answer = await request(wire.server, WATCH, body, content_type="application/connect+proto")
    assert answer[0] == 2 and words in json.loads(answer[5:])["error"]["message"]


async def test_only_the_servers_own_names_and_pages_are_served(wire):
    server, port = wire.server, wire.server.web_port
    for host in (f"localhost:{port}", f"[::1]:{port}", "192.0.2.7", f"PAGE.test:{port}"):
        assert (await request(server, ABOUT, host=host, origin=f"http://{host.lower()}"))[0] == 200
    for host in ("rebound.test", "127.0.0.1.rebound.test", "localhost@rebound.test", "a b", ""):
        for verb, path in (("POST", ABOUT), ("GET", "/")):
            status, _, answer = await request(server, path, verb=verb, host=host)
            assert status == 403 and b"does not go by the name" in answer
    for origin in ("http://other.test", "null", "http://127.0.0.1:1", f"https://127.0.0.1:{port}"):
        status, headers, answer = await request(server, ABOUT, origin=origin)
        assert status == 403 and b"--web-origin" in answer
        assert "access-control-allow-origin" not in headers
        with pytest.raises(InvalidStatus, match="403"):
            await socket_to(wire, origin=origin)


async def test_a_page_that_the_host_allows_may_call(wire):
    for verb in ("OPTIONS", "POST"):
        status, headers, _ = await request(wire.server, ABOUT, verb=verb, origin=OTHER_PAGE)
        assert (status, headers["access-control-allow-origin"]) == (200, OTHER_PAGE)
    await (await socket_to(wire, origin=OTHER_PAGE)).close()


async def test_an_origin_that_is_none_stops_the_start(tmp_path):
    with pytest.raises(StartError, match=r"'page\.test' is not an origin"):
        async with served_by("page", tmp_path, web_origins=["page.test"]):
            pass


@pytest.mark.parametrize("first", ["", "nonsense", '{"tableId": "ABCD"}', b"{}"])
async def test_a_socket_must_begin_with_its_headers(wire, first):
    async with socket_to(wire) as socket:
        await socket.send(first)
        assert "The first frame must be" in json.loads(await socket.recv())["error"]["message"]


async def test_an_oversized_body_or_frame_is_refused_before_its_end(wire):
    async with Http.to(wire.server.web_port) as http:
        http.begin("POST", CREATE, {"content-type": JSON})
        http.write(b" " * 200_000)
        assert (await http.head())[0] == 429 and b"message_bytes=65536" in await http.body()
    async with socket_to(wire) as socket:
        await socket.send("{}")
        socket.transport.write(b"\x82\xff" + (10**9).to_bytes(8) + b"mask")
        with pytest.raises(ConnectionClosedError, match="1009"):
            await socket.recv()


async def test_long_json_uses_up_the_peers_calls_since_it_is_slow_to_read(tmp_path):
    async with served_by("curl", tmp_path, limits=Limits(calls_per_minute=100)) as wire:
        await refused(wire.create(bots=[""] * 15_000), "BAD_ARGUMENT", "do not fit")
        await refused(wire.create(bots=[""] * 15_000), "LIMIT", "calls_per_minute")


async def test_what_is_not_http_or_has_endless_headers_is_refused(wire):
    port = wire.server.web_port
    assert (await answer_to(port, b"\x16\x03\x01 no HTTP")).startswith(b"HTTP/1.1 400")
    endless = b"GET / HTTP/1.1\r\n" + b"filler: filler\r\n" * 3000
    assert (await answer_to(port, endless)).startswith(b"HTTP/1.1 431")


async def test_clients_that_never_finish_are_dropped_while_a_game_goes_on(tmp_path):
    post = f"POST {CREATE} HTTP/1.1\r\nhost: localhost\r\ncontent-type: {JSON}\r\n".encode()
    async with served_by("grpc", tmp_path, timing=Timing(web_request=1)) as wire:
        port, (_, seats) = wire.server.web_port, await wire.seated_game()

        async def drip():
            async with Http.to(port) as http:
                http.writer.write(post)
                while not http.writer.is_closing():
                    http.writer.write(b"filler: filler\r\n")
                    await asyncio.sleep(0.1)

        async def silent_socket():
            async with socket_to(wire) as socket:
                await socket.wait_closed()

        async with asyncio.timeout(PATIENCE):
            silent, headers, body, *_ = await asyncio.gather(
                answer_to(port, b""),
                answer_to(port, post),
                answer_to(port, post + b"content-length: 9\r\n\r\n{"),
                drip(),
                silent_socket(),
                play_out(seats),
            )
        assert headers.startswith(b"HTTP/1.1 408") and silent == body == b""


async def test_one_address_cannot_hold_all_the_connections(tmp_path):
    limits, timing = Limits(streams_per_peer=2), Timing(web_request=PATIENCE)
    async with served_by("page", tmp_path, limits=limits, timing=timing) as wire:
        port = wire.server.web_port
        async with AsyncExitStack() as held:
            for _ in range(4):
                await held.enter_async_context(Http.to(port))
            assert b"limit streams_per_peer" in await answer_to(port, b"")

        async def is_served():
            with suppress(ConnectionError):
                return (await request(wire.server, ABOUT))[0] == 200

        await eventually(is_served)
