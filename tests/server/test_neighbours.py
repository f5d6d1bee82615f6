"""What one client uses up, or leaves open, does not keep another from playing."""

import asyncio
import socket
from contextlib import ExitStack, suppress

import grpc
import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.limits import Limits
from tests.server.wire import connected, eventually, outcome_of, play_out, refused, served
from tests.support.commands import PATIENCE
from tests.support.tables import running


@pytest.mark.parametrize("limit", ["calls_per_minute", "streams_per_peer"])
async def test_a_neighbour_who_uses_up_a_limit_costs_no_move(tmp_path, limit):
    async def use_up():
        while True:
            held.append(neighbour.lobby.WatchTables(lobby.WatchTablesRequest()))
            try:
                await held[-1].read()
            except grpc.aio.AioRpcError as error:
                assert limit in error.details()
                used_up.set()
                await asyncio.sleep(0.02)

    held, used_up = [], asyncio.Event()
    async with (
        served(tmp_path, limits=Limits().changed(f"{limit}=12")) as wire,
        connected(wire.server.address) as neighbour,
    ):
        _, seats = await wire.seated_game("battle-of")
        async with running(use_up()):
            await asyncio.wait_for(used_up.wait(), PATIENCE)
            await play_out(seats)
    assert seats[0].updates[-1].revision > 12


async def test_past_the_limit_a_repeated_move_is_still_called_accepted(tmp_path):
    async with served(tmp_path, limits=Limits(calls_per_minute=3)) as wire:
        _, (mover, _) = await wire.seated_game("battle-of")
        await refused(wire.status(), "LIMIT")
        assert [await wire.answer(mover.token, 1, 1) for _ in range(3)] == ["accepted"] * 3
        assert await wire.answer(mover.token, 2, 9999) == "LIMIT"


async def test_a_neighbours_wrong_passwords_cost_no_move(tmp_path):
    right, wrong = ((("authorization", f"Bearer {word}"),) for word in ("right", "wrong"))
    limits = Limits(wrong_passwords_per_minute=1)
    async with (
        served(tmp_path, password="right", limits=limits) as wire,
        connected(wire.server.address) as neighbour,
    ):
        request = lobby.CreateTableRequest(game="battle-of", seats=2, bots=["easy"])
        table = (await wire.lobby.CreateTable(request, metadata=right)).table
        seat = wire.tables.Join(tables.JoinRequest(table_id=table.id), metadata=right)
        token = (await seat.read()).seated.token
        games = lobby.ListGamesRequest()
        await refused(neighbour.lobby.ListGames(games, metadata=wrong), "BAD_PASSWORD")
        await refused(neighbour.lobby.ListGames(games, metadata=right), "LIMIT")

        move = tables.AnswerRequest(token=token, prompt_id=1, option_id=1)
        assert outcome_of(await wire.tables.Answer(move, metadata=right)) == "accepted"


def is_closed(connection):
    try:
        with suppress(ConnectionError):
            while connection.recv(4096):
                pass
    except BlockingIOError:
        return False
    return True


async def test_connections_are_capped_and_silent_ones_are_closed_while_a_game_goes_on(tmp_path):
    async def closed(count):
        return sum(map(is_closed, silent)) >= count

    for limits, count in ((Limits(connections=5), 16), (Limits(idle_seconds=1), 20)):
        async with served(tmp_path / str(count), limits=limits) as wire:
            _, seats = await wire.seated_game()
            with ExitStack() as sockets:
                address = ("127.0.0.1", wire.server.port)
                silent = [
                    sockets.enter_context(socket.create_connection(address)) for _ in range(20)
                ]
                for connection in silent:
                    connection.setblocking(False)
                await eventually(lambda: closed(count))  # noqa: B023
                assert sum(map(is_closed, silent)) == count
                await play_out(seats)


async def test_a_client_whose_idle_connection_was_closed_connects_again(tmp_path):
    async with served(tmp_path, limits=Limits(idle_seconds=1)) as wire:
        await wire.status()
        changed = wire.channel.wait_for_state_change(grpc.ChannelConnectivity.READY)
        await asyncio.wait_for(changed, PATIENCE)
        assert await wire.status()
