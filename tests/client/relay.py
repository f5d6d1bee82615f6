"""A loopback relay that stands in for a network which drops, or silently stops forwarding."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._writers = []
        self.forwarding = asyncio.Event()
        self.forwarding.set()
        self.address = None

    def drop(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    async def accept(self, client_reader, client_writer):
        self._writers.append(client_writer)
        with suppress(OSError, asyncio.CancelledError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self._server_port)
            self._writers.append(writer)
            await asyncio.gather(
                self._pump(client_reader, writer), self._pump(reader, client_writer)
            )

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self.forwarding.wait()
                writer.write(data)
        await self.forwarding.wait()
        writer.close()


@asynccontextmanager
async def relay_to(server_port):
    relay = Relay(server_port)
    listener = await asyncio.start_server(relay.accept, "127.0.0.1", 0)
    relay.address = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        listener.close()
        relay.forwarding.set()
        relay.drop()
