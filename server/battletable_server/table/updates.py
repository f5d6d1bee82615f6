"""Writes each viewer's updates, from that viewer's view and events alone."""

from collections.abc import Iterable
from math import inf
from sys import maxsize

from google.protobuf.duration_pb2 import Duration

from battletable.v1 import table_pb2, update_pb2
from battletable_games.messages import write_position
from battletable_games.state import SPECTATOR, Pause
from battletable_server.table.clocks import Clocks
from battletable_server.table.live_game import LiveGame
from battletable_server.table.seat_state import Listener
from battletable_server.table.seating import Seating


class UpdateWriter:
    def __init__(self, live: LiveGame, seating: Seating, clocks: Clocks) -> None:
        self._live, self._seating, self._clocks = live, seating, clocks
        #: The table as its streams last heard of it, which goes into each one's first update.
        self.table = table_pb2.Table()

    def send_new(self, viewers: Iterable[int], now: float) -> None:
        for viewer in viewers:
            if viewer == SPECTATOR:
                self._send_to_spectators(now)
                continue
            for listener in self._listeners(viewer):
                listener.outbox.put(self.write(viewer, listener, now))

    def send_prompts_again(self, now: float) -> None:
        """Only those who owe a decision get anything, so nobody learns who does."""
        for seat in self._live.prompts:
            for listener in self._listeners(seat):
                listener.outbox.put(self.write(seat, listener, now, again=True))

    def send_first(self, now: float) -> None:
        """For those who waited for a game that starts from a position, and so with no step."""
        for viewer in (SPECTATOR, *range(len(self._seating.seats))):
            for listener in self._listeners(viewer):
                if not listener.had_update and self._live.revision(viewer):
                    listener.outbox.put(self.write(viewer, listener, now))

    def send_rewound(self, now: float) -> None:
        for viewer in (SPECTATOR, *range(len(self._seating.seats))):
            for listener in self._listeners(viewer):
                listener.had_update, listener.after_revision = False, maxsize
                listener.outbox.put(self.write(viewer, listener, now))

    def write(self, viewer: int, listener: Listener, now: float, again: bool = False) -> bytes:
        """The viewer's newest update, as a message of the listener's stream."""
        live = self._live
        response = listener.outbox.response_type()
        update = response.update
        update.revision = revision = live.revision(viewer)
        if not listener.had_update:
            # A client that is ahead of the game has seen moves that were taken back.
            update.rewound = self._seating.roster.practice and listener.after_revision > revision
            known = 0 if update.rewound else listener.after_revision
            update.MergeFromString(live.events_after(viewer, known))
            update.table.CopyFrom(self.table)
            listener.had_update = True
        elif not again:
            update.MergeFromString(live.events_after(viewer, revision - 1))
        prompt, paused = live.prompts.get(viewer), self._seating.life.paused
        if prompt and paused and not self._may_end_pause(viewer, listener):
            prompt = None
        view, names = live.state.view(viewer), self._seating.roster.names
        write_position(live.game, view, names, update, prompt, live.winners)
        if live.resigned_seat is not None:
            update.result.resigned_seat = live.resigned_seat
        if prompt and not paused:
            self._write_times(viewer, listener, update.prompt, now)
        message: bytes = response.SerializeToString()
        return message

    def _listeners(self, viewer: int) -> list[Listener]:
        if viewer == SPECTATOR:
            return [listener for listener in self._seating.spectators if listener.caught_up]
        seat = self._seating.seats[viewer]
        return [each for each in (seat.client, seat.bot.listener) if each and each.caught_up]

    def _may_end_pause(self, seat: int, listener: Listener) -> bool:
        """A person's move ends a pause that nobody called."""
        roster = self._seating.roster
        is_person = seat in roster.people and listener is self._seating.seats[seat].client
        return is_person and not roster.paused_by

    def _send_to_spectators(self, now: float) -> None:
        shared = None
        for listener in self._seating.spectators:
            if listener.had_update:
                shared = shared or self.write(SPECTATOR, listener, now)
                listener.outbox.put(shared)
            elif listener.caught_up:
                listener.outbox.put(self.write(SPECTATOR, listener, now))

    def _write_times(
        self, seat: int, listener: Listener, message: update_pb2.Prompt, now: float
    ) -> None:
        clocks, claims = self._clocks, self._live.state.pause() is Pause.CLAIMS
        to_client = listener is self._seating.seats[seat].client
        deadline = (clocks.client_deadline if to_client else clocks.deadline)(seat, claims)
        _write_until(deadline, message.time_left, now)
        if not clocks.paced:
            return
        if claims:
            _write_until(clocks.pause_ends(Pause.CLAIMS), message.free_time, now)
        elif not (to_client and seat in self._seating.roster.people):
            _write_until(clocks.beat_ends(seat), message.free_time, now)


def _write_until(moment: float, duration: Duration, now: float) -> None:
    if moment < inf:
        milliseconds = round(max(moment - now, 0) * 1000)
        duration.seconds, duration.nanos = milliseconds // 1000, milliseconds % 1000 * 1_000_000
