"""A loopback port that passes bytes on, and can fail as a network does."""

import asyncio
from contextlib import suppress
from typing import Self


class Gate:
    """It keeps its port while shut, so that nothing else can take it."""

    def __init__(self, target_port: int) -> None:
        self.shut = False
        #: Set when a connection is turned away.
        self.knocked = asyncio.Event()
        self._target_port = target_port
        self._ends: set[asyncio.StreamWriter] = set()
        self._passages: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.shut = True
        self._server.close()
        self.cut()
        await asyncio.gather(*self._passages, return_exceptions=True)

    def cut(self) -> None:
        """Break every connection, with no farewell."""
        for end in self._ends:
            end.transport.abort()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self.shut:
            writer.transport.abort()
            self.knocked.set()
            return
        self._ends.add(writer)
        passage = asyncio.create_task(self._connect(reader, writer))
        self._passages.add(passage)
        passage.add_done_callback(self._passages.discard)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection(
                    "127.0.0.1", self._target_port
                )
                await asyncio.gather(_pump(reader, far_writer), _pump(far_reader, writer))
        finally:
            self._ends.discard(writer)
            writer.close()


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while (data := await reader.read(1 << 16)) and not writer.is_closing():
            writer.write(data)
            await writer.drain()
    writer.close()
