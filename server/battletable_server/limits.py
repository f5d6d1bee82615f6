"""The server's limits, each set well above real use. A peer is one IP address."""

from dataclasses import asdict, dataclass, replace

from battletable_games.plain_text import text_fault
from battletable_server.errors import Reason, Refused, StartError, quoted

_HIGHEST = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Limits:
    message_bytes: int = 65_536
    name_length: int = 32
    title_length: int = 80
    chat_length: int = 500
    chat_lines_per_minute: int = 30
    #: For each peer. An answer that makes a move does not count.
    calls_per_minute: int = 6_000
    #: For each peer.
    wrong_passwords_per_minute: int = 10
    #: For each peer.
    wrong_codes_per_minute: int = 10
    #: For each peer: games read back from the disk.
    records_per_minute: int = 120
    #: For each peer: hints and reviews.
    searches_per_minute: int = 30
    #: Those that the coach is answering, and those that wait their turn.
    coach_calls_per_peer: int = 32
    connections: int = 4_000
    #: How long a connection may have no call open. Its client connects again when it needs to.
    idle_seconds: int = 60
    streams: int = 10_000
    streams_per_peer: int = 256
    #: What may queue up for a client that does not read its stream.
    backlog_bytes: int = 262_144
    tables: int = 1_000
    tables_per_peer: int = 64
    bot_seats: int = 512
    bot_seats_per_peer: int = 64
    bot_hosts: int = 32
    named_levels_per_host: int = 8
    spectators_per_table: int = 64
    seat_requests_per_table: int = 8
    #: How long a paused game of several people is kept, once nobody is connected.
    paused_weeks: int = 8
    steps_per_game: int = 50_000

    def as_dict(self) -> dict[str, int]:
        return asdict(self)

    def changed(self, setting: str) -> "Limits":
        """These limits, with one of them set from text such as `tables_per_peer=500`."""
        written, _, number = (part.strip() for part in setting.partition("="))
        name = written.lower().replace("-", "_")
        if name not in self.as_dict():
            names = ", ".join(self.as_dict())
            raise StartError(f"There is no limit {quoted(written)}. The limits are {names}.")
        try:
            value = int(number)
        except ValueError:
            value = 0
        if not 1 <= value <= _HIGHEST:
            raise StartError(
                f"The limit {name} needs a whole number from 1 to {_HIGHEST:,}, "
                f"as in {name}={getattr(self, name)}."
            )
        return replace(self, **{name: value})

    def reached(self, name: str, cause: str, advice: str) -> Refused:
        return Refused(Reason.LIMIT, f"{cause} (limit {name}={getattr(self, name)}). {advice}")

    def plain_text(self, text: str, what: str, limit: str) -> str:
        """The text without outer spaces, if it is plain, on one line and short enough."""
        longest = getattr(self, limit)
        if fault := text_fault(text, longest):
            advice = f" ({limit}). Shorten it." if len(text) > longest else ". Take it out."
            raise Refused(Reason.BAD_ARGUMENT, f"The {what} {fault}{advice}")
        return text.strip()


class Allowance:
    """So many uses a minute. They may all be spent at once, and come back at a steady rate."""

    def __init__(self, per_minute: int, now: float) -> None:
        self._per_minute = per_minute
        self._left = float(per_minute)
        self._counted_at = now

    def left(self, now: float) -> float:
        earned = (now - self._counted_at) * self._per_minute / 60
        self._left, self._counted_at = min(self._left + earned, self._per_minute), now
        return self._left

    def spend(self, now: float) -> bool:
        if self.left(now) < 1:
            return False
        self._left -= 1
        return True
