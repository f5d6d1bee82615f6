"""A game in play, with each viewer's revisions and each seat's prompts.

All of it follows from the steps taken, so replaying the journal brings back the same ids.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from battletable.v1.update_pb2 import Update
from battletable_games.chance import Chance
from battletable_games.chance_sources import SeededChance, SystemChance
from battletable_games.errors import GameError
from battletable_games.messages import OpenPrompt, write_events
from battletable_games.records.record import Mover
from battletable_games.state import SPECTATOR, only
from battletable_games.steps import Step, Transition, replay_step
from battletable_server.errors import DamagedGame
from battletable_server.table.credit import Actor, mover_of
from battletable_server.table.options import TableOptions
from battletable_server.table.roster import Roster


class PendingStep(NamedTuple):
    """A step that is ready to be taken. One that ends a pause has no option."""

    transition: Transition
    actor: Actor
    option_id: int = 0


class LiveGame:
    def __init__(self, options: TableOptions, roster: Callable[[], Roster]) -> None:
        self.game = options.game
        self._roster = roster
        self.resigned_seat: int | None = None
        self.state = self.game.new_state(options.setup)
        self.steps = 0
        seats = range(self.state.seats)
        self.prompts: dict[int, OpenPrompt] = {}
        self._rules = options.setup.rules
        self._seed = options.seed
        self._draws: Counter[str] = Counter()
        # Of each seat's latest move, which if it is a claim is shown only later.
        self._movers: dict[int, Mover] = {}
        # Each event is written once, as an Update that has nothing else. Protobuf merges messages
        # that are joined, so any viewer's run of events is a plain join of these.
        self._events: list[bytes] = []
        self._audiences = array("L")
        # For each viewer and revision: how many events there were by then.
        self._marks = {viewer: array("L", [0]) for viewer in (SPECTATOR, *seats)}
        # For each seat and prompt: its `_answer_code`, or 0.
        self._answers = [array("L") for _ in seats]

    @property
    def winners(self) -> list[int] | None:
        """None until the game is over."""
        if self.resigned_seat is not None:
            return [1 - self.resigned_seat]
        return self.state.winners() if self.state.is_over() else None

    def resign(self, seat: int) -> list[int]:
        """Returns the viewers, who all have a new revision."""
        self.resigned_seat = seat
        self.prompts.clear()
        for marks in self._marks.values():
            marks.append(len(self._events))
        return list(self._marks)

    def replay(self, steps: Iterable[tuple[Step, Actor]]) -> None:
        for step, actor in steps:
            try:
                transition = replay_step(self.game, self.state, step)
            except GameError as error:
                # The error's own words may name a card of a game that is not over.
                raise DamagedGame(f"the rules refuse its step {self.steps + 1}") from error
            option_id = 0
            if step.seat is not None:
                option_id = self.prompts[step.seat].moves.index(self.game.parse_move(step.move)) + 1
            self.take(PendingStep(transition, actor, option_id))

    def chance(self) -> Chance:
        """A new source each time, so that a step that is not stored uses up nothing."""
        if self._seed is None:
            return SystemChance()
        return SeededChance(self._seed, self._draws)

    def revision(self, viewer: int) -> int:
        return len(self._marks[viewer]) - 1

    def events_after(self, viewer: int, revision: int) -> bytes:
        marks, bit, audiences = self._marks[viewer], only(viewer), self._audiences
        first = marks[min(revision, len(marks) - 1)]
        found = []
        for index in range(first, len(audiences)):
            if audiences[index] & bit:
                found.append(self._events[index])
        return b"".join(found)

    def last_prompt_id(self, seat: int) -> int:
        return len(self._answers[seat])

    def was_answered(self, seat: int, prompt_id: int, option_id: int, actor: Actor) -> bool:
        return self._answers[seat][prompt_id - 1] == _answer_code(option_id, actor)

    def take(self, pending: PendingStep) -> tuple[list[int], list[int]]:
        """Returns the viewers who have a new revision, and the seats that have a new prompt."""
        step, self.state = pending.transition.step, pending.transition.state
        self.steps += 1
        for draw in step.draws:
            self._draws[draw.purpose] += 1
        told, roster = 0, self._roster()
        names = roster.names_at(self.steps)
        notices = pending.transition.notices
        if step.seat is not None:
            self._movers[step.seat] = mover_of(roster.at(step.seat, self.steps), pending.actor)
        moved = self.game.claimant(notices) if step.seat is None else step.seat
        mover = None if moved is None else self._movers[moved]
        for notice in notices:
            written = Update()
            write_events(self.game, [notice.event], self._rules, names, written, moved, mover)
            self._events.append(written.SerializeToString())
            self._audiences.append(notice.audience)
            told |= notice.audience

        if step.seat is not None:
            self._answers[step.seat][-1] = _answer_code(pending.option_id, pending.actor)
        owing = self.state.owing()
        for seat in list(self.prompts):
            if step.seat in (None, seat) or seat not in owing:
                del self.prompts[seat]
                told |= only(seat)
        asked = [seat for seat in owing if seat not in self.prompts]
        for seat in asked:
            self._answers[seat].append(0)
            self.prompts[seat] = OpenPrompt(
                len(self._answers[seat]), self.state.is_interrupt(seat), self.state.moves(seat)
            )
            told |= only(seat)

        over = self.state.is_over()
        viewers = [viewer for viewer in self._marks if over or told & only(viewer)]
        for viewer in viewers:
            self._marks[viewer].append(len(self._events))
        return viewers, asked


def _answer_code(option_id: int, actor: Actor) -> int:
    return option_id * len(Actor) + actor
