"""Random commands, waits and restarts, on a fake clock. No table fails, or is left stuck."""

import random
from contextlib import suppress

import pytest

from battletable.v1.lobby_service_pb2 import ChangeTableRequest
from battletable_server.errors import Refused
from battletable_server.table import arranging, handover, interventions

WITH_TOKEN = (
    *(interventions.pause, interventions.resume, interventions.take_back),
    *(arranging.start, arranging.shuffle_seats),
)
WITH_SEAT = (
    *(arranging.choose_seat, arranging.remove_bot, arranging.remove_player),
    arranging.pass_host,
)


class Evening:
    def __init__(self, table, rng):
        self.table, self.rng, self.tokens = table, rng, [table.host_token]
        self.host = table.bot_host()

    def open_streams(self):
        streams = self.table.streams
        return [each for each in streams if each.listener.token and not each.ending]

    def seated(self):
        return [each for each in self.open_streams() if each.all("seated")]

    def join(self, **fields):
        name = self.rng.choice(["", "Ann", "Bo", "Cy", "Di"])
        stream = self.table.join(name=name, bot=self.rng.random() < 0.1, **fields)
        self.tokens.append(stream.listener.token)

    def drop(self):
        if streams := self.open_streams():
            stream = self.rng.choice(streams)
            stream.drop()
            self.table.streams.remove(stream)

    def restart(self):
        self.table.restart()
        self.host = self.table.bot_host()

    def play(self):
        self.table.wait(2)
        offers = self.host.all("offer")
        self.host.heard.clear()
        for offer in offers:
            with suppress(Refused):  # Its lease has ended.
                self.table.join(token=offer.token)
        for stream in self.seated():
            if stream.prompt and not stream.ending:
                with suppress(Refused):
                    stream.answer(self.rng.choice(stream.prompt.options))

    def do_anything(self):
        table, rng, seat = self.table, self.rng, self.rng.randrange(3)
        token = rng.choice([*self.tokens, *(each.token for each in self.seated())])
        request = rng.choice([0, *table.table.seating.requests])
        deeds = {
            self.join: 3,
            self.drop: 3,
            self.play: 4,
            self.restart: 0.3,
            lambda: table.join(token=token): 2,
            lambda: self.join(seat=seat, ask_for_seat=True): 2,
            lambda: self.join(seat_code=table.do(handover.offer_seat, token, seat)): 1,
            lambda: table.do(handover.decide, token, request, rng.random() < 0.8): 2,
            lambda: table.do(rng.choice(WITH_TOKEN), token): 5,
            lambda: table.do(rng.choice(WITH_SEAT), token, seat): 2,
            lambda: table.do(arranging.add_bots, token, "easy", seat): 1,
            lambda: table.do(arranging.change_table, token, ChangeTableRequest(seats=seat + 2)): 1,
            lambda: table.leave(token): 0.3,
            lambda: table.wait(rng.choice([1, 30, 130])): 2,
            lambda: table.stall(60): 0.3,
        }
        with suppress(Refused):
            rng.choices(list(deeds), deeds.values())[0]()

    def finish(self):
        """Everybody comes back and plays."""
        for token in self.tokens:
            with suppress(Refused):
                self.table.join(token=token)
                self.table.do(interventions.resume, token)
        for _ in range(200):
            if self.table.table.life.in_play:
                self.play()


@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_a_started_game_can_be_finished(make, seed):
    rules = {"red_cliffs": {"max_rounds": 1, "max_turns": 6}}
    table = make(3, rules=rules, manual_start=seed % 2)
    evening = Evening(table, random.Random(seed))
    for _ in range(100):
        if not table.table.closed:
            evening.do_anything()
    if not table.table.closed:
        evening.finish()
    assert not table.table.life.in_play
