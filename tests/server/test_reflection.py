"""A client that knows no rules and has no stubs plays every shape against a real server process."""

import asyncio
import random

import grpc
import pytest
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from tests.server.wire import OPTIONS


async def reflect(channel, version, **request):
    method = channel.stream_stream(
        f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
        ServerReflectionRequest.SerializeToString,
        ServerReflectionResponse.FromString,
    )
    return await method(iter([ServerReflectionRequest(**request)])).read()


async def learn_schema(channel):
    """The server's messages, in a pool that shares nothing with this project's stubs."""
    pool, files = descriptor_pool.DescriptorPool(), {}
    for service in (await reflect(channel, "v1", list_services="")).list_services_response.service:
        response = await reflect(channel, "v1", file_containing_symbol=service.name)
        for raw in response.file_descriptor_response.file_descriptor_proto:
            file = FileDescriptorProto.FromString(raw)
            files[file.name] = file

    def add(name):
        if file := files.pop(name, None):
            for dependency in file.dependency:
                add(dependency)
            pool.Add(file)

    for name in list(files):
        add(name)
    return pool


class BlindClient:
    def __init__(self, channel, pool):
        self.channel, self.pool = channel, pool

    def call(self, name, /, **fields):
        """A stream of responses, whatever the method's kind."""
        method = self.pool.FindMethodByName(f"battletable.v1.{name}")
        request = message_factory.GetMessageClass(method.input_type)(**fields)
        response_type = message_factory.GetMessageClass(method.output_type)
        path = f"/{method.containing_service.full_name}/{method.name}"
        return self.channel.unary_stream(path, None, response_type.FromString)(
            request.SerializeToString()
        )

    async def play(self, table_id, rng):
        answered = 0
        async for message in self.call("TableService.Join", table_id=table_id):
            if message.HasField("seated"):
                token = message.seated.token
            elif message.update.HasField("result"):
                return list(message.update.result.winning_seats)
            elif (prompt := message.update.prompt).id > answered:
                assert prompt.text and all(option.label for option in prompt.options)
                answered, option = prompt.id, rng.choice(prompt.options)
                name = "TableService.Interrupt" if prompt.interrupt else "TableService.Act"
                answer = self.call(name, token=token, prompt_id=prompt.id, option_id=option.id)
                reply = await answer.read()
                assert reply.HasField("accepted") or "has closed" in reply.refusal.message
        raise AssertionError("the stream ended without a result")

    async def finish(self, game, shape, rules):
        """One bot takes part, and this client has every other seat."""
        table = {"game": game, "seats": shape.seats, "team_size": shape.team_size, "rules": rules}
        made = await self.call(
            "LobbyService.CreateTable", bots=["greedy"], pace="PACE_FAST", seed=1, **table
        ).read()
        results = await asyncio.gather(
            *(self.play(made.table.id, random.Random(seat)) for seat in range(shape.seats - 1))
        )
        assert all(result == results[0] for result in results)
        return results[0]


@pytest.mark.parametrize(
    "rules",
    [{"red-cliffs": {"red_cliffs": {"max_rounds": 1}}}, pytest.param({}, marks=pytest.mark.long)],
    ids=["one round", "whole games"],
)
async def test_a_blind_client_finishes_a_game_on_each_shape(serve, rules):
    async with grpc.aio.insecure_channel(serve.address, OPTIONS) as channel:
        client = BlindClient(channel, await learn_schema(channel))
        games = (await client.call("LobbyService.ListGames").read()).games
        tables = [(game.id, shape) for game in games for shape in game.shapes]
        assert len(tables) == 12

        results = await asyncio.gather(
            *(client.finish(game, shape, rules.get(game, {})) for game, shape in tables)
        )

    for (_, shape), winners in zip(tables, results, strict=True):
        assert len(winners) == shape.team_size
    assert "WARNING" not in (log := serve.log.read_text().upper()) and "ERROR" not in log


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
async def test_both_versions_of_reflection_list_the_services(wire, version):
    listed = (await reflect(wire.channel, version, list_services="")).list_services_response
    assert {"battletable.v1.BotService", "grpc.health.v1.Health"} < {
        service.name for service in listed.service
    }
