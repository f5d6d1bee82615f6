"""Writes each viewer's updates, from that viewer's view and events alone."""

from math import inf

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

    def send_new(self, viewers: list[int], now: float) -> None:
        for viewer in viewers:
            if viewer == SPECTATOR:
                self._send_to_spectators(now)
                continue
            live_seat = self._seating.seats[viewer]
            for listener in (live_seat.client, live_seat.bot.listener):
                if listener and listener.caught_up:
                    listener.outbox.put(self.write(viewer, listener, now))

    def write(self, viewer: int, listener: Listener, now: float) -> bytes:
        """The viewer's newest update, as a message of the listener's stream."""
        live, state = self._live, self._live.state
        response = listener.outbox.response_type()
        update = response.update
        update.revision = revision = live.revision(viewer)
        if listener.had_update:
            update.MergeFromString(live.events_after(viewer, revision - 1))
        else:
            update.MergeFromString(live.events_after(viewer, listener.after_revision))
            update.table.CopyFrom(self.table)
            listener.had_update = True
        prompt, winners = live.prompts.get(viewer), state.winners() if state.is_over() else None
        write_position(live.game, state.view(viewer), live.names, update, prompt, winners)
        if prompt:
            self._write_times(viewer, listener, update.prompt, now)
        message: bytes = response.SerializeToString()
        return message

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
