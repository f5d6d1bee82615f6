"""Plain gRPC clients for tests: nothing between a test and the server but the stubs."""

import asyncio
import random
from contextlib import asynccontextmanager

import grpc

from battletable.v1 import bot_service_pb2 as bots
from battletable.v1 import bot_service_pb2_grpc, lobby_service_pb2_grpc, table_service_pb2_grpc
from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable.v1.refusal_pb2 import RefusalReason
from battletable.v1.table_pb2 import PACE_FAST, NamedLevel
from tests.support.commands import PATIENCE
from tests.support.running_server import BOT_KEY, BOT_LEVELS, running_server
from tests.support.tables import running

OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 200),
)
#: A bot's seat may be taken back at any moment, which ends its stream and its token.
_LEASE_ENDED = ("REPLACED", "BAD_TOKEN", "TABLE_CLOSED")


def table_request(game="red-cliffs", seats=2, **fields):
    """A fast table, and at Red Cliffs a game of one round."""
    request = lobby.CreateTableRequest(game=game, seats=seats, **{"pace": PACE_FAST, **fields})
    if game == "red-cliffs" and "rules" not in fields:
        request.rules.red_cliffs.max_rounds = 1
    return request


def reason_of(error):
    """The refusal's reason, without its prefix; None for a failure that is no refusal."""
    name = dict(tuple(error.trailing_metadata() or ())).get("battletable-reason")
    return name and name.removeprefix("REFUSAL_REASON_")


def outcome_of(reply):
    if reply.HasField("accepted"):
        return "accepted"
    return RefusalReason.Name(reply.refusal.reason).removeprefix("REFUSAL_REASON_")


async def failure(call, patience=PATIENCE):
    """The error with which a call ends. A stream is read to its end."""
    try:
        async with asyncio.timeout(patience):
            if hasattr(call, "read"):
                while await call.read() is not grpc.aio.EOF:
                    pass
            else:
                await call
    except grpc.aio.AioRpcError as error:
        return error
    raise AssertionError("the call succeeded")


async def refused(call, reason, words=""):
    error = await failure(call)
    assert reason_of(error) == reason, error
    assert words in error.details()
    return error


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not await condition():  # noqa: ASYNC110 (the condition is the server's)
            await asyncio.sleep(0.02)


class Wire:
    """One connection."""

    def __init__(self, channel):
        self.channel = channel
        self.lobby = lobby_service_pb2_grpc.LobbyServiceStub(channel)
        self.tables = table_service_pb2_grpc.TableServiceStub(channel)
        self.bots = bot_service_pb2_grpc.BotServiceStub(channel)

    async def create(self, *args, **fields):
        return await self.lobby.CreateTable(table_request(*args, **fields))

    async def table(self, table_id):
        return (await self.lobby.GetTable(lobby.GetTableRequest(table_id=table_id))).table

    async def status(self):
        return await self.lobby.GetStatus(lobby.GetStatusRequest())

    async def record(self, table_id):
        return (await self.lobby.GetRecord(lobby.GetRecordRequest(table_id=table_id))).text

    def knock(self, **fields):
        """A Join that has no seat yet."""
        return Follower(self, self.tables.Join(tables.JoinRequest(**fields)))

    async def join(self, table_id, **fields):
        seat = self.knock(table_id=table_id, **fields)
        seated = await seat.next("seated")
        seat.number, seat.token = seated.seat, seated.token
        return seat

    def watch(self, table_id, **fields):
        return Follower(self, self.tables.Watch(tables.WatchRequest(table_id=table_id, **fields)))

    def stay(self, table_id, token=""):
        return Follower(self, self.tables.Stay(tables.StayRequest(table_id=table_id, token=token)))

    async def answer(self, token, prompt_id, option_id, interrupt=False):
        method = self.tables.Interrupt if interrupt else self.tables.Act
        kind = tables.InterruptRequest if interrupt else tables.ActRequest
        request = kind(token=token, prompt_id=prompt_id, option_id=option_id)
        (reply,) = [reply async for reply in method(iter([request]))]
        assert reply.prompt_id == prompt_id
        return outcome_of(reply)

    async def seated_game(self, *args, **fields):
        """A started table's id, and a client in each of its seats."""
        table = (await self.create(*args, **fields)).table
        return table.id, [await self.join(table.id) for _ in table.seats]


class Follower:
    """A Join, Watch or Stay stream, and all that has been read from it."""

    def __init__(self, wire, call):
        self.wire, self.call = wire, call
        self.updates = []
        self.number = self.token = None

    async def next(self, kind):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.call.read()) is not grpc.aio.EOF:
                if message.HasField(kind):
                    if kind == "update":
                        self.updates.append(message.update)
                    return getattr(message, kind)
        raise AssertionError(f"the stream ended before a {kind}")

    async def play(self, seed=0, may_refuse=("STALE_PROMPT",)):
        """Answer at random until the result, which is returned."""
        rng, answered = random.Random(seed), 0
        while not (update := await self.next("update")).HasField("result"):
            prompt = update.prompt
            if prompt.id > answered:
                answered, option = prompt.id, rng.choice(prompt.options)
                outcome = await self.wire.answer(self.token, prompt.id, option.id, prompt.interrupt)
                assert outcome in ("accepted", *may_refuse), outcome
        assert await self.call.read() is grpc.aio.EOF
        return update.result

    @property
    def events(self):
        return [event for update in self.updates for event in update.events]


async def play_out(followers, **options):
    plays = (each.play(seed, **options) for seed, each in enumerate(followers))
    return await asyncio.gather(*plays)


@asynccontextmanager
async def connected(address, *options):
    async with grpc.aio.insecure_channel(address, OPTIONS + options) as channel:
        yield Wire(channel)


@asynccontextmanager
async def served(data_dir, **changes):
    """A connection to a new server, which is the connection's `server`."""
    async with running_server(data_dir, **changes) as server, connected(server.address) as wire:
        wire.server = server
        yield wire


def host_bots(
    wire, key=BOT_KEY, capacity=100, name="Test host", levels=BOT_LEVELS, named=(), **options
):
    request = bots.HostBotsRequest(name=name, levels=levels, capacity=capacity, key=key)
    request.named_levels.extend(NamedLevel(name=level) for level in named)
    return Follower(wire, wire.bots.HostBots(request, **options))


@asynccontextmanager
async def random_bots(address, **host):
    """A bot host on a connection of its own, whose bots move at random. Yields its offers."""

    async def play(offer):
        try:
            seat = await wire.join(offer.table_id, token=offer.token)
            await seat.play(may_refuse=("STALE_PROMPT", *_LEASE_ENDED))
        except grpc.aio.AioRpcError as error:
            assert reason_of(error) in _LEASE_ENDED, error

    async def serve():
        async with asyncio.TaskGroup() as seats:
            while True:
                offers.append(await stream.next("offer"))
                seats.create_task(play(offers[-1]))

    async with connected(address) as wire:
        stream, offers = host_bots(wire, **host), []
        await stream.next("heartbeat")
        async with running(serve()):
            yield offers
