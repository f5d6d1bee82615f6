"""CoachService: decides who may ask what, and hands the coach one viewer's knowledge alone."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from typing import NamedTuple

from google.protobuf.message import Message

from battletable.v1 import coach_service_pb2 as pb
from battletable.v1.update_pb2 import Update
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.messages import write_position
from battletable_games.records.text import format_record
from battletable_games.state import SPECTATOR
from battletable_server import records
from battletable_server.api.call import Call
from battletable_server.config import Coach
from battletable_server.errors import Reason, Refused
from battletable_server.journal.journal import Entry
from battletable_server.lobby import Lobby
from battletable_server.players.peers import Peer
from battletable_server.table.options import find_game
from battletable_server.table.table import Table


class Knowledge(NamedTuple):
    """All that one viewer of a table has been sent."""

    #: With the table and every event.
    update: bytes
    #: How many of the events came with the newest revision.
    fresh: int
    revision: int
    prompt_id: int
    hints: bool


class CoachService:
    def __init__(self, lobby: Lobby, coach: Coach) -> None:
        self._lobby, self._coach, self._config = lobby, coach, lobby.config
        # Each step of a replay is a call, and a finished game's record never changes.
        self._cached_record = lru_cache(maxsize=16)(self._read_record)

    async def Preview(self, request: pb.PreviewRequest, call: Call) -> Message:
        async with _turn(call.peer, "answer"):
            if not (known := await self._at_table(request.moment, call.peer)):
                return await self._away_from_table(request, call.peer)
            if request.picks:
                _check_prompt(known, request.prompt_id)
            response = await self._coach.answer(request, update=known.update, fresh=known.fresh)
            response.MergeFrom(pb.PreviewResponse(revision=known.revision))
            return response

    async def Explain(self, request: pb.ExplainRequest, call: Call) -> Message:
        async with _turn(call.peer, "answer"):
            if not (known := await self._at_table(request.moment, call.peer)):
                return await self._away_from_table(request, call.peer)
            return await self._coach.answer(request, update=known.update, fresh=known.fresh)

    async def Hint(self, request: pb.HintRequest, call: Call) -> Message:
        async with _turn(call.peer, "hint"):
            known = await self._lobby.ask(call.peer, _seats_knowledge, request.token)
            if not known.hints:
                raise Refused(Reason.NOT_NOW, "This table allows no hints. Its host decides that.")
            _check_prompt(known, request.prompt_id or -1)
            call.peer.count_search(time.monotonic())
            return await self._coach.hint(known.update)

    async def GetGuide(self, request: pb.GetGuideRequest, call: Call) -> Message:
        async with _turn(call.peer, "answer"):
            game = self._game(request.game)
            rules = game.read_rules(request.rules, self._config.rules_of(game))
            return await self._coach.answer(
                pb.GetGuideRequest(game=game.id, rules=game.write_rules(rules))
            )

    async def PlayLesson(self, request: pb.PlayLessonRequest, call: Call) -> Message:
        async with _turn(call.peer, "answer"):
            self._game(request.moment.game)
            return await self._coach.answer(request)

    async def Replay(self, request: pb.ReplayRequest, call: Call) -> Message:
        async with _turn(call.peer, "answer"):
            record = self._record(request.moment.table_id, call.peer)
            return await self._coach.answer(request, record=record)

    async def Review(self, request: pb.ReviewRequest, call: Call) -> None:
        async with _turn(call.peer, "review"):
            record = self._record(request.table_id, call.peer)
            call.peer.count_search(time.monotonic())
            await self._coach.review(
                record, request.seat, lambda response: call.write(response.SerializeToString())
            )

    async def _at_table(self, moment: pb.Moment, peer: Peer) -> Knowledge | None:
        if moment.HasField("token"):
            return await self._lobby.ask(peer, _seats_knowledge, moment.token)
        if moment.HasField("table_id"):
            task = self._lobby.find(moment.table_id, peer)
            return await task.ask(lambda table, now: _knowledge(table, SPECTATOR, now))
        return None

    async def _away_from_table(
        self, request: pb.PreviewRequest | pb.ExplainRequest, peer: Peer
    ) -> Message:
        moment = request.moment
        if moment.HasField("replay"):
            record = self._record(moment.replay.table_id, peer)
            return await self._coach.answer(request, record=record)
        if not moment.HasField("lesson"):
            raise Refused(
                Reason.BAD_ARGUMENT,
                "The `moment` is empty. Set its `token`, `table_id`, `lesson` or `replay`.",
            )
        self._game(moment.lesson.game)
        return await self._coach.answer(request)

    def _game(self, game_id: str) -> AnyGame:
        return find_game(game_id, self._config)

    def _record(self, table_id: str, peer: Peer) -> str:
        return self._cached_record(self._lobby.entry(table_id), peer)

    def _read_record(self, entry: Entry, peer: Peer) -> str:
        peer.count_record(time.monotonic())
        return format_record(records.read_record(self._lobby.journal, entry))


@asynccontextmanager
async def _turn(peer: Peer, kind: str) -> AsyncIterator[None]:
    """A peer's calls of one kind run one at a time, so that peers take turns at the workers."""
    peer.coach_calls += 1
    try:
        peer.check_coach_calls()
        async with peer.coach_turns.setdefault(kind, asyncio.Lock()):
            yield
    except GameError as error:
        raise Refused(Reason.BAD_ARGUMENT, str(error)) from None
    finally:
        peer.coach_calls -= 1


def _seats_knowledge(table: Table, token: str, now: float) -> Knowledge:
    seat, _ = table.seating.identify(token)
    return _knowledge(table, seat, now)


def _knowledge(table: Table, viewer: int, now: float) -> Knowledge:
    live = table.driver(now).live if table.roster.started else None
    if live is None or not (revision := live.revision(viewer)):
        raise Refused(Reason.NOT_NOW, "The game has not started. Wait for its first update.")
    state, prompt, update = live.state, live.prompts.get(viewer), Update(table=table.message)
    if table.message.paused_by:
        prompt = None
    write_position(live.game, state.view(viewer), table.roster.names, update, prompt, live.winners)
    return Knowledge(
        live.events_after(viewer, 0) + update.SerializeToString(),
        len(Update.FromString(live.events_after(viewer, revision - 1)).events),
        revision,
        prompt.id if prompt else 0,
        table.message.hints,
    )


def _check_prompt(known: Knowledge, prompt_id: int) -> None:
    if prompt_id != known.prompt_id:
        raise Refused(
            Reason.STALE_PROMPT, "That prompt is not open. Send the `id` of the newest update's."
        )
