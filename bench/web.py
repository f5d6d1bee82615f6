"""The page's size, and what a move from it costs the server beside a gRPC client's.

The load makes the page's calls, with a browser's headers: a WebSocket and a connection for each
seat, binary messages, and signs of life. Usage: python -m bench.web [--tables N]
"""

import argparse
import asyncio
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

import grpc
from google.protobuf.message import Message
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedOK

from battletable.v1 import table_service_pb2 as pb
from battletable.v1.coach_service_pb2 import Moment, PreviewRequest
from battletable.v1.lobby_service_pb2 import GetServerRequest
from battletable.v1.lobby_service_pb2_grpc import LobbyServiceStub
from battletable.v1.update_pb2 import Event, Prompt
from battletable_client.channel import CHANNEL_OPTIONS
from battletable_server.transports.http.files import FOLDER, page_files
from bench.server import WARM_UP, Loaded, allow_many_connections, serve_command, started
from bench.server_load import LoadedTable, load_table

MOST_KILOBYTES = 150
MOST_COST = 1.3
_TURNS, _TURN_SECONDS = 4, 5
_SIGN_OF_LIFE_SECONDS = 4
_HEADERS = (
    "POST /battletable.v1.{method} HTTP/1.1\r\nHost: {host}\r\nConnection: keep-alive\r\n"
    "Content-Length: {length}\r\nUser-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36\r\n"
    "content-type: application/proto\r\nAccept: */*\r\nOrigin: http://{host}\r\n"
    "Referer: http://{host}/\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en\r\n\r\n"
)


def _is_news(event: Event) -> bool:
    """As in the page's live/question.tsx."""
    kinds = ("round_began", "set_made", "redeployed", "event_resolved", "last_lap")
    return event.red_cliffs.WhichOneof("kind") in kinds or bool(event.red_cliffs.raided.card)


