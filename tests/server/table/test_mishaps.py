"""Whatever befalls a table, in any order, its streams stay sound and its game can be finished."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest

from battletable_server.errors import Reason, Refused
from battletable_server.table import arrivals, handover, interventions

TABLES = [
    {"seats": 4, "bots": ["easy"]},
    {"seats": 3, "bots": ["easy", "hard"]},
    {"game": "battle-of", "seats": 2, "rules": {"battle_of": {"points_to_win": 3}}},
    {"game": "battle-of", "bots": ["easy"], "rules": {"battle_of": {"points_to_win": 3}}},
]


class Evening:
    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.people = table.seat_everyone()
        self.away, self.bots, self.every_stream = set(), [], list(self.people)
        self.host, self.offers_taken = table.bot_host(), 0

    def let_bots_in(self):
        for offer in self.host.all("offer")[self.offers_taken :]:
            self.offers_taken += 1
            with suppress(Refused):
                self.bots.append(self.table.join(token=offer.token))
        self.bots = [bot for bot in self.bots if bot.ending is None]

    def somebody_answers(self):
        here = [person for person in self.people if person not in self.away]
        if asked := [each for each in here + self.bots if each.ending is None and each.prompt]:
            stream = self.rng.choice(asked)
            stream.answer(self.rng.choice(stream.prompt.options))

    def somebody_drops(self):
        person = self.rng.choice(self.people)
        person.drop()
        self.away.add(person)

    def somebody_resumes(self, index=None):
        index = self.rng.randrange(len(self.people)) if index is None else index
        self.people[index] = self.people[index].resume()
        self.every_stream.append(self.people[index])

    def somebody_reclaims(self):
        self.table.do(arrivals.reclaim, self.rng.choice(self.people).token)

    def somebody_pauses(self):
        self.table.do(interventions.pause, self.rng.choice(self.people).token)

    def somebody_ends_the_pause(self):
        self.table.do(interventions.resume, self.rng.choice(self.people).token)

    def somebody_changes_device(self):
        index = self.rng.randrange(len(self.people))
        code = self.table.do(handover.offer_seat, self.people[index].token, None)
        self.people[index] = self.table.join(seat_code=code, name=self.rng.choice(["", str(code)]))
        self.every_stream.append(self.people[index])

    def somebody_takes_back(self):
        self.table.do(interventions.take_back, self.rng.choice(self.people).token)

    def somebody_skips(self):
        self.table.do(arrivals.skip_wait, self.rng.choice(self.people).token)

    def somebody_leaves(self):
        if len(self.people) > 1 and self.rng.random() < 0.2:
            self.table.leave(self.people[-1].token)
            self.people.pop()

    def the_bot_host_dies(self):
        self.table.pool.remove(self.host.host)
        self.table.wait(self.rng.choice([0, 40]))
        self.host, self.offers_taken = self.table.bot_host(), 0

    def the_server_restarts(self):
        self.table.restart()
        self.away, self.bots = set(self.people), []
        self.host, self.offers_taken = self.table.bot_host(), 0

    def the_server_stalls(self):
        self.table.stall(60)

    def the_disk_fills(self):
        def full(*args):
            raise Refused(Reason.STORAGE, "full")

        self.table.journal._write = full
        try:
            self.table.wait(self.rng.choice([0, 10]))
            self.somebody_answers()
        finally:
            del self.table.journal._write

    def time_passes(self):
        self.table.wait(self.rng.choice([0.1, 0.7, 1.5, 6, 25, 100]))


@pytest.mark.parametrize("seed", range(24))
def test_any_evening_ends_in_a_result(make, seed):
    rng = random.Random(seed)
    table = make(**TABLES[seed % len(TABLES)], seed=seed)
    evening = Evening(table, rng)
    mishaps = [name for name in vars(Evening) if name.startswith(("some", "the", "time"))]
    for name in rng.choices([*mishaps, *["somebody_answers", "let_bots_in"] * 4], k=150):
        if table.finished:
            break
        try:
            getattr(evening, name)()
        except Refused as refusal:
            assert refusal.reason in (Reason.STALE_PROMPT, Reason.NOT_NOW, Reason.STORAGE)
        if len(evening.people) == 1:
            assert not table.seats[0].covered
        wanted = sum(bool(seat.bot_level or seat.covered) for seat in table.seats)
        assert len(evening.host.host.leases) <= wanted

    if table.table.closed:
        table.restart()
    for index in range(len(evening.people)):
        evening.somebody_resumes(index)
    if not table.finished:
        evening.somebody_ends_the_pause()
    while not table.finished:
        assert table.now < 1_000_000
        evening.let_bots_in()
        with suppress(Refused):
            evening.somebody_answers()
        table.wait(1)

    assert not evening.host.host.leases
    assert all(person.update.HasField("result") for person in evening.people)
    for stream in evening.every_stream:
        for before, update in pairwise(stream.all("update")):
            is_repeat = update.revision == before.revision and not update.events
            assert update.revision == before.revision + 1 or is_repeat or update.rewound
