"""The yardstick: a `grpc.aio` server that answers each move by pushing padded updates.

It has no rules, views, journal, tokens or clocks.
Usage: python -m bench.server_bare UPDATES_PER_MOVE BYTES_PER_UPDATE
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from itertools import count
from typing import Any

import grpc

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as pb
from battletable.v1.table_pb2 import Table

SEATS = 4


class BareTable:
    def __init__(self) -> None:
        self.queues: list[asyncio.Queue[pb.JoinResponse]] = []
        self.moves = 0
        self.updates_owed = 0.0


class BareServer:
    def __init__(self, updates_per_move: float, bytes_per_update: int) -> None:
        self._updates_per_move = updates_per_move
        self._padding = "x" * (bytes_per_update - 12)
        self._tables: dict[str, BareTable] = {}
        self._ids = map(str, count())

    async def create(self, request: Any, context: Any) -> lobby.CreateTableResponse:
        table_id = next(self._ids)
        self._tables[table_id] = BareTable()
        return lobby.CreateTableResponse(table=Table(id=table_id))

    async def join(self, request: pb.JoinRequest, context: Any) -> None:
        table, queue = self._tables[request.table_id], asyncio.Queue[pb.JoinResponse]()
        token = f"{request.table_id}.{len(table.queues):032}"
        queue.put_nowait(pb.JoinResponse(seated=pb.Seated(token=token)))
        table.queues.append(queue)
        if len(table.queues) == SEATS:
            self._push(table)
        while True:
            await context.write(await queue.get())

    async def act(self, requests: AsyncIterator[pb.ActRequest], context: Any) -> None:
        while (request := await context.read()) is not grpc.aio.EOF:
            self._push(self._tables[request.token.partition(".")[0]])
            await context.write(pb.ActResponse(prompt_id=request.prompt_id, accepted=pb.Accepted()))

    def _push(self, table: BareTable) -> None:
        """The seats get updates in turn, and the last update has the next prompt."""
        table.moves += 1
        table.updates_owed += self._updates_per_move
        updates = int(table.updates_owed)
        table.updates_owed -= updates
        for index in range(updates):
            response = pb.JoinResponse()
            response.update.revision = table.moves
            response.update.events.add(text=self._padding)
            if index == updates - 1:
                response.update.prompt.id = table.moves
                response.update.prompt.options.add(id=1)
            table.queues[(table.moves + index) % SEATS].put_nowait(response)


async def serve(bare: BareServer) -> None:
    def write(message: Any) -> Any:
        return message.SerializeToString()

    create: Any = grpc.unary_unary_rpc_method_handler(bare.create, None, write)
    join = grpc.unary_stream_rpc_method_handler(bare.join, pb.JoinRequest.FromString, write)
    act = grpc.stream_stream_rpc_method_handler(bare.act, pb.ActRequest.FromString, write)
    services: dict[str, dict[str, Any]] = {
        "battletable.v1.LobbyService": {"CreateTable": create},
        "battletable.v1.TableService": {"Join": join, "Act": act, "Interrupt": act},
    }
    server = grpc.aio.server()
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, methods) for name, methods in services.items()]
    )
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(f"Serving on 127.0.0.1:{port}", flush=True)
    await server.wait_for_termination()


if __name__ == "__main__":
    asyncio.run(serve(BareServer(float(sys.argv[1]), int(sys.argv[2]))))
