"""Moves the game on: answers, time-outs and pauses. A step is stored before it is shown."""

import logging
from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

from battletable_games.state import SPECTATOR, Pause, State, only
from battletable_games.steps import end_pause, make_move
from battletable_server.errors import Reason, Refused
from battletable_server.table.clocks import Clocks
from battletable_server.table.credit import Actor, Result, credits_of, tally_after
from battletable_server.table.live_game import LiveGame, PendingStep
from battletable_server.table.seat_state import LATE, RECLAIMING, UNSERVED
from battletable_server.table.seating import Seating
from battletable_server.table.services import TableInfo, TableServices
from battletable_server.table.updates import UpdateWriter

log = logging.getLogger(__name__)


class GivenAnswer(NamedTuple):
    token: str
    prompt_id: int
    option_id: int
    #: It came on Interrupt, or on Act. None: on Answer, which takes any prompt.
    interrupt: bool | None


class GameDriver:
    def __init__(
        self,
        info: TableInfo,
        services: TableServices,
        seating: Seating,
        live: LiveGame,
        seats_changed: Callable[[], None],
        now: float,
    ) -> None:
        self.live = live
        #: Set once the journal has it, which can be a beat before the last move is shown.
        self.result: Result | None = None
        self.clocks = Clocks(info.options, seating, services.config, now)
        self.updates = UpdateWriter(live, seating, self.clocks)
        self._info, self._services, self._seating = info, services, seating
        self._seats_changed = seats_changed
        #: A bot's move that is in the journal, and waits for its beat to be shown.
        self._held: PendingStep | None = None
        self._retry_at = -inf
        for seat in seating.seats:
            seat.start_clock(now)

    @property
    def stored_steps(self) -> int:
        return self.live.steps + bool(self._held)

    def answer(self, seat: int, actor: Actor, answer: GivenAnswer, now: float) -> bool:
        """Returns whether the answer is a new one."""
        live_seat = self._seating.seats[seat]
        if actor is Actor.BOT:
            live_seat.bot.answered()
            actor = Actor.STAND_IN if self._seating.has_stand_in(seat) else actor
        if self._is_repeat(seat, actor, answer):
            return False
        if self._held:
            # Two seats owe a decision at once. Steps are shown in the order that they are stored.
            self.show_held(now)
            self._is_repeat(seat, actor, answer)  # Refuses it if that step closed its prompt.
        claims = self.live.state.pause() is Pause.CLAIMS
        try:
            pending = self._store_move(seat, actor, answer.option_id)
        except Refused:
            live_seat.start_clock(now)  # A full disk is not the seat's fault.
            raise
        if actor is Actor.CLIENT and claims:
            live_seat.take_back_later()
        elif actor is Actor.CLIENT:
            if live_seat.covered or self._seating.life.paused:
                self._take_back(seat, now)
            self._seating.hear(seat, now)
        by_person = actor is Actor.CLIENT and seat in self._seating.roster.people
        self._show_or_hold(seat, pending, by_person or claims, now)
        return True

    def show_held(self, now: float) -> None:
        if self._held:
            self._show(self._held, now)

    def store_resignation(self, seat: int) -> None:
        self._store_result(self.live.state, [1 - seat], seat)

    def ask_again(self, now: float) -> None:
        """The game was paused, goes on, or has lost time through no fault of its players."""
        self.clocks.shown_at = now
        for seat in self.live.prompts:
            self._seating.seats[seat].restart_clock(now)
        self.updates.send_prompts_again(now)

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
                transition = end_pause(self.live.game, self.live.state, self.live.chance())
                self._show(self._store(PendingStep(transition, Actor.TABLE)), now)
            elif self._services.journal.fault:
                # Players have been told that games wait, so nobody is late.
                self._retry_at = now + self._services.config.timing.storage_retry
            else:
                self._time_out(seat, now)
        except Refused:
            self._retry_at = now + self._services.config.timing.storage_retry

    def _next_task(self) -> tuple[float, int | None]:
        """When the next thing is due, and whose time runs out then: None for a beat or pause."""
        if self._held:
            mover = self._held.transition.step.seat
            assert mover is not None
            return self.clocks.beat_ends(mover), None
        if self._seating.life.paused:
            return inf, None
        due, late = self._pause_ends(), None
        claims = self.live.state.pause() is Pause.CLAIMS
        for seat in self.live.prompts:
            if (deadline := self.clocks.deadline(seat, claims)) < due:
                due, late = deadline, seat
        return due, late

    def _pause_ends(self) -> float:
        state = self.live.state
        return self.clocks.pause_ends(state.pause()) if state.can_advance() else inf

    def _is_repeat(self, seat: int, actor: Actor, answer: GivenAnswer) -> bool:
        """Whether this very answer was accepted before. Refuses one that cannot be taken."""
        _, prompt_id, option_id, interrupt = answer
        if not 1 <= prompt_id <= self.live.last_prompt_id(seat):
            raise _unknown(prompt_id)
        prompt, held = self.live.prompts.get(seat), self._held
        if prompt is None or prompt.id != prompt_id:
            if option_id > 0 and self.live.was_answered(seat, prompt_id, option_id, actor):
                return True
            raise _stale(prompt_id)
        if held and held.transition.step.seat == seat:
            if (held.actor, held.option_id) == (actor, option_id):
                return True
            raise _stale(prompt_id)
        if interrupt not in (None, prompt.interrupt):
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
        live_seat, state = self._seating.seats[seat], self.live.state
        # In a claims window a time-out is a silent pass: cover, or a log line, would
        # show that the seat could claim.
        claims = state.pause() is Pause.CLAIMS
        if not claims and self._find_other_mover(seat, now):
            self._seats_changed()
            return
        moves = self.live.prompts[seat].moves
        option_id = moves.index(self.live.game.fallback_move(state.view(seat), moves)) + 1
        pending = self._store_move(seat, Actor.TABLE, option_id)
        if not (claims or live_seat.bot.state in (LATE, UNSERVED)):
            live_seat.bot.time_out()
            log.warning(
                "%s: %s, so the table moves for %s",
                self._info.label,
                "a bot is late" if live_seat.bot.lease else "no bot host is free",
                self._seating.roster.names[seat],
            )
        self._show_or_hold(seat, pending, claims, now)

    def _find_other_mover(self, seat: int, now: float) -> bool:
        """For a late seat. Returns whether the table is spared making its move."""
        seating = self._seating
        live_seat, lease = seating.seats[seat], seating.seats[seat].bot.lease
        if not (live_seat.covered or seat in seating.roster.levels):
            if seat in seating.roster.people and not live_seat.witnessed:
                seating.life.fall_silent()
            else:
                seating.cover(seat, "ran out of time")
            return True
        level = seating.roster.levels.get(seat)
        if level is None or seating.has_named_level(seat):
            level = self._services.config.cover_level
        if (lease and lease.host.own) or not self._services.bots.own_host_can_play(level):
            return False
        if lease:
            log.warning(
                "%s: the bot host %s is late, and loses its seat", self._info.label, lease.host.name
            )
        live_seat.bot.recall(level, now)
        return True

    def _store_move(self, seat: int, actor: Actor, option_id: int) -> PendingStep:
        live = self.live
        chosen = live.prompts[seat].moves[option_id - 1]
        transition = make_move(live.game, live.state, seat, chosen, live.chance())
        return self._store(PendingStep(transition, actor, option_id))

    def _store(self, pending: PendingStep) -> PendingStep:
        step, after = pending.transition.step, pending.transition.state
        store = partial(
            self._services.journal.add_step,
            self._info.number,
            self.live.steps + 1,
            step,
            pending.actor,
        )
        if after.is_over():
            self._store_result(after, after.winners(), None, store)
        else:
            store()
        return pending

    def _store_result(
        self,
        state: State,
        winners: list[int],
        resigned_seat: int | None,
        store_last_step: Callable[[], None] = lambda: None,
    ) -> None:
        journal, options, roster = self._services.journal, self._info.options, self._seating.roster
        with journal.transaction():
            store_last_step()
            steps = journal.steps(self._info.number)
            credited = credits_of(roster, steps, self._services.config.cover_level)
            tally = (
                roster.tally if roster.practice else tally_after(roster.tally, credited, winners)
            )
            by_side = options.game.side_scores(state.view(SPECTATOR))
            scores = tuple(by_side[state.side_of(seat)] for seat in range(state.seats))
            result = Result(tuple(winners), scores, resigned_seat, tally)
            journal.add_result(self._info.number, result)
            if not (roster.practice or options.private or options.seed is not None):
                sides = [
                    [each.player for each in credited[side :: state.sides]]
                    for side in range(state.sides)
                ]
                journal.rate(options.game.id, sides, state.side_of(winners[0]) if winners else None)
        self.result = result

    def _show_or_hold(self, seat: int, pending: PendingStep, at_once: bool, now: float) -> None:
        if not at_once and now < self.clocks.beat_ends(seat) and _is_public(pending):
            self._held = pending
        else:
            self._show(pending, now)

    def _show(self, pending: PendingStep, now: float) -> None:
        self._held = None
        pause_before = self.live.state.pause()
        viewers, asked = self.live.take(pending)
        pause = self.live.state.pause()
        if pause is not pause_before or _is_public(pending):
            self.clocks.shown_at = now
        for seat in asked:
            live_seat = self._seating.seats[seat]
            if live_seat.state is RECLAIMING and pause is not Pause.CLAIMS:
                self._take_back(seat, now)
            live_seat.start_clock(now)
            if self.clocks.skipping and self._seating.is_alone(seat):
                self.clocks.skipping = False
        self.updates.send_new(viewers, now)

    def _take_back(self, seat: int, now: float) -> None:
        self._seating.take_back(seat, now)
        self._seats_changed()


def _is_public(pending: PendingStep) -> bool:
    mover = pending.transition.step.seat
    if mover is None:
        return True
    return any(notice.audience & ~only(mover) for notice in pending.transition.notices)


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
