"""Passwords, TLS, private tables, and what is kept secret from the log and the disk."""

import asyncio
import logging
import os
import re
import shutil

import grpc
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.errors import StartError
from tests.server.wire import (
    OPTIONS,
    Wire,
    connected,
    failure,
    host_bots,
    play_out,
    random_bots,
    refused,
    served,
)
from tests.support.running_server import BOT_KEY, running_server


def bearer(password):
    return (("authorization", f"Bearer {password}"),)


async def test_every_call_but_get_server_needs_the_password(tmp_path):
    async with served(tmp_path, password="open sesame") as wire:
        assert (await wire.lobby.GetServer(lobby.GetServerRequest())).password_required
        health = health_pb2_grpc.HealthStub(wire.channel)
        assert (await health.Check(health_pb2.HealthCheckRequest())).status == 1
        for stub in (wire.lobby, wire.tables, wire.bots):
            for name in vars(stub).keys() - {"GetServer"}:
                service = type(stub).__name__.removesuffix("Stub")
                call = wire.channel.unary_stream(f"/battletable.v1.{service}/{name}")(b"")
                await refused(call, "BAD_PASSWORD", "authorization: Bearer PASSWORD")

        request = lobby.ListGamesRequest()
        bare = wire.lobby.ListGames(request, metadata=(("authorization", "open sesame"),))
        await refused(bare, "BAD_PASSWORD", "lacks `Bearer `")
        wrong = wire.lobby.ListGames(request, metadata=bearer("open"))
        await refused(wrong, "BAD_PASSWORD", "Ask whoever runs the server")
        assert (await wire.lobby.ListGames(request, metadata=bearer("open sesame"))).games


@pytest.mark.parametrize("password", ["pässword", " padded", "new\nline"])
async def test_a_password_that_cannot_travel_is_refused_at_the_start(tmp_path, password):
    with pytest.raises(StartError, match="only ASCII"):
        async with running_server(tmp_path, password=password):
            pass


@pytest.fixture
def tls(tmp_path):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    authority.private_key_pem.write_to_path(tmp_path / "other-key.pem")
    return authority.cert_pem.bytes()


@pytest.mark.parametrize("from_notepad", [False, True])
async def test_tls_is_the_only_way_in_but_for_the_local_port(tmp_path, tls, from_notepad):
    files = {"tls_certificate": tmp_path / "cert.pem", "tls_key": tmp_path / "key.pem"}
    for file in files.values() if from_notepad else ():
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    async with running_server(tmp_path / "data", **files) as server:
        credentials = grpc.ssl_channel_credentials(tls)
        async with grpc.aio.secure_channel(server.address, credentials, OPTIONS) as channel:
            await play_out((await Wire(channel).seated_game())[1])
        async with connected(server.address) as plain:
            assert (await failure(plain.status())).code() == grpc.StatusCode.UNAVAILABLE
        async with connected(f"127.0.0.1:{server.local_port}") as local:
            assert (await local.status()).limits


@pytest.mark.parametrize(
    ("certificate", "key", "words"),
    [
        ("cert.pem", None, "needs both"),
        ("missing.pem", "key.pem", "Cannot read the TLS certificate"),
        ("key.pem", "cert.pem", "not a PEM certificate"),
        ("cert.pem", "other-key.pem", "its own private key"),
    ],
)
async def test_bad_tls_files_are_named(tmp_path, tls, certificate, key, words):
    files = {"tls_certificate": tmp_path / certificate, "tls_key": key and tmp_path / key}
    with pytest.raises(StartError, match=words):
        async with running_server(tmp_path / "data", **files):
            pass


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make the keys")
@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("ed25519 -nodes", "Use an RSA"),
        ("ec -pkeyopt ec_paramgen_curve:secp256k1 -nodes", "Use an RSA"),
        ("rsa:2048 -passout pass:secret", "has a passphrase"),
    ],
)
async def test_a_key_that_grpc_cannot_use_is_refused_at_the_start(tmp_path, kind, words):
    command = f"req -x509 -subj /CN=test -keyout key.pem -out cert.pem -newkey {kind}"
    openssl = await asyncio.create_subprocess_exec("openssl", *command.split(), cwd=tmp_path)
    assert await openssl.wait() == 0
    files = {"tls_certificate": tmp_path / "cert.pem", "tls_key": tmp_path / "key.pem"}
    with pytest.raises(StartError, match=words):
        async with running_server(tmp_path / "data", **files):
            pass


async def test_a_private_table_and_its_record_go_only_to_those_who_know_the_id(wire):
    table_id, seats = await wire.seated_game(private=True)
    assert len(table_id) >= 20
    assert not (await wire.lobby.ListTables(lobby.ListTablesRequest())).tables
    assert (await wire.status()).playing_tables == 1
    await play_out(seats)
    assert not (await wire.lobby.ListRecords(lobby.ListRecordsRequest())).records
    assert await wire.record(table_id)


async def test_a_bots_token_only_plays(wire):
    host = host_bots(wire, key="")
    await host.next("heartbeat")
    await wire.join((await wire.create(bots=["easy"])).table.id)
    token = (await host.next("offer")).token
    await refused(wire.tables.Say(tables.SayRequest(token=token, text="hi")), "BAD_TOKEN")
    await refused(wire.lobby.LeaveTable(lobby.LeaveTableRequest(token=token)), "BAD_TOKEN")
    await refused(wire.lobby.StartRematch(lobby.StartRematchRequest(token=token)), "NOT_HOST")


async def test_no_token_private_id_or_card_is_logged_and_no_token_is_stored(tmp_path, caplog):
    caplog.set_level(logging.DEBUG, "battletable_server")
    async with served(tmp_path) as wire, random_bots(wire.server.address) as offers:
        made = await wire.create(private=True, bots=["easy"])
        seat = await wire.join(made.table.id, host_token=made.host_token, name="Ann")
        await refused(wire.join(made.table.id, token=seat.token + "x"), "BAD_TOKEN")
        await seat.play()
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("journal*"))

    secrets = [token.partition(".")[2] for token in (made.host_token, seat.token, offers[0].token)]
    log = "\n".join(caplog.messages)
    assert "Private table #1: Ann has seat 0" in log
    assert not [secret for secret in (*secrets, made.table.id, BOT_KEY) if secret in log]
    assert not re.search(r"\b[RGBW]\d\b|(red|green|blue|white) \d", log)
    assert b"Ann" in stored and not [secret for secret in secrets if secret.encode() in stored]


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
async def test_only_the_servers_user_can_read_the_hands_on_disk(wire):
    await wire.create()
    files = list(wire.server.config.data_dir.glob("journal*"))
    assert len(files) == 3 and not any(file.stat().st_mode & 0o077 for file in files)
