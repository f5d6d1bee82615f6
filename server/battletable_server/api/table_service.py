"""TableService: playing at a table, or watching one."""

import asyncio
import time
from typing import Any

from battletable.v1 import table_service_pb2 as pb
from battletable.v1.refusal_pb2 import Refusal
from battletable_server.api.call import Call, parse, stream_from
from battletable_server.errors import Reason, Refused
from battletable_server.lobby import Lobby
from battletable_server.players.outbox import Outbox
from battletable_server.table import arrivals, handover, interventions, rematch
from battletable_server.table.driver import GivenAnswer
from battletable_server.table.seat_state import Listener
from battletable_server.table_task import Command

#: How long a stream of answers goes unread after it hit a limit, so that a flood costs little.
_BACK_PRESSURE = 0.05


class TableService:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._limits = lobby, lobby.config.limits

    async def Join(self, request: pb.JoinRequest, call: Call) -> None:
        outbox = Outbox(pb.JoinResponse, self._limits)
        listener = Listener(outbox, after_revision=request.after_revision, sleeps=request.sleeps)
        await self._follow(
            self._lobby.table_to_join(request, call.peer),
            listener,
            lambda table, now: handover.join(table, request, listener, now),
            call,
        )

    async def Watch(self, request: pb.WatchRequest, call: Call) -> None:
        outbox = Outbox(pb.WatchResponse, self._limits)
        listener = Listener(outbox, after_revision=request.after_revision)
        await self._follow(
            request.table_id, listener, lambda t, now: arrivals.watch(t, listener, now), call
        )

    async def Stay(self, request: pb.StayRequest, call: Call) -> None:
        listener = Listener(Outbox(pb.StayResponse, self._limits), token=request.token)
        await self._follow(
            request.table_id, listener, lambda t, now: rematch.stay(t, listener, now), call
        )

    async def Act(self, call: Call) -> None:
        await self._take_answers(pb.ActRequest, pb.ActResponse, call)

    async def Interrupt(self, call: Call) -> None:
        await self._take_answers(pb.InterruptRequest, pb.InterruptResponse, call)

    async def Answer(self, request: pb.AnswerRequest, call: Call) -> pb.AnswerResponse:
        response = pb.AnswerResponse(prompt_id=request.prompt_id)
        try:
            await self._take_answer(
                GivenAnswer(request.token, request.prompt_id, request.option_id, None), call
            )
            response.accepted.SetInParent()
        except Refused as refusal:
            _write_refusal(refusal, response.refusal)
        return response

    async def Pause(self, request: pb.PauseRequest, call: Call) -> pb.PauseResponse:
        await self._lobby.ask(call.peer, interventions.pause, request.token)
        return pb.PauseResponse()

    async def Resume(self, request: pb.ResumeRequest, call: Call) -> pb.ResumeResponse:
        await self._lobby.ask(call.peer, interventions.resume, request.token)
        return pb.ResumeResponse()

    async def Resign(self, request: pb.ResignRequest, call: Call) -> pb.ResignResponse:
        await self._lobby.ask(call.peer, interventions.resign, request.token)
        return pb.ResignResponse()

    async def TakeBack(self, request: pb.TakeBackRequest, call: Call) -> pb.TakeBackResponse:
        await self._lobby.ask(call.peer, interventions.take_back, request.token)
        return pb.TakeBackResponse()

    async def Say(self, request: pb.SayRequest, call: Call) -> pb.SayResponse:
        if request.token:
            await self._lobby.ask(call.peer, arrivals.say, request.token, request.text)
        elif request.table_id:
            await self._lobby.find(request.table_id, call.peer).ask(
                lambda table, now: table.chat.say_as_spectator(request.name, request.text, now)
            )
        else:
            raise Refused(
                Reason.BAD_TOKEN,
                "No token. Send the one from Join's `seated`; a spectator sends `table_id`.",
            )
        return pb.SayResponse()

    async def Reclaim(self, request: pb.ReclaimRequest, call: Call) -> pb.ReclaimResponse:
        await self._lobby.ask(call.peer, arrivals.reclaim, request.token)
        return pb.ReclaimResponse()

    async def SkipWait(self, request: pb.SkipWaitRequest, call: Call) -> pb.SkipWaitResponse:
        await self._lobby.ask(call.peer, arrivals.skip_wait, request.token)
        return pb.SkipWaitResponse()

    async def _follow(
        self, table_id: str, listener: Listener, arrive: Command[None], call: Call
    ) -> None:
        task = self._lobby.find(table_id, call.peer)

        def depart() -> None:
            task.tell(lambda table, now: arrivals.depart(table, listener, now))

        # The writer may be stuck in a write for as long as the client does not read.
        listener.outbox.on_overflow = depart
        try:
            await task.ask(arrive)
            await stream_from(listener.outbox, call, self._lobby.config.timing.heartbeat)
        finally:
            depart()

    async def _take_answers(self, request_type: Any, response_type: Any, call: Call) -> None:
        interrupt = request_type is pb.InterruptRequest
        while (raw := await call.read()) is not None:
            response, limited = response_type(), False
            try:
                request = parse(raw, request_type, self._limits)
                response.prompt_id = request.prompt_id
                answer = GivenAnswer(request.token, request.prompt_id, request.option_id, interrupt)
                await self._take_answer(answer, call)
                response.accepted.SetInParent()
            except Refused as refusal:
                _write_refusal(refusal, response.refusal)
                limited = refusal.reason in (Reason.LIMIT, Reason.BAD_ARGUMENT)
            await call.write(response.SerializeToString())
            if limited:
                await asyncio.sleep(_BACK_PRESSURE)

    async def _take_answer(self, answer: GivenAnswer, call: Call) -> None:
        """Only an answer that makes no move counts against the limit on calls."""
        try:
            task = self._lobby.find_by_token(answer.token, call.peer)
            is_new = await task.ask(lambda table, now: table.answer(answer, now))
        except Refused:
            call.peer.count_call(time.monotonic())
            raise
        # A repeat is slowed down but not refused, since its move has been made.
        if not (is_new or call.peer.spend_call(time.monotonic())):
            await asyncio.sleep(_BACK_PRESSURE)


def _write_refusal(refusal: Refused, message: Refusal) -> None:
    """A refused answer is a reply, unless the whole call must end."""
    if refusal.reason is Reason.SERVER_STOPPING:
        raise refusal
    message.reason, message.message = refusal.reason.value, refusal.message
