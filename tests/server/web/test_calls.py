"""Calls on the web port behave as they do on gRPC."""

import asyncio
import json
import ssl

import grpc
import pytest
import trustme
from websockets.asyncio.client import connect

from battletable.v1 import coach_service_pb2 as coach
from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable.v1.coach_service_pb2_grpc import CoachServiceStub
from battletable_coach.service.pooled import PooledCoach
from battletable_server.config import Timing
from battletable_server.errors import Reason
from battletable_server.limits import Limits
from battletable_server.transports.codes import CODES
from battletable_server.transports.http import connections
from battletable_server.transports.http.exchange import STATUSES
from tests.server.web.channel import WEB_FORMS, Http, connected_by, served_by
from tests.server.web.requests import JSON
from tests.server.wire import Follower, eventually, failure, play_out, refused
from tests.support.running_server import running_server

every_form = pytest.mark.parametrize("form", WEB_FORMS)
SHORT = {"red_cliffs": {"max_rounds": 1, "max_turns": 8}}


def bearer(password):
    return (("authorization", f"Bearer {password}"),)


def socket_to(server, method):
    return connect(f"ws://127.0.0.1:{server.web_port}/battletable.v1.{method}", proxy=None)


@every_form
async def test_a_web_client_and_a_grpc_client_share_a_game_and_watchers_see_the_same(
    tmp_path, form
):
    async with served_by(form, tmp_path) as web, connected_by("grpc", web.server) as native:
        assert (await web.lobby.GetServer(lobby.GetServerRequest())).web_port == web.server.web_port
        table_id = (await web.create(rules=SHORT)).table.id
        watchers = [wire.watch(table_id) for wire in (web, native)]
        for watcher in watchers:
            await watcher.next("table")
        seats = [await web.join(table_id, name='Zoë "<b>"'), await native.join(table_id)]
        await play_out([*seats, *watchers])
        assert watchers[0].updates == watchers[1].updates
        assert watchers[0].updates[0].table.seats[0].name == 'Zoë "<b>"'
        assert await web.record(table_id) == await native.record(table_id)


@every_form
async def test_every_call_but_get_server_needs_the_password(tmp_path, form):
    async with served_by(form, tmp_path, password="open sesame", coach=PooledCoach) as wire:
        assert (await wire.lobby.GetServer(lobby.GetServerRequest())).password_required
        for stub in (wire.lobby, wire.tables, wire.bots, CoachServiceStub(wire.channel)):
            for name in vars(stub).keys() - {"GetServer"}:
                path = f"/battletable.v1.{type(stub).__name__.removesuffix('Stub')}/{name}"
                error = await refused(wire.channel.unary_stream(path)(b""), "BAD_PASSWORD")
                assert error.code() == grpc.StatusCode.UNAUTHENTICATED

        def watch(password):
            return wire.lobby.WatchTables(lobby.WatchTablesRequest(), metadata=bearer(password))

        await refused(watch("open"), "BAD_PASSWORD", "is wrong")
        await Follower(wire, watch("open sesame")).next("list")


async def test_an_address_has_one_allowance_for_both_ports(tmp_path):
    limits = Limits(wrong_passwords_per_minute=1)
    async with (
        served_by("page", tmp_path, password="right", limits=limits) as web,
        connected_by("grpc", web.server) as native,
    ):
        request = lobby.ListGamesRequest()
        await refused(native.lobby.ListGames(request, metadata=bearer("wrong")), "BAD_PASSWORD")
        # A client cannot name another address for itself.
        headers = (*bearer("right"), ("x-forwarded-for", "192.0.2.7"))
        await refused(web.lobby.ListGames(request, metadata=headers), "LIMIT", "wrong_passwords")


@every_form
async def test_limits_hold_and_a_closed_stream_is_given_back(tmp_path, form):
    async with served_by(form, tmp_path, limits=Limits(streams_per_peer=3)) as wire:
        await refused(wire.create(title="x" * 70_000), "LIMIT", "message_bytes=65536")
        await refused(wire.watch("x" * 70_000).call, "LIMIT", "message_bytes=65536")
        table_id = (await wire.create()).table.id
        watchers = [wire.watch(table_id) for _ in range(3)]
        for watcher in watchers:
            await watcher.next("table")
        await refused(wire.watch(table_id).call, "LIMIT", "streams_per_peer=3")
        watchers.pop().call.cancel()
        while (await watchers[0].next("table")).spectators != 2:
            pass
        await wire.status()


