"""One table with a real journal and a clock that only the test moves."""

import random

import pytest

from battletable.v1 import bot_service_pb2
from battletable.v1 import table_service_pb2 as pb
from battletable.v1.table_pb2 import PACE_NORMAL, TABLE_STATUS_FINISHED
from battletable_server.errors import Refused
from battletable_server.journal.journal import Journal
from battletable_server.players import tokens
from battletable_server.players.bot_pool import BotHost, BotPool
from battletable_server.players.outbox import Outbox
from battletable_server.players.seat_codes import SeatCodes
from battletable_server.table import arranging, arrivals, handover, rematch
from battletable_server.table.driver import GivenAnswer
from battletable_server.table.options import read_options
from battletable_server.table.roster import Roster
from battletable_server.table.seat_state import Listener
from battletable_server.table.services import TableServices
from battletable_server.table.table import Table
from tests.server.wire import table_request
from tests.support.running_server import BOT_LEVELS, config_for

TABLE_ID = "TEST"


def refuses(reason, command, *args, **kwargs):
    with pytest.raises(Refused) as caught:
        command(*args, **kwargs)
    assert caught.value.reason.name == reason
    return caught.value.message


class FakeClockTable:
    def __init__(self, folder, seats=2, *, bots=(), timers=None, config=None, games=None, **fields):
        self.now = 0.0
        self.config = config_for(folder, **(config or {}), **({"games": games} if games else {}))
        request = table_request(seats=seats, **{"pace": PACE_NORMAL, "seed": 1, **fields})
        for name, seconds in (timers or {}).items():
            getattr(request.timers, name).FromMilliseconds(round(seconds * 1000))
        settings = read_options(request, self.config)
        self.host_token = tokens.new_token(TABLE_ID)
        roster = Roster(
            (None,) * seats, tokens.hash_of(self.host_token), started=len(bots) == seats
        ).with_bots(enumerate(bots, seats - len(bots)))
        self.journal = Journal(folder, self.config.games)
        self.journal.add_table(TABLE_ID, "127.0.0.1", settings, roster)
        self._load()

    def _load(self):
        self.pool, self.streams, self._woken = BotPool(), [], False
        stored = self.journal.table(self.journal.find(TABLE_ID))
        services = TableServices(
            self.config,
            self.journal,
            self.pool,
            SeatCodes(self.config.limits),
            lambda owner, tables, bots: None,
        )
        self.table = Table(stored, services, self.now, lambda: setattr(self, "_woken", True))
        self.wait(0)

    def restart(self):
        """Forget all that is not in the journal."""
        self.journal.close()
        self.journal = Journal(self.config.data_dir, self.config.games)
        self._load()

    def wait(self, seconds):
        """Let time pass, doing each thing at the moment that it is due."""
        until = self.now + seconds
        for _ in range(100_000):
            for stream in self.streams:
                stream.read()
            if self._woken:
                self._woken = False
                self.table.refresh(self.now)
            elif self.table.due() <= until and not self.table.closed:
                self.now = max(self.now, self.table.due())
                self.table.tick(self.now)
            else:
                self.now = until
                return
        raise AssertionError("the table never comes to rest")

    def stall(self, seconds):
        """Let time pass while the server stands still."""
        self.now += seconds
        self.do(Table.recover)

    def do(self, command, *args):
        result = command(self.table, *args, self.now)
        self.wait(0)
        return result

    def join(self, after_revision=0, **fields):
        stream = Stream(
            self, pb.JoinResponse, after_revision=after_revision, sleeps="sleeps" in fields
        )
        self.do(handover.join, pb.JoinRequest(**fields), stream.listener)
        return stream

    def seat_everyone(self):
        return [self.join() for _ in self.table.roster.empty_seats]

    def watch(self):
        stream = Stream(self, pb.WatchResponse)
        self.do(arrivals.watch, stream.listener)
        return stream

    def stay(self, token=""):
        stream = Stream(self, pb.StayResponse, token=token)
        self.do(rematch.stay, stream.listener)
        return stream

    def leave(self, token):
        self.do(arranging.leave, token)

    def bot_host(self, own=True, capacity=10, name="Host", levels=BOT_LEVELS):
        stream = Stream(self, bot_service_pb2.HostBotsResponse)
        stream.host = BotHost(name, frozenset(levels), capacity, own, stream.listener.outbox)
        self.pool.add(stream.host)
        self.wait(0)
        return stream

    def take_offer(self, host):
        return self.join(token=host.all("offer")[-1].token)

    def play_to_the_end(self, streams):
        rng = random.Random(0)
        while not self.finished:
            self.wait(0.5)
            for stream in streams:
                if stream.prompt:
                    stream.answer(rng.choice(stream.prompt.options))

    @property
    def finished(self):
        """Also after the table has left memory."""
        return self.table.message.status == TABLE_STATUS_FINISHED

    @property
    def seats(self):
        return self.table.message.seats

    @property
    def steps(self):
        return [step.move for step, _ in self.journal.steps(1)]


class Stream:
    """What one client has been sent, each message with its time."""

    def __init__(self, table, response_type, **listener):
        self.table = table
        self.listener = Listener(Outbox(response_type, table.config.limits), **listener)
        self.heard = []
        table.streams.append(self)

    def read(self):
        outbox = self.listener.outbox
        while (raw := outbox.take()) is not None:
            self.heard.append((round(self.table.now, 6), outbox.response_type.FromString(raw)))

    def all(self, kind):
        return [getattr(message, kind) for _, message in self.heard if message.HasField(kind)]

    @property
    def token(self):
        return self.all("seated")[-1].token

    @property
    def update(self):
        return self.all("update")[-1]

    @property
    def updated_at(self):
        return [time for time, message in self.heard if message.HasField("update")][-1]

    @property
    def prompt(self):
        return self.update.prompt if self.all("update") and self.update.prompt.id else None

    @property
    def ending(self):
        """None while the stream is open; then "OK", or the reason."""
        outbox = self.listener.outbox
        if not outbox.closed:
            return None
        return outbox.refusal.reason.name if outbox.refusal else "OK"

    def option(self, words):
        game = self.table.table.info.options.game
        return next(
            option
            for option in self.prompt.options
            if game.format_move(game.read_move(option)).startswith(words)
        )

    def answer(self, option, prompt=None):
        """`option` may be the first words of a move. Returns whether the answer was a new one."""
        option = self.option(option) if isinstance(option, str) else option
        prompt = prompt or self.prompt
        answer = GivenAnswer(self.token, prompt.id, option.id, prompt.interrupt)
        return self.table.do(Table.answer, answer)

    def press_a_key(self):
        self.table.do(arrivals.reclaim, self.token)

    @property
    def notices(self):
        return [line.text for line in self.all("chat") if line.notice]

    def drop(self):
        self.table.do(arrivals.depart, self.listener)

    def resume(self):
        return self.table.join(token=self.token, after_revision=self.update.revision)


def seconds(duration):
    return duration.ToMilliseconds() / 1000
