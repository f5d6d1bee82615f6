"""What a program has done at its seat, and whether the table is waiting for it."""

from dataclasses import dataclass, field

from battletable.v1.refusal_pb2 import Refusal
from battletable.v1.table_service_pb2 import JoinResponse
from battletable.v1.update_pb2 import GameResult, Prompt
from battletable_bot.bot_process import describe_exit


@dataclass
class Conduct:
    token: str = ""
    #: Its open Join streams.
    streams: int = 0
    #: The prompt that it owes an answer to.
    prompt: Prompt | None = None
    answers: int = 0
    result: GameResult | None = None
    #: It asked for a table other than the one that it was given.
    wrong_table: bool = False
    #: The first refusal that a correct client never gets.
    mistake: Refusal | None = None
    #: It asked to resign, which the relay does not pass on.
    resigned: bool = False
    #: Its last answer came too late.
    late: bool = False
    #: None while it runs, and if it had to be stopped.
    exit_status: int | None = None
    output: list[str] = field(default_factory=list)
    #: Seconds for which the table has now been waiting for it.
    waited: float = 0
    #: The table is out of reach, so the wait is not the program's fault.
    clock_stopped: bool = False
    _answered: int = 0

    def note_message(self, message: JoinResponse) -> None:
        if message.HasField("seated") and not self.token:
            self.token, self.waited = message.seated.token, 0
        elif message.HasField("update"):
            update = message.update
            prompt = update.prompt if update.prompt.id > self._answered else None
            if (prompt and prompt.id) != (self.prompt and self.prompt.id):
                self.waited = 0
            self.prompt = prompt
            if update.HasField("result"):
                self.result = update.result

    def note_accepted(self, prompt_id: int) -> None:
        if prompt_id > self._answered:
            self._answered = prompt_id
            self.answers += 1
        if self.prompt and self.prompt.id == prompt_id:
            self.prompt, self.waited = None, 0

    def count_time(self, seconds: float) -> None:
        awaited = not self.streams or self.prompt is not None or self.result is not None
        self.waited = self.waited + seconds if awaited and not self.clock_stopped else 0

    def failure(self, patience: float) -> str | None:
        """Once it has ended: what it did wrong, worded to follow "it"."""
        if self.resigned and self.result is None:
            return "resigned"
        if self.exit_status is not None:
            ended = describe_exit(self.exit_status)
            if self.result is not None:
                return f"{ended} after the result" if self.exit_status else None
            return f"{ended} before {'the result' if self.token else 'joining'}"
        if not self.token:
            missed = "join"
        elif self.result is not None:
            missed = "exit after the result"
        elif not self.streams:
            missed = "join again"
        else:
            missed = f"answer {'an interrupt' if self.owes_interrupt() else 'a prompt'}"
        return f"did not {missed} within {patience:g} s"

    def owes_interrupt(self) -> bool:
        return self.prompt is not None and self.prompt.interrupt
