"""Several clients send valid, stale, repeated and malformed calls, in any order."""

import asyncio
import random
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

import grpc
from google.protobuf.message_factory import GetMessageClass
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.limits import Limits
from battletable_server.players.tokens import hash_of, table_of
from tests.server.web.channel import connected_by, served_by
from tests.server.wire import outcome_of, reason_of, table_request

INT32 = st.integers(-1, 4) | st.integers(-(2**31), 2**31 - 1)
TEXT = st.sampled_from(["", "Ann", "easy", "[/]"]) | st.text(max_size=40)
PICK = st.integers(0, 10_000)
NO_CLOCKS = {"decision": {}, "claim": {}, "away": {"seconds": 3600}}
QUICK = {
    "red-cliffs": {"red_cliffs": {"max_rounds": 1, "max_turns": 2}},
    "battle-of": {"battle_of": {"points_to_win": 1}},
}
METHODS = [
    method
    for module in (lobby, tables)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
]
(JOIN,) = (method for method in METHODS if method.name == "Join")
SEAT_METHODS = [
    method
    for method in METHODS
    if next(iter(method.input_type.fields_by_name), "") == "token" and not method.client_streaming
]


class AnyCalls(RuleBasedStateMachine):
    #: How each of the two clients connects.
    forms = ("grpc", "grpc")

    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), tempfile.TemporaryDirectory()
        self.table_ids, self.tokens, self.streams, self.answers = [], [], [], []
        self.codes = []
        self.runner.run(self.start())

    async def start(self):
        self.running = AsyncExitStack()
        limits = Limits(
            calls_per_minute=10**6, records_per_minute=10**6, wrong_codes_per_minute=10**6
        )
        first = await self.running.enter_async_context(
            served_by(self.forms[0], self.path, limits=limits)
        )
        self.lobby = first.server.lobby
        second = await self.running.enter_async_context(connected_by(self.forms[1], first.server))
        self.wires = [first, second]
        self.answering = {False: first.tables.Act(), True: second.tables.Interrupt()}

    async def stop(self):
        for stream in self.answering.values():
            await stream.done_writing()
            assert await stream.read() is grpc.aio.EOF, "a request got a second reply"
        await self.running.aclose()
        self.streams.clear()

    def teardown(self):
        with self.runner, self.folder:
            self.runner.run(self.stop())

    @property
    def path(self):
        return Path(self.folder.name)

    async def everything(self):
        """The journal and each table's message, once every table has come to rest."""
        for table in list(self.lobby.tables()):
            task = self.lobby.find(table.info.id, None)
            while not table.closed and await task.ask(lambda table, now: table.due() <= now):
                pass
        with closing(sqlite3.connect(self.path / "journal.sqlite3")) as database:
            rows = [
                database.execute(f"SELECT * FROM {name}").fetchall()
                for name in ("tables", "steps", "chat", "results", "requests", "standings")
            ]
        return rows, self.lobby.listing()

    def attempt(self, call):
        """The call's result; or None, if it is refused in the proper way."""

        async def run():
            before = await self.everything()
            try:
                result = await call()
            except grpc.aio.AioRpcError as error:
                assert error.code() not in (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN)
                assert reason_of(error) not in (None, "TABLE_CLOSED") and error.details()
                assert await self.everything() == before
                return None
            # A take-back opens prompts again.
            practice = {table.info.id for table in self.lobby.tables() if table.roster.practice}
            self.answers = [each for each in self.answers if table_of(each[0]) not in practice]
            return result

        return self.runner.run(run())

    def send_answer(self, token, prompt_id, option_id, interrupt):
        async def run():
            before, stream = await self.everything(), self.answering[interrupt]
            was_open = (token, prompt_id) in [(t, each.id) for t, each in self.open_prompts()]
            kind = tables.InterruptRequest if interrupt else tables.ActRequest
            await stream.write(kind(token=token, prompt_id=prompt_id, option_id=option_id))
            reply = await stream.read()
            outcome, answer = outcome_of(reply), (token, prompt_id, option_id)
            assert reply.prompt_id == prompt_id and outcome not in ("INTERNAL", "TABLE_CLOSED")
            is_new = outcome == "accepted" and was_open
            assert (await self.everything() != before) == is_new
            if is_new:
                self.answers.append(answer)
            return outcome

        return self.runner.run(run())

    def some(self, known, pick):
        choices = [*known[-8:], "", "NOPE.nope"]
        return choices[pick % len(choices)]

    def open_prompts(self):
        return [
            (token, prompt)
            for table in self.lobby.tables()
            if table.life.in_play
            for token in self.tokens
            if (seat := table.roster.seat_of(hash_of(token))) is not None
            if (prompt := table.driver(0).live.prompts.get(seat))
        ]

    def seated(self, pick):
        """The token of some seat at an open table, if there is any."""
        tokens = [
            token
            for table in self.lobby.tables()
            for token in self.tokens
            if table.roster.seat_of(hash_of(token)) is not None
        ] or self.tokens
        return tokens[pick % len(tokens)]

    def join(self, table_id, **fields):
        wire = self.wires[len(self.streams) % 2]
        if seat := self.attempt(lambda: wire.join(table_id, **fields)):
            self.tokens.append(seat.token)
            self.streams.append(seat)

    @initialize(game=st.sampled_from(list(QUICK)))
    def begin_with_a_waiting_table_and_two_games(self, game):
        for bots, manual in (([], True), (["easy"], False), ([], False)):
            self.create(game, 2, bots, manual)
            self.join(self.table_ids[-1], host_token=self.tokens[-1])
        self.join_the_newest_table()

    @rule(
        game=st.sampled_from(list(QUICK)),
        seats=st.integers(1, 3),
        bots=st.lists(st.sampled_from(["easy", "wise"]), max_size=1),
        manual=st.booleans(),
    )
    def create(self, game, seats, bots, manual):
        request = table_request(
            game, seats, bots=bots, manual_start=manual, rules=QUICK[game], timers=NO_CLOCKS, seed=1
        )
        if made := self.attempt(lambda: self.wires[0].lobby.CreateTable(request)):
            self.table_ids.append(made.table.id)
            self.tokens.append(made.host_token)

    @rule()
    def join_the_newest_table(self):
        self.join(self.table_ids[-1])

    def hosted(self):
        """Each waiting table that has room and starts by hand, with its `host_token`."""
        return [
            (table, token)
            for table in self.lobby.tables()
            if table.info.options.manual_start and table.roster.empty_seats
            for token in self.tokens
            if table.seating.is_host_token(token)
        ]

    @precondition(hosted)
    @rule(calls=st.integers(1, 4))
    def fill_a_table_and_start_it(self, calls):
        (table, token), stub = self.hosted()[-1], self.wires[calls % 2].lobby
        seat = table.roster.empty_seats[0]
        for call in (
            lambda: stub.AddBots(lobby.AddBotsRequest(token=token, level="easy", seat=seat)),
            lambda: stub.RemoveBot(lobby.RemoveBotRequest(token=token, seat=seat)),
            lambda: stub.AddBots(lobby.AddBotsRequest(token=token, level="easy")),
            lambda: stub.StartTable(lobby.StartTableRequest(token=token)),
        )[:calls]:
            assert self.attempt(call) is not None
        assert table.roster.started == (calls == 4)

    @rule(pick=PICK, seat=st.none() | st.integers(0, 2), name=TEXT, used_now=st.booleans())
    def offer_a_seat(self, pick, seat, name, used_now):
        request = lobby.OfferSeatRequest(token=self.seated(pick), seat=seat)
        if offer := self.attempt(lambda: self.wires[0].lobby.OfferSeat(request)):
            self.codes.append(offer.code)
        code = self.some(self.codes, len(self.codes[-8:]) - 1 if used_now else pick)
        self.join("", seat_code=code, name=name, player_key=name, request_id=str(pick))

    @rule(pick=PICK, seat=st.integers(0, 2), name=TEXT)
    def ask_for_a_seat(self, pick, seat, name):
        table_id = table_of(self.seated(pick))
        request = tables.JoinRequest(table_id=table_id, seat=seat, name=name, ask_for_seat=True)
        self.send_bytes(JOIN, request.SerializeToString())
        decision = lobby.DecideSeatRequestRequest(token=self.seated(pick), id=1, approve=bool(name))
        self.attempt(lambda: self.wires[0].lobby.DecideSeatRequest(decision))

    @rule(pick=PICK)
    def call_from_seats(self, pick):
        rng = random.Random(f"{pick} {len(self.streams)} {len(self.answers)}")
        for method in rng.sample(SEAT_METHODS, 8):
            request = GetMessageClass(method.input_type)(token=self.seated(rng.randrange(1000)))
            for field in list(method.input_type.fields)[1:]:
                if field.type in (field.TYPE_BOOL, field.TYPE_INT32) and rng.random() < 0.5:
                    value = rng.choice([0, 1, 1, 2])
                    setattr(
                        request, field.name, value > 0 if field.type == field.TYPE_BOOL else value
                    )
            self.send_bytes(method, request.SerializeToString())

    @rule(picks=st.lists(PICK, min_size=1, max_size=25))
    def play_properly(self, picks):
        for pick in picks:
            self.runner.run(self.everything())
            if prompts := self.open_prompts():
                token, prompt = prompts[pick % len(prompts)]
                option_id = pick % len(prompt.moves) + 1
                assert self.send_answer(token, prompt.id, option_id, prompt.interrupt) == "accepted"

    @precondition(lambda self: self.answers)
    @rule(pick=PICK, other=st.integers(0, 2), interrupt=st.booleans())
    def answer_an_old_prompt(self, pick, other, interrupt):
        token, prompt_id, option_id = self.answers[pick % len(self.answers)]
        outcome = self.send_answer(token, prompt_id, option_id + other, interrupt)
        assert outcome in ("STALE_PROMPT" if other else "accepted", "BAD_TOKEN")

    @rule(pick=PICK, prompt_id=INT32, option_id=INT32, interrupt=st.booleans())
    def answer_wildly(self, pick, prompt_id, option_id, interrupt):
        self.send_answer(self.some(self.tokens, pick), prompt_id, option_id, interrupt)

    @rule(data=st.data(), methods=st.lists(st.sampled_from(METHODS), min_size=3, max_size=6))
    def call_anything(self, data, methods):
        for method in methods:
            request = GetMessageClass(method.input_type)()
            for field in method.input_type.fields:
                if field.name.endswith(("token", "table_id")) and field.name != "page_token":
                    known = self.tokens if field.name.endswith("token") else self.table_ids
                    setattr(request, field.name, self.some(known, data.draw(PICK)))
                elif not field.is_repeated and field.type in (field.TYPE_INT32, field.TYPE_STRING):
                    value = data.draw(st.none() | (TEXT if field.default_value == "" else INT32))
                    if value is not None:
                        setattr(request, field.name, value)
            if not method.client_streaming:
                self.send_bytes(method, request.SerializeToString())

    @rule(method=st.sampled_from(METHODS), raw=st.binary(max_size=12))
    def send_bytes(self, method, raw):
        async def first_response():
            path = f"/{method.containing_service.full_name}/{method.name}"
            call = self.wires[len(raw) % 2].channel.unary_stream(path)(raw)
            self.streams.append(call)
            assert await call.read() is not grpc.aio.EOF

        self.attempt(first_response)

    @rule()
    def restart(self):
        async def run():
            rows, _ = await self.everything()
            await self.stop()
            await self.start()
            assert (await self.everything())[0] == rows

        self.runner.run(run())

    @invariant()
    def no_table_is_set_aside(self):
        assert {table.info.id for table in self.lobby.tables()} == {
            entry.id for entry in self.lobby.journal.open_entries()
        }


class AnyWebCalls(AnyCalls):
    forms = ("page", "curl")


TestAnyCalls, TestAnyWebCalls = AnyCalls.TestCase, AnyWebCalls.TestCase
TestAnyCalls.settings = settings(
    max_examples=25, stateful_step_count=30, suppress_health_check=list(HealthCheck)
)
TestAnyWebCalls.settings = settings(TestAnyCalls.settings, max_examples=12)
