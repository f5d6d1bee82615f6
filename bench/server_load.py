"""Tables of clients that pick options at random. Each table has a connection of its own."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any

import grpc

from battletable.v1 import table_service_pb2 as pb
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.lobby_service_pb2_grpc import LobbyServiceStub
from battletable.v1.refusal_pb2 import REFUSAL_REASON_STALE_PROMPT
from battletable.v1.table_pb2 import PACE_FAST
from battletable.v1.table_service_pb2_grpc import TableServiceStub
from battletable.v1.update_pb2 import Prompt

_OPTIONS = (("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1))


def load_table(game: str, seats: int) -> CreateTableRequest:
    """A table that never waits, and never hurries its clients."""
    request = CreateTableRequest(game=game, seats=seats, pace=PACE_FAST)
    request.timers.decision.SetInParent()
    request.timers.claim.SetInParent()
    return request


@dataclass
class Tally:
    moves: int = 0
    update_bytes: int = 0
    #: For each update: the seconds since its table's last move was sent.
    delays: list[float] = field(default_factory=list)

    def delay_ms(self, share: float) -> float:
        return 1000 * sorted(self.delays)[int(share * (len(self.delays) - 1))]


class LoadedTable:
    """Plays game after game."""

    def __init__(self, address: str, request: CreateTableRequest, seed: int) -> None:
        self.tally = Tally()
        #: Call Answer for each move, rather than keep a stream for Act and one for Interrupt.
        self.unary = False
        self._channel = grpc.aio.insecure_channel(address, _OPTIONS)
        self._tables: Any = TableServiceStub(self._channel)
        self._request, self._rng = request, random.Random(seed)
        self._streams: dict[bool, Any] = {False: self._tables.Act(), True: self._tables.Interrupt()}
        self._readers: list[asyncio.Task[None]] = []
        self._prompts: dict[str, Prompt] = {}
        self._news = asyncio.Event()
        self._over = True
        self._moved_at: float | None = None

    async def move(self) -> None:
        while not await self._try_move():
            await self._deal()

    async def move_each_second(self, seconds: int) -> None:
        first = time.perf_counter() + self._rng.random()
        for second in range(seconds):
            await asyncio.sleep(first + second - time.perf_counter())
            await self.move()

    async def play_game(self) -> None:
        await self._deal()
        while await self._try_move():
            pass

    async def close(self) -> None:
        await self._channel.close()  # This cancels its calls, and so ends their readers.
        await asyncio.gather(*self._readers, return_exceptions=True)

    async def _deal(self) -> None:
        await asyncio.gather(*self._readers)
        self._moved_at, self._over = None, False
        self._prompts.clear()
        table_id = (await LobbyServiceStub(self._channel).CreateTable(self._request)).table.id
        self._readers = [
            asyncio.create_task(self._read(table_id)) for _ in range(self._request.seats)
        ]

    async def _read(self, table_id: str) -> None:
        call, token, last_prompt = self._tables.Join(pb.JoinRequest(table_id=table_id)), "", 0
        try:
            while (message := await call.read()) is not grpc.aio.EOF:
                if message.HasField("seated"):
                    token = message.seated.token
                elif message.HasField("update"):
                    if self._moved_at is not None:
                        self.tally.delays.append(time.perf_counter() - self._moved_at)
                        self.tally.update_bytes += message.ByteSize()
                    if (prompt := message.update.prompt).id > last_prompt:
                        self._prompts[token], last_prompt = prompt, prompt.id
                        self._news.set()
                    elif not prompt.id:
                        self._prompts.pop(token, None)
        finally:
            self._over = True
            self._news.set()

    async def _try_move(self) -> bool:
        """False once the game is over."""
        while not self._over:
            if not self._prompts:
                self._news.clear()
                await self._news.wait()
                continue
            token, prompt = self._prompts.popitem()
            self._moved_at = time.perf_counter()
            reply = await self._answer(token, prompt)
            if reply.HasField("accepted"):
                self.tally.moves += 1
                return True
            if reply.refusal.reason != REFUSAL_REASON_STALE_PROMPT:
                raise RuntimeError(reply.refusal.message)
        return False

    async def _answer(self, token: str, prompt: Prompt) -> Any:
        answer: dict[str, Any] = {"token": token, "prompt_id": prompt.id}
        answer["option_id"] = self._rng.choice(prompt.options).id
        if self.unary:
            return await self._tables.Answer(pb.AnswerRequest(**answer))
        request = (pb.InterruptRequest if prompt.interrupt else pb.ActRequest)(**answer)
        await self._streams[prompt.interrupt].write(request)
        return await self._streams[prompt.interrupt].read()
