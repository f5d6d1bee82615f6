"""When things are due in a game: the pace of play, and each seat's deadline.

Any delay that other seats can measure depends on public facts alone. A private step moves no clock
here, and a claims window runs on the same schedule whether or not anybody can claim.
"""

from math import inf

from battletable_games.state import Pause
from battletable_server.config import Config
from battletable_server.table.options import TableOptions
from battletable_server.table.seat_state import EXCUSED, LATE, UNWANTED
from battletable_server.table.seating import Seating


class Clocks:
    def __init__(self, options: TableOptions, seating: Seating, config: Config, now: float) -> None:
        self._fast, self._timers, self._timing = options.fast, options.timers, config.timing
        self._seating = seating
        self._has_own_host = bool(config.bot_key)
        self._cover_level = config.cover_level
        #: The last step that more than its mover could see.
        self.shown_at = now
        #: The table's only person asked not to wait until their next prompt.
        self.skipping = False

    @property
    def paced(self) -> bool:
        return not (self._fast or self.skipping) and bool(self._seating.roster.people)

    def pause_ends(self, pause: Pause) -> float:
        if not self.paced:
            return -inf
        if pause is Pause.CLAIMS:
            # Waiting only for people who can claim would show that they can.
            if self._seating.waits_for_people:
                return inf
            return self._window_opened() + self._timers.claim_minimum
        if pause is Pause.REVEAL:
            return self.shown_at + self._timing.reveal
        if pause is Pause.ROUND:
            return self.shown_at + self._timing.round_end
        return -inf

    def beat_ends(self, seat: int) -> float:
        """When a bot's next public move for this seat may be shown."""
        if not self.paced:
            return -inf
        level = self._seating.roster.levels.get(seat, self._cover_level)
        return self.shown_at + self._timing.beats.get(level, self._timing.beat)

    def deadline(self, seat: int, claims: bool) -> float:
        """When the table stops waiting for whoever plays the seat now."""
        if self._seating.seats[seat].covered or seat in self._seating.roster.levels:
            return self._bot_claim_deadline(seat) if claims else self._bot_deadline(seat)
        return self.client_deadline(seat, claims)

    def client_deadline(self, seat: int, claims: bool) -> float:
        live_seat, timers = self._seating.seats[seat], self._timers
        if live_seat.state is EXCUSED or self._seating.is_alone(seat):
            return inf
        if not claims:
            if not timers.decision:
                return inf
            return max(live_seat.asked_at + timers.decision, live_seat.extended_to or -inf)
        if self.paced and seat not in self._seating.roster.people:
            return self._bots_claim_by()
        closes = self.pause_ends(Pause.CLAIMS)
        if live_seat.client is None:
            return closes
        if not timers.claim:
            return inf
        return max(max(live_seat.asked_at, self._seating.resumed_at) + timers.claim, closes)

    def _bot_claim_deadline(self, seat: int) -> float:
        live_seat = self._seating.seats[seat]
        if self.paced:
            return self.pause_ends(Pause.CLAIMS) if live_seat.covered else self._bots_claim_by()
        if live_seat.covered and live_seat.bot.lease is None:
            return -inf
        return self._bot_deadline(seat)

    def _bots_claim_by(self) -> float:
        return max(self.pause_ends(Pause.CLAIMS), self._window_opened() + self._timing.bot_claim)

    def _window_opened(self) -> float:
        return max(self.shown_at, self._seating.resumed_at)

    def _bot_deadline(self, seat: int) -> float:
        asked_at, bot = self._seating.seats[seat].asked_at, self._seating.seats[seat].bot
        timeout = self._timing.bot_timeout
        if bot.state is UNWANTED:
            return inf
        if bot.lease:
            wait = self._timing.late_bot_timeout if bot.state is LATE else timeout
            due = max(asked_at, bot.changed_at) + wait
        elif self._seating.life.unattended_since is not None:
            # Nobody is kept waiting, so the game can wait for a bot host.
            return inf
        elif self._has_own_host or not self._seating.own_host_only(seat):
            due = bot.changed_at + timeout
        else:
            return -inf
        # A host that keeps coming and going must not stall the game.
        return min(due, max(asked_at, bot.wanted_since) + 2 * timeout)
