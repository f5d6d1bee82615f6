"""Moves the game on: answers, time-outs and pauses. A step is stored before it is shown."""

import logging
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from battletable_games.state import Pause, only
from battletable_games.steps import end_pause, make_move
from battletable_server.errors import Reason, Refused
from battletable_server.table.clocks import Clocks
from battletable_server.table.match import Actor, Match, Move
from battletable_server.table.seating import Seating
from battletable_server.table.updates import Updates
from battletable_server.table.venue import Charter, Venue

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    token: str
    prompt_id: int
    option_id: int
    #: It came on Interrupt.
    interrupt: bool


class Play:
    def __init__(
        self,
        charter: Charter,
        venue: Venue,
        seating: Seating,
        match: Match,
        seats_changed: Callable[[], None],
        now: float,
    ) -> None:
        self.match = match
        self.clocks = Clocks(charter.settings, seating, venue.config, now)
        self.updates = Updates(match, seating, self.clocks)
        self._charter, self._venue, self._seating = charter, venue, seating
        self._seats_changed = seats_changed
        #: A bot's move that is in the journal, and waits for its beat to be shown.
        self._held: Move | None = None
        self._retry_at = -inf
        for presence in seating.seats:
            presence.asked_at = now

    def answer(self, seat: int, actor: Actor, answer: Answer, now: float) -> bool:
        """Returns whether the answer is a new one."""
        presence = self._seating.seats[seat]
        if actor is Actor.BOT:
            presence.bot_late = False
        if self._is_repeat(seat, actor, answer):
            return False
        if self._held:
            # Two seats owe a decision at once. Steps are shown in the order that they are stored.
            self._show(self._held, now)
            self._is_repeat(seat, actor, answer)  # Refuses it if that step closed its prompt.
        claims = self.match.state.pause() is Pause.CLAIMS
        try:
            move = self._store_move(seat, actor, answer.option_id)
        except Refused:
            presence.asked_at = now  # A full disk is not the seat's fault.
            raise
        if actor is Actor.CLIENT and presence.covered and claims:
            presence.returning = True
        elif actor is Actor.CLIENT and presence.covered:
            self._take_back(seat, now)
        by_person = actor is Actor.CLIENT and seat in self._seating.roster.people
        self._show_or_hold(seat, move, by_person or claims, now)
        return True

    def due(self) -> float:
        """When `tick` next has something to do."""
        return max(self._next_task()[0], self._retry_at)

    def tick(self, now: float) -> None:
        """Do the one thing that is most overdue."""
        due, seat = self._next_task()
        if now < max(due, self._retry_at):
            return
        try:
            if self._held:
                self._show(self._held, now)
            elif seat is None or self._pause_ends() <= now:
                transition = end_pause(self.match.game, self.match.state, self.match.chance())
                self._show(self._store(Move(transition, Actor.TABLE)), now)
            else:
                self._time_out(seat, now)
        except Refused:
            self._retry_at = now + self._venue.config.timing.storage_retry

    def _next_task(self) -> tuple[float, int | None]:
        """A moment, and the seat whose time ends then, if it is not a wait that ends."""
        if self._held:
            mover = self._held.transition.step.seat
            assert mover is not None
            return self.clocks.beat_ends(mover), None
        due, late = self._pause_ends(), None
        claims = self.match.state.pause() is Pause.CLAIMS
        for seat in self.match.prompts:
            if (deadline := self.clocks.deadline(seat, claims)) < due:
                due, late = deadline, seat
        return due, late

    def _pause_ends(self) -> float:
        state = self.match.state
        return self.clocks.pause_ends(state.pause()) if state.can_advance() else inf

    def _is_repeat(self, seat: int, actor: Actor, answer: Answer) -> bool:
        """Whether this very answer was accepted before. Refuses one that cannot be taken."""
        _, prompt_id, option_id, interrupt = answer
        if not 1 <= prompt_id <= self.match.last_prompt_id(seat):
            raise _unknown(prompt_id)
        prompt, held = self.match.prompts.get(seat), self._held
        if prompt is None or prompt.id != prompt_id:
            if option_id > 0 and self.match.was_answered(seat, prompt_id, option_id, actor):
                return True
            raise _stale(prompt_id)
        if held and held.transition.step.seat == seat:
            if (held.actor, held.option_id) == (actor, option_id):
                return True
            raise _stale(prompt_id)
        if prompt.interrupt != interrupt:
            right = "Interrupt" if prompt.interrupt else "Act"
            raise Refused(
                Reason.WRONG_STREAM,
                f"Prompt {prompt_id} has `interrupt` {str(prompt.interrupt).lower()}, "
                f"so answer it on {right}.",
            )
        if not 1 <= option_id <= len(prompt.moves):
            raise Refused(
                Reason.UNKNOWN_OPTION,
                f"Prompt {prompt_id} has no option {option_id}. Send the `id` of one of its "
                f"options, from 1 to {len(prompt.moves)}.",
            )
        return False

    def _time_out(self, seat: int, now: float) -> None:
        presence, state = self._seating.seats[seat], self.match.state
        # In a claims window a time-out is a silent pass: cover, or a log line, would tell.
        claims = state.pause() is Pause.CLAIMS
        if not (claims or presence.covered or seat in self._seating.roster.levels):
            self._seating.cover(seat, "ran out of time")
            self._seats_changed()
            return
        moves = self.match.prompts[seat].moves
        option_id = moves.index(self.match.game.fallback_move(state.view(seat), moves)) + 1
        move = self._store_move(seat, Actor.TABLE, option_id)
        if not (claims or presence.bot_late):
            presence.bot_late = True
            log.warning(
                "%s: %s, so the table moves for %s",
                self._charter.label,
                "a bot is late" if presence.lease else "no bot host is free",
                self.match.names[seat],
            )
        self._show_or_hold(seat, move, claims, now)

    def _store_move(self, seat: int, actor: Actor, option_id: int) -> Move:
        match = self.match
        chosen = match.prompts[seat].moves[option_id - 1]
        transition = make_move(match.game, match.state, seat, chosen, match.chance())
        return self._store(Move(transition, actor, option_id))

    def _store(self, move: Move) -> Move:
        step, after = move.transition.step, move.transition.state
        winners = after.winners() if after.is_over() else None
        self._venue.journal.add_step(
            self._charter.number, self.match.steps + 1, step, move.actor, winners
        )
        return move

    def _show_or_hold(self, seat: int, move: Move, at_once: bool, now: float) -> None:
        if not at_once and now < self.clocks.beat_ends(seat) and _is_public(move):
            self._held = move
        else:
            self._show(move, now)

    def _show(self, move: Move, now: float) -> None:
        self._held = None
        pause_before = self.match.state.pause()
        viewers, asked = self.match.take(move)
        pause = self.match.state.pause()
        if pause is not pause_before or _is_public(move):
            self.clocks.shown_at = now
        for seat in asked:
            presence = self._seating.seats[seat]
            if presence.returning and pause is not Pause.CLAIMS:
                self._take_back(seat, now)
            presence.asked_at, presence.extended_to = now, None
            if self.clocks.skipping and self._seating.is_alone(seat):
                self.clocks.skipping = False
        self.updates.send_new(viewers, now)

    def _take_back(self, seat: int, now: float) -> None:
        self._seating.take_back(seat, now)
        self._seats_changed()


def _is_public(move: Move) -> bool:
    mover = move.transition.step.seat
    if mover is None:
        return True
    return any(notice.audience & ~only(mover) for notice in move.transition.notices)


def _unknown(prompt_id: int) -> Refused:
    return Refused(
        Reason.UNKNOWN_PROMPT,
        f"This seat was never sent a prompt {prompt_id}. Send the `id` of the update's `prompt`.",
    )


def _stale(prompt_id: int) -> Refused:
    return Refused(
        Reason.STALE_PROMPT,
        f"Prompt {prompt_id} has closed, or already has another answer. "
        "Go on with the newest update.",
    )
