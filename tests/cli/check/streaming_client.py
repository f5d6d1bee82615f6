"""A sound client that is unlike the examples.

It keeps its Act and Interrupt streams, awaits their headers before it sends, does not wait for
replies, lets gRPC wait for the server, and uses the lobby.
"""

import asyncio
import os
from contextlib import suppress

import grpc

from battletable.v1 import table_service_pb2 as pb
from battletable.v1.lobby_service_pb2 import GetTableRequest
from battletable.v1.lobby_service_pb2_grpc import LobbyServiceStub
from battletable.v1.table_service_pb2_grpc import TableServiceStub

join = pb.JoinRequest(table_id=os.environ["BATTLETABLE_TABLE"].lower())


async def follow(tables):
    act, interrupt = tables.Act(wait_for_ready=True), tables.Interrupt(wait_for_ready=True)
    try:
        await asyncio.gather(act.initial_metadata(), interrupt.initial_metadata())
        async for message in tables.Join(join, wait_for_ready=True):
            join.token = message.seated.token or join.token
            if message.update.HasField("result"):
                return True
            if (prompt := message.update.prompt).id:
                call = interrupt if prompt.interrupt else act
                kind = pb.InterruptRequest if prompt.interrupt else pb.ActRequest
                option = prompt.options[-1]
                await call.write(kind(token=join.token, prompt_id=prompt.id, option_id=option.id))
    finally:
        act.cancel()
        interrupt.cancel()
    return False


async def main():
    async with grpc.aio.insecure_channel(os.environ["BATTLETABLE_ADDRESS"]) as channel:
        found = await LobbyServiceStub(channel).GetTable(GetTableRequest(table_id=join.table_id))
        assert found.table.game
        while True:
            with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
                if await follow(TableServiceStub(channel)):
                    return
            await asyncio.sleep(0.2)


asyncio.run(main())