async def test_with_tls_the_web_port_takes_nothing_else(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    files = {"tls_certificate": tmp_path / "cert.pem", "tls_key": tmp_path / "key.pem"}
    # As Notepad saves them, which the gRPC port takes too.
    for file, pem in zip(
        files.values(), (*issued.cert_chain_pems, issued.private_key_pem), strict=True
    ):
        file.write_text(pem.bytes().decode(), encoding="utf-8-sig", newline="\r\n")
    async with running_server(tmp_path / "data", web_port=0, **files) as server:
        async with connected_by("page", server, trusting) as wire:
            await play_out((await wire.seated_game(rules=SHORT))[1])
        reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
        writer.write(b"GET / HTTP/1.1\r\nhost: localhost\r\n\r\n")
        assert b"HTTP" not in await reader.read()
        writer.close()


@every_form
async def test_a_stream_hears_that_the_server_is_stopping(tmp_path, form):
    async with served_by(form, tmp_path) as wire:
        seat = await wire.join((await wire.create()).table.id)
        await wire.server.stop()
        await refused(seat.call, "SERVER_STOPPING")


async def test_the_coach_answers_on_the_web_port(tmp_path):
    async with served_by("curl", tmp_path, coach=PooledCoach) as wire:
        stub = CoachServiceStub(wire.channel)
        moment = {"lesson": {"game": "red-cliffs", "steps": [""]}}
        shown = await stub.Preview(coach.PreviewRequest(moment=moment, picks=["hand:R8"]))
        assert {spot.spot for spot in shown.spots if spot.fits} == {"hand:B8", "hand:G8"}
        error = await failure(stub.Review(coach.ReviewRequest(table_id="NOPE")))
        assert error.code() == grpc.StatusCode.NOT_FOUND


async def test_a_socket_answers_text_with_json_and_can_carry_answers(tmp_path):
    async with (
        served_by("page", tmp_path) as wire,
        socket_to(wire.server, "TableService/Act") as socket,
    ):
        await socket.send("{}")
        for prompt_id in (1, 2):
            await socket.send(json.dumps({"token": "NOPE.nope", "prompt_id": prompt_id}))
            reply = json.loads(await socket.recv())
            assert reply["promptId"] == prompt_id
            assert reply["refusal"]["reason"] == "REFUSAL_REASON_BAD_TOKEN"


async def test_a_frozen_tab_is_away_although_it_answers_pings(tmp_path):
    timing = Timing(sign_of_life=1, web_request=1)
    async with (
        served_by("page", tmp_path, timing=timing) as wire,
        socket_to(wire.server, "TableService/Join") as socket,
    ):
        table_id = (await wire.create(seats=3)).table.id
        await wire.join(table_id)  # It gives no signs of life, so none is expected.
        for frame in ("{}", tables.JoinRequest(table_id=table_id).SerializeToString(), ""):
            await socket.send(frame)
        await socket.wait_closed()

        async def only_the_frozen_one_is_away():
            return [seat.away for seat in (await wire.table(table_id)).seats[:2]] == [False, True]

        await eventually(only_the_frozen_one_is_away)


async def test_a_socket_that_answers_no_ping_is_away(tmp_path):
    timing = Timing(heartbeat=0.2, web_request=1)
    async with served_by("grpc", tmp_path, timing=timing) as wire:
        table_id = (await wire.create(seats=3)).table.id
        socket = await socket_to(wire.server, "TableService/Join")
        for frame in ("{}", json.dumps({"tableId": table_id})):
            await socket.send(frame)
        assert "seated" in json.loads(await socket.recv())
        socket.transport.pause_reading()

        async def is_away():
            return (await wire.table(table_id)).seats[0].away

        await eventually(is_away)
        socket.transport.abort()


async def test_a_client_that_stops_reading_loses_only_its_own_stream(tmp_path, monkeypatch):
    # On a slow machine the kernel could give the connection up first.
    monkeypatch.setattr(connections, "_UNACKNOWLEDGED_MILLISECONDS", 0)
    limits = Limits(chat_length=60_000, chat_lines_per_minute=10**6, calls_per_minute=10**6)
    async with (
        served_by("grpc", tmp_path, limits=limits) as wire,
        Http.to(wire.server.web_port) as stalled,
    ):
        table_id = (await wire.create(seats=3)).table.id
        talker = await wire.join(table_id)
        stalled.begin("POST", "/battletable.v1.TableService/Join", {"content-type": JSON})
        stalled.write(json.dumps({"tableId": table_id}).encode())
        stalled.end()
        assert (await stalled.head())[0] == 200
        while not (await wire.table(table_id)).seats[1].away:
            await wire.tables.Say(tables.SayRequest(token=talker.token, text="x" * 60_000))
            await talker.next("chat")
        last = json.loads((await stalled.body()).splitlines()[-1])
        assert last["error"]["reason"] == "REFUSAL_REASON_TOO_SLOW"


def test_every_refusal_has_an_http_status():
    assert {CODES[reason] for reason in Reason} <= STATUSES.keys()
