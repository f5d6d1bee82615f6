import asyncio
import socket
from contextlib import contextmanager

import grpc
import pytest
import trustme

from battletable.v1 import refusal_pb2
from battletable.v1.lobby_service_pb2 import WatchTablesRequest
from battletable_client.address import Address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_client.errors import (
    ClientError,
    IncompatibleError,
    RefusedError,
    UnreachableError,
)
from tests.support.commands import run
from tests.support.running_server import running_server
from tests.support.tables import connected, new_table, table_now


@contextmanager
def unanswered(listening=False):
    """A loopback port of our own that refuses connections, or takes them and says nothing."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        yield Address(*held.getsockname()), held


async def test_the_address_that_answers_wins_over_dead_and_silent_ones(tmp_path):
    async with running_server(tmp_path) as server:
        live = Address("127.0.0.1", server.port)
        with unanswered() as (dead, _), unanswered(listening=True) as (silent, _):
            async with await connect([dead, silent, live]) as connection:
                assert connection.address == live


async def test_an_unreachable_server_is_named_with_what_to_check():
    with unanswered() as (dead, _), pytest.raises(UnreachableError, match=f"{dead}.*firewall"):
        await connect([dead])


async def test_a_grpc_server_of_another_kind_is_called_incompatible():
    other = grpc.aio.server()
    port = other.add_insecure_port("127.0.0.1:0")
    await other.start()
    try:
        with pytest.raises(IncompatibleError, match="--version"):
            await connect([Address("127.0.0.1", port)])
    finally:
        await other.stop(None)


async def test_another_server_at_a_remembered_address_is_passed_over(tmp_path):
    async with running_server(tmp_path) as server:
        with pytest.raises(IncompatibleError, match="Another server"):
            await connect([Address("127.0.0.1", server.port)], server_id="the old one")


@pytest.mark.parametrize("wrong", [None, "guess", "sésame"])
async def test_a_wrong_password_is_refused_and_the_right_one_then_works(tmp_path, wrong):
    async with (
        running_server(tmp_path, password="open sesame") as server,
        await connected(server.address) as connection,
    ):
        assert connection.server.password_required
        with pytest.raises(RefusedError, match="password") as refused:
            await connection.log_in(wrong)
        assert refused.value.reason == refusal_pb2.REFUSAL_REASON_BAD_PASSWORD
        await connection.log_in("open sesame")
        assert await new_table(connection)


async def test_a_refusal_keeps_its_typed_reason(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        with pytest.raises(RefusedError) as refused:
            await table_now(connection, "NONE")
    assert refused.value.reason == refusal_pb2.REFUSAL_REASON_UNKNOWN_TABLE


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig"])
async def test_tls_works_only_with_the_certificate_that_the_server_has(tmp_path, encoding):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    (tmp_path / "ca.pem").write_text(authority.cert_pem.bytes().decode(), encoding, newline="\r\n")
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    files = {"tls_certificate": tmp_path / "cert.pem", "tls_key": tmp_path / "key.pem"}
    async with running_server(tmp_path, **files) as server:
        async with await connected(server.address, Access(tls_ca=tmp_path / "ca.pem")) as secure:
            assert await new_table(secure)
        for access in (Access(), Access(tls_ca=tmp_path / "other.pem")):
            with pytest.raises(UnreachableError, match="--tls-ca"):
                await connected(server.address, access)
        with pytest.raises(ClientError, match="not a PEM certificate"):
            await connected(server.address, Access(tls_ca=tmp_path / "key.pem"))


async def test_a_web_proxy_in_the_environment_is_not_used(tmp_path):
    async with running_server(tmp_path) as server:
        with unanswered(listening=True) as (proxy, listener):
            proxies = dict.fromkeys(("http_proxy", "https_proxy", "grpc_proxy"), f"http://{proxy}")
            env = proxies | {"no_proxy": "", "no_grpc_proxy": ""}
            done = await asyncio.to_thread(run, "status", server.address, env=env)
            assert done.returncode == 0, done.stderr
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


async def test_closing_a_connection_fails_its_calls_and_cancels_no_task(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        stream = connection.stream(connection.lobby.WatchTables, WatchTablesRequest())
        await anext(stream)
        call = asyncio.create_task(table_now(connection, "NONE"))
        await asyncio.sleep(0)
        await connection.close()
        ends = await asyncio.gather(call, anext(stream), return_exceptions=True)
    assert [str(end) for end in ends] == [f"The connection to {server.address} is closed."] * 2


async def test_a_task_that_is_cancelled_in_a_stream_ends_as_cancelled(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        stream = connection.stream(connection.lobby.WatchTables, WatchTablesRequest())
        await anext(stream)
        reading = asyncio.ensure_future(anext(stream))
        await asyncio.sleep(0)
        reading.cancel()
        await asyncio.wait([reading])
    assert reading.cancelled()
