"""What each check does to the client's game."""

import asyncio
import time

from google.protobuf.message import Message

from battletable.v1.table_service_pb2 import ActRequest, ActResponse, JoinResponse
from battletable_cli.harness.interceptor import Interceptor, Send

#: Field 1999, holding the string "new".
_UNKNOWN_FIELD = b"\xfa\x7c\x03new"
_OUTAGE_SECONDS = 2
# By then gRPC's usual back-off has passed the longest wait, however its jitter falls.
_LONG_OUTAGE_SECONDS, _LONGEST_WAIT_SECONDS = 12, 5


class Trial(Interceptor):
    """A plain game. Subclasses wait for a suitable prompt, so none needs a particular deal."""

    #: What was last done to the client, worded to follow "After"; empty until then.
    done_so_far = ""

    def is_complete(self) -> bool:
        """False if the game gave no chance to do it all, so that another must be played."""
        return True

    def fault(self) -> str | None:
        """What a client that played to the end did wrong, worded to follow "it"."""
        return None

    def summary(self) -> str:
        return f"{self.conduct.answers} answers"


class Peng(Trial):
    def __init__(self) -> None:
        self._claims: dict[int, set[int]] = {}
        self._claimed: set[int] = set()
        self._beauty_prompts: set[int] = set()

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        prompt = message.update.prompt
        if claims := {option.id for option in prompt.options if option.red_cliffs.HasField("peng")}:
            self._claims[prompt.id] = claims
        elif prompt.interrupt:
            self._beauty_prompts.add(prompt.id)
        if prompt.id:
            self.done_so_far = "it was offered a Peng" if prompt.interrupt else ""
        return [message]

    async def answer(self, request: ActRequest, send: Send) -> ActResponse:
        if request.option_id in self._claims.get(request.prompt_id, ()):
            self._claimed.add(request.prompt_id)
        return await send(request)

    def is_complete(self) -> bool:
        return bool(self._claims)

    def summary(self) -> str:
        claimed = f"claimed {len(self._claimed)} of {len(self._claims)}"
        return f"{claimed}; Beauty choices: {len(self._beauty_prompts)}"


class LateAnswer(Trial):
    """Sends another option first, as a timer would, so that the server really refuses."""

    def __init__(self) -> None:
        self._refused_on: set[str] = set()

    async def answer(self, request: ActRequest, send: Send) -> ActResponse:
        prompt = self.conduct.prompt
        if prompt and prompt.id == request.prompt_id:
            call = "Interrupt" if prompt.interrupt else "Act"
            others = [option.id for option in prompt.options if option.id != request.option_id]
            if others and call not in self._refused_on:
                self._refused_on.add(call)
                self.done_so_far = f"its answer on {call} was refused as late"
                await send(
                    ActRequest(token=request.token, prompt_id=prompt.id, option_id=others[0])
                )
        return await send(request)

    def is_complete(self) -> bool:
        return len(self._refused_on) == 2

    def summary(self) -> str:
        return "refused once on Act and once on Interrupt"


class DroppedStream(Trial):
    def __init__(self) -> None:
        self._cuts = 0

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        if self._cuts == 0 and message.update.prompt.id >= 3:
            self._cut("a prompt")
            return []
        return [message]

    async def answer(self, request: ActRequest, send: Send) -> ActResponse | None:
        if self._cuts == 1 and request.prompt_id >= 6:
            self._cut("its answer")
            return None
        return await send(request)

    def _cut(self, lost: str) -> None:
        self._cuts += 1
        self.done_so_far = f"its connection broke with {lost} on the way"
        self.proxy.cut()

    def is_complete(self) -> bool:
        return self._cuts == 2

    def summary(self) -> str:
        return "one prompt and one answer were lost"


class Restart(Trial):
    def __init__(self) -> None:
        self._due = asyncio.Event()
        self._back = False

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        if self._back or message.update.prompt.id < 6:
            return [message]
        self._due.set()
        return []

    async def run(self) -> None:
        await self._due.wait()
        self.done_so_far = "the server stopped"
        self.proxy.refusing = self.conduct.clock_stopped = True
        await self.scratch.stop()
        await self.scratch.start()
        # The server's last message is still passing through the relay.
        await asyncio.sleep(0.2)
        self.proxy.cut()
        # However slow the client is, its first try must fail.
        self.conduct.clock_stopped = False
        await self.proxy.refused.wait()
        await self._stay_away()
        self.proxy.refusing = self.conduct.clock_stopped = False
        self.done_so_far, self._back = "the server came back", True

    async def _stay_away(self) -> None:
        self.conduct.clock_stopped = True
        await asyncio.sleep(_OUTAGE_SECONDS)

    def is_complete(self) -> bool:
        return self._back

    def summary(self) -> str:
        return f"the server was away for {_OUTAGE_SECONDS} s"


class BackOff(Restart):
    """Times the client's connections, since gRPC fails most of its calls without making one."""

    _longest_wait = 0.0

    async def _stay_away(self) -> None:
        first = last = time.monotonic()
        while last - first < _LONG_OUTAGE_SECONDS and not self.fault():
            self.conduct.waited = 0
            self.proxy.refused.clear()
            await self.proxy.refused.wait()
            now = time.monotonic()
            self._longest_wait, last = max(self._longest_wait, now - last), now
        self.conduct.waited = 0

    def fault(self) -> str | None:
        if self._longest_wait > _LONGEST_WAIT_SECONDS:
            return f"let {self._longest_wait:.1f} s pass between two tries to reach a lost server"
        return None

    def summary(self) -> str:
        return f"at most {self._longest_wait:.1f} s between tries"


class UnknownField(Trial):
    """Adds fields and kinds of message, as a later version might."""

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        update = message.update
        _add_fields(message)
        if view := update.WhichOneof("view"):
            event = update.events.add(text="Something happened that a later version tells of.")
            getattr(event, view).MergeFromString(_UNKNOWN_FIELD)
        self.done_so_far = "it was sent fields and kinds that it does not know"
        if update.HasField("result"):
            return [message]
        return [message, JoinResponse.FromString(_UNKNOWN_FIELD)]

    async def answer(self, request: ActRequest, send: Send) -> ActResponse:
        reply = await send(request)
        _add_fields(reply)
        return reply

    def summary(self) -> str:
        return "new fields, a new kind of message and a new kind of event"


def _add_fields(message: Message) -> None:
    """To the message and to each of ours within it."""
    for field, value in message.ListFields():
        if field.message_type and field.message_type.file.package == "battletable.v1":
            for part in value if field.is_repeated else (value,):
                _add_fields(part)
    message.MergeFromString(_UNKNOWN_FIELD)
