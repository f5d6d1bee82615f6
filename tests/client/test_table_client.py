import asyncio
from contextlib import AsyncExitStack

import pytest

from battletable.v1 import refusal_pb2
from battletable.v1.table_pb2 import ChatLine
from battletable.v1.table_service_pb2 import SayRequest
from battletable_bot.seat import play_seat
from battletable_client.channel import CHANNEL_OPTIONS
from battletable_client.connection import SILENCE_SECONDS
from battletable_client.errors import RefusedError
from battletable_client.lobby import watch_tables
from battletable_client.retrying import Reconnected, Reconnecting
from battletable_client.table_client import SeatClient, Spectator
from battletable_server.transports.grpc.ports import server_options
from tests.client.relay import relay_to
from tests.support.commands import served
from tests.support.running_server import config_for, running_server
from tests.support.tables import (
    connected,
    first_option,
    following,
    new_table,
    running,
    table_now,
    until,
)


def count(news, kind):
    return sum(isinstance(item, kind) for item in news)


async def test_dropped_connections_lose_and_repeat_no_event(tmp_path):
    async with (
        running_server(tmp_path) as server,
        relay_to(server.port) as relay,
        await connected(server.address) as steady,
        await connected(relay.address) as shaky,
    ):
        table = await new_table(steady, seed=1)
        player, watcher = SeatClient(shaky, table), Spectator(shaky, table)

        async def drop_now_and_then(player):
            if player.update.prompt.id % 15 == 5:
                relay.drop()
            return await first_option(player)

        async with following(watcher) as news:
            await asyncio.gather(
                play_seat(player, drop_now_and_then),
                play_seat(SeatClient(steady, table), first_option),
            )
            await until(lambda: watcher.update.HasField("result"))
        assert count(news, Reconnecting) == count(news, Reconnected) > 0

        for client, again in (
            (player, SeatClient(steady, table, token=player.token)),
            (watcher, Spectator(steady, table)),
        ):
            async for _ in again.follow():
                pass
            assert again.history == client.history != []


async def test_a_restarted_server_gives_back_the_open_prompt(tmp_path):
    async with AsyncExitStack() as client:
        async with running_server(tmp_path) as server:
            port = server.port
            connection = await client.enter_async_context(await connected(server.address))
            table = await new_table(connection)
            player = SeatClient(connection, table)
            news = await client.enter_async_context(following(player))
            await client.enter_async_context(following(SeatClient(connection, table)))
            await until(lambda: player.update.HasField("prompt"))
        before = player.update
        await until(lambda: count(news, Reconnecting))
        async with running_server(tmp_path, port=port):
            await until(lambda: player.update is not before)
            assert player.update.prompt.options == before.prompt.options
            await player.answer(before.prompt, before.prompt.options[0].id)
            await until(lambda: player.update.prompt.id > before.prompt.id)


async def test_an_answer_that_meets_a_stopping_server_is_sent_again(tmp_path):
    class MeetsTheStop(SeatClient):
        met = False

        async def _send(self, prompt, option_id):
            if not self.met:
                self.met = True
                raise RefusedError(refusal_pb2.REFUSAL_REASON_SERVER_STOPPING, "Stopping.")
            await super()._send(prompt, option_id)

    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        player = MeetsTheStop(connection, await new_table(connection))
        async with following(player), following(SeatClient(connection, player.table_id)):
            await until(lambda: player.update.HasField("prompt"))
            await player.answer(player.update.prompt, 1)
            await until(lambda: player.update.prompt.id == 2)