class Page:
    """One seat's tab. It reads like a gRPC Join."""

    def __init__(self, pages: "Pages", request: pb.JoinRequest) -> None:
        self._pages, self._request = pages, request
        self._socket: ClientConnection | None = None
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._token, self._signed_at = "", 0.0

    async def read(self) -> object:
        pages = self._pages
        if self._socket is None:
            url = f"ws://{pages.host}/battletable.v1.TableService/Join"
            self._socket = await connect(url, proxy=None, ping_interval=None)
            pages.open.push_async_callback(self._socket.close)
            await self._socket.send("{}")
            await self._socket.send(self._request.SerializeToString())
        try:
            message = pb.JoinResponse.FromString(await self._socket.recv(decode=False))
            if time.monotonic() > self._signed_at + _SIGN_OF_LIFE_SECONDS:
                self._signed_at = time.monotonic()
                await self._socket.send("")
        except ConnectionClosedOK:
            return grpc.aio.EOF
        if message.HasField("seated"):
            self._token, pages.by_token[message.seated.token] = message.seated.token, self
        if message.update.HasField("prompt") or any(map(_is_news, message.update.events)):
            await self.preview()
        return message

    async def preview(self) -> None:
        if self._pages.previews:
            request = PreviewRequest(moment=Moment(token=self._token))
            await self.post("CoachService/Preview", request)

    async def post(self, method: str, request: Message) -> bytes:
        host, body = self._pages.host, request.SerializeToString()
        self._idle = [each for each in self._idle if not each[0].at_eof()]
        if not self._idle:
            self._idle.append(await asyncio.open_connection(*host.split(":")))
            self._pages.open.callback(self._idle[-1][1].close)
        reader, writer = connection = self._idle.pop()
        writer.write(_HEADERS.format(method=method, host=host, length=len(body)).encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        response = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(response.decode())
        self._idle.append(connection)
        return response


class Pages:
    """One table's tabs, in place of its TableService stub."""

    def __init__(self, host: str, previews: bool) -> None:
        self.host, self.previews = host, previews
        self.by_token: dict[str, Page] = {}
        self.open = AsyncExitStack()

    def Join(self, request: pb.JoinRequest) -> Page:
        return Page(self, request)


class PageTable(LoadedTable):
    def __init__(self, address: str, seed: int, *, web_port: int, previews: bool) -> None:
        super().__init__(address, load_table("red-cliffs", 4), seed)
        self._tables = Pages(f"127.0.0.1:{web_port}", previews)

    async def _answer(self, token: str, prompt: Prompt) -> pb.AnswerResponse:
        option = self._rng.choice(prompt.options)
        request = pb.AnswerRequest(token=token, prompt_id=prompt.id, option_id=option.id)
        page = self._tables.by_token[token]
        await page.preview()  # for the tap that picks the move
        reply = await page.post("TableService/Answer", request)
        return pb.AnswerResponse.FromString(reply)

    async def close(self) -> None:
        await self._tables.open.aclose()
        await super().close()


async def _load(server: Loaded, count: int, table: Callable[[str, int], LoadedTable]) -> Loaded:
    load = Loaded(server.process, server.address, [table(server.address, n) for n in range(count)])
    server.tables += load.tables
    for _ in range(WARM_UP):
        await asyncio.gather(*(each.move() for each in load.tables))
    await load.grow_to(count, 0)
    return load


async def measure_cost(folder: str, tables: int) -> list[str]:
    async with AsyncExitStack() as stack:

        async def load(name: str, count: int, previews: bool | None) -> Loaded:
            """Each on a server of its own, so that its idle tables cost the others nothing."""
            command = [*serve_command(f"{folder}/{name}"), "--limit=coach_calls_per_peer=100000"]
            server = await stack.enter_async_context(started(*command))
            if previews is None:
                return await _load(
                    server, count, lambda at, n: LoadedTable(at, load_table("red-cliffs", 4), n)
                )
            async with grpc.aio.insecure_channel(server.address, CHANNEL_OPTIONS) as channel:
                port = (await LobbyServiceStub(channel).GetServer(GetServerRequest())).web_port
            return await _load(server, count, partial(PageTable, web_port=port, previews=previews))

        native, page = await load("grpc", tables, None), await load("page", tables, False)
        for _ in range(_TURNS):  # in turns, so that both meet the same noise
            await native.run(_TURN_SECONDS)
            await page.run(_TURN_SECONDS)
        native.report("gRPC")
        page.report("page")
        coached = await load("coached", max(1, tables // 10), True)
        workers = coached.process.children()
        before = sum(sum(worker.cpu_times()[:2]) for worker in workers)
        await coached.run(2 * _TURN_SECONDS)
        spent = sum(sum(worker.cpu_times()[:2]) for worker in workers) - before
        coached.report("previews")
    return [
        f"A move from the page: {page.move_us / native.move_us:.2f} times a gRPC client's CPU "
        f"(at most {MOST_COST}).",
        f"With the page's previews, and one tap: {coached.move_us / 1000:.1f} ms a move in "
        f"the server, and {1000 * spent / coached.tally.moves:.0f} ms in the coach's worker.",
    ]


def measure_size() -> str:
    files = page_files(FOLDER).values()
    if not files:
        return "The page is not built."
    kilobytes = sum(len(file.compressed) for file in files) / 1000
    return (
        f"The page: {kilobytes:.0f} KB compressed, in {len(files)} files (under {MOST_KILOBYTES})."
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    tables = parser.parse_args().tables
    print("Four-seat Red Cliffs tables, each at one move a second")
    print(f"{'':<9}{'tables':>7}{'moves/s':>9}{'CPU µs/move':>13}  p50 ms  p99 ms    MB")
    with tempfile.TemporaryDirectory(prefix="battletable-bench-") as folder:
        print("", *await measure_cost(folder, tables), measure_size(), sep="\n")


if __name__ == "__main__":
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    allow_many_connections()
    asyncio.run(main())
