"""People who play game after game through the client library, and hold the server to its word."""

import asyncio
from contextlib import aclosing

from battletable.v1.refusal_pb2 import REFUSAL_REASON_STALE_PROMPT
from battletable.v1.table_pb2 import OCCUPANT_PERSON, ChatLine, Table
from battletable.v1.update_pb2 import Update
from battletable_client.errors import RefusedError
from battletable_client.retrying import retried
from battletable_client.table_client import SeatClient
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from tests.server.test_records import events_of
from tests.server.wire import table_request

#: Shorter than the longest faults, so that a server which charges them to players is found out.
DECISION_SECONDS = 20
_TIMERS = {"decision": {"seconds": DECISION_SECONDS}, "claim": {"seconds": DECISION_SECONDS}}


class Person(SeatClient):
    def __init__(self, night, game, table_id, name):
        super().__init__(night.connection, table_id, name=name)
        self.night, self.game = night, game
        self.accepted, self._prompt_id, self._revision = {}, 0, 0

    async def play(self):
        async with asyncio.TaskGroup() as self._answers:
            await retried(self._follow, None)

    async def _follow(self):
        async with aclosing(self.follow()) as stream:
            async for news in stream:
                if isinstance(news, Table):
                    covered = [s for s in news.seats if s.covered and s.occupant == OCCUPANT_PERSON]
                    assert not covered, f"somebody is covered at {news.id}"
                elif isinstance(news, ChatLine):
                    assert "nobody is playing" not in news.text, self.table_id
                elif isinstance(news, Update):
                    assert news.revision >= self._revision, "something that was shown is lost"
                    self._revision = news.revision
                    if news.prompt.id > self._prompt_id:
                        self._prompt_id = news.prompt.id
                        self._answers.create_task(self._decide(news.prompt))

    async def _decide(self, prompt):
        rng = self.night.rng
        option = rng.choice(prompt.options)
        await asyncio.sleep(0 if self.night.over else rng.random() * 0.3)
        try:
            await retried(lambda: self.answer(prompt, option.id), None)
            self.accepted[prompt.id] = self.game.format_move(self.game.read_move(option))
        except RefusedError as error:
            if not (prompt.interrupt and error.reason == REFUSAL_REASON_STALE_PROMPT):
                raise


async def play_games(night, game_id, seats, bots):
    while not night.over:
        request = table_request(game_id, seats, timers=_TIMERS, bots=bots)
        if game_id == "battle-of":
            request.rules.battle_of.points_to_win = 2
        await _play_game(night, request)


async def _play_game(night, request):
    table_id = (await night.create(request)).table.id
    names = [f"Person {number}" for number in range(request.seats - len(request.bots))]
    people = [Person(night, GAMES[request.game], table_id, name) for name in names]
    async with asyncio.TaskGroup() as tasks:
        for person in people:
            tasks.create_task(person.play())
    record = parse_record(
        await retried(lambda: night.connection.record_text(table_id), None), GAMES
    )
    for person in people:
        recorded = [step.move for step in record.steps if step.seat == person.seat]
        accepted = [move for _, move in sorted(person.accepted.items())]
        assert recorded == accepted, (table_id, recorded, accepted, record.other_movers)
        assert [e.text for e in person.history] == [e.text for e in events_of(record, person.seat)]
        night.counts["moves"] += len(recorded)
    night.counts["games"] += 1