async def test_a_replaced_stream_does_not_fight_for_the_seat(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        old = SeatClient(connection, await new_table(connection))
        playing = asyncio.create_task(play_seat(old, first_option))
        await until(lambda: old.token)
        async with following(SeatClient(connection, old.table_id, token=old.token)):
            with pytest.raises(RefusedError) as ended:
                await playing
            assert not (await table_now(connection, old.table_id)).seats[0].away
    assert ended.value.reason == refusal_pb2.REFUSAL_REASON_REPLACED


async def test_chat_is_not_repeated_after_a_reconnection(tmp_path):
    async with (
        running_server(tmp_path) as server,
        relay_to(server.port) as relay,
        await connected(relay.address) as connection,
    ):
        player = SeatClient(connection, await new_table(connection))
        async with following(player) as news:
            await until(lambda: player.token)
            await connection.call(connection.tables.Say, SayRequest(token=player.token, text="1"))
            await until(lambda: count(news, ChatLine))
            relay.drop()
            await until(lambda: count(news, Reconnected))
            await connection.call(connection.tables.Say, SayRequest(token=player.token, text="2"))
            await until(lambda: count(news, ChatLine) > 1)
        assert [line.text for line in news if isinstance(line, ChatLine)] == ["1", "2"]


async def test_chat_is_heard_after_a_restart_that_lost_a_line(tmp_path):
    async with AsyncExitStack() as stack:
        async with running_server(tmp_path) as server:
            connection = await stack.enter_async_context(await connected(server.address))
            player = SeatClient(connection, await new_table(connection))
            news = await stack.enter_async_context(following(player))
            await until(lambda: player.token)
            (table,) = server.lobby.tables()
            server.lobby.journal.fault = "The disk is full."
            table.chat.notice("It cannot be stored.")
            await until(lambda: count(news, ChatLine))
        async with running_server(tmp_path, port=server.port):
            await until(lambda: count(news, Reconnected))
            await connection.call(connection.tables.Say, SayRequest(token=player.token, text="Hi"))
            await until(lambda: count(news, ChatLine) > 1)
    assert [line.number for line in news if isinstance(line, ChatLine)] == [1, 1]


async def test_an_option_that_was_not_offered_is_refused_with_its_reason(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection)
        player = SeatClient(connection, table)
        async with following(player), following(SeatClient(connection, table)):
            await until(lambda: player.update.HasField("prompt"))
            with pytest.raises(RefusedError) as refused:
                await player.answer(player.update.prompt, 999)
    assert refused.value.reason == refusal_pb2.REFUSAL_REASON_UNKNOWN_OPTION


async def test_when_the_network_goes_silent_a_bot_covers_until_the_person_is_back(tmp_path):
    with served(tmp_path) as server:
        async with (
            relay_to(int(server.address.rpartition(":")[2])) as relay,
            await connected(server.address) as steady,
            await connected(relay.address) as shaky,
        ):
            table = await new_table(steady)
            sleeper, other = SeatClient(shaky, table, seat=0), SeatClient(steady, table, seat=1)
            async with following(sleeper) as news, following(other):
                await until(lambda: sleeper.update.HasField("prompt"))
                relay.forwarding.clear()
                await until(lambda: count(news, Reconnecting) and other.table.seats[0].away)
                await until(lambda: covered(other) and other.update.battle_of.armies[0].deployed)
                relay.forwarding.set()
                await until(lambda: count(news, Reconnected) and not covered(other))
                assert not other.table.seats[0].away
                await until(lambda: sleeper.update.battle_of.armies[0].deployed)


def test_both_ends_are_set_to_notice_a_silent_network_within_15_seconds(tmp_path):
    """The test above would pass with gRPC's defaults too, which take over a minute."""
    assert SILENCE_SECONDS <= 15
    for options in map(dict, (CHANNEL_OPTIONS, server_options(config_for(tmp_path)))):
        wait = max(options["grpc.keepalive_timeout_ms"], options["grpc.http2.ping_timeout_ms"])
        assert options["grpc.keepalive_time_ms"] + wait <= 15_000


def covered(client):
    return client.table.seats[0].covered


@pytest.mark.long
async def test_a_lobby_left_idle_for_ten_minutes_stays_connected(tmp_path, scaled):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        news = []

        async def watch():
            async for item in watch_tables(connection):
                news.append(item)

        async with running(watch()):
            await asyncio.sleep(scaled(600))
            table = await new_table(connection)
            await until(lambda: len(news) > 1)
        assert [[each.id for each in tables] for tables in news] == [[], [table]]
