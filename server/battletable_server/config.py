"""All that a server is told before it starts."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from google.protobuf.message import Message

from battletable.defaults import DEFAULT_PORT
from battletable_games.game import AnyGame
from battletable_server.limits import Limits


@dataclass(frozen=True, kw_only=True)
class Timing:
    """The server's own waits, in seconds. A table's host chooses others: see `Timers`."""

    #: How long a bot's move is held at the normal pace, so that people can follow the play.
    beat: float = 0.7
    #: Other beats, by bot level. A bot thinks within its beat, so a stronger one needs longer.
    beats: Mapping[str, float] = field(default_factory=lambda: {"hard": 1.5})
    reveal: float = 1.5
    round_end: float = 5.0
    #: The time that a bot has to claim at the normal pace, even if the table's minimum is shorter.
    bot_claim: float = 1.5
    #: How long the table waits for a bot's move, or for a bot host, before it moves itself.
    bot_timeout: float = 30.0
    #: The same, for a bot that has not been heard from since it was last late.
    late_bot_timeout: float = 5.0
    #: After everybody was away, how long the others have once the first is back.
    reconnect_grace: float = 20.0
    #: The least time for which a device that sleeps may be away before its seat is covered.
    sleep_grace: float = 45.0
    #: The least time left to somebody who takes their seat back; given once for a prompt.
    reclaim_grace: float = 15.0
    #: How long the people at a waiting table hold a seat for somebody who is away.
    seat_hold: float = 120.0
    #: How long a finished table waits for its host before the role passes on.
    host_hold: float = 30.0
    #: How long a game with all its people away keeps its bots.
    bot_hold: float = 60.0
    #: How long a waiting table lasts with nobody connected.
    unattended_waiting: float = 600.0
    #: How long a game lasts with nobody connected. A game of people is then kept on disk.
    unattended_playing: float = 3600.0
    #: How long a table stays in memory once nobody has any use for it.
    linger: float = 10.0
    #: The server takes a gap this long in its own running as a stall, and charges it to nobody.
    stall: float = 3.0
    storage_retry: float = 1.0
    heartbeat: float = 5.0
    #: How long a client of the web port has to send a whole request.
    web_request: float = 5.0
    #: How long a WebSocket that gives signs of life may go without one.
    sign_of_life: float = 30.0


class Coach(Protocol):
    """Works out CoachService's answers, outside the event loop. A bad request raises `GameError`.

    An `update` is one viewer's, with the table and every event. A `record` is a finished game's.
    """

    async def answer(
        self, request: Message, *, update: bytes = b"", fresh: int = 0, record: str = ""
    ) -> Message:
        """For a call that needs no search. The last `fresh` events have only just happened."""

    async def hint(self, update: bytes) -> Message: ...

    async def review(
        self, record: str, seat: int, send: Callable[[Message], Awaitable[None]]
    ) -> None: ...

    async def close(self) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Config:
    games: Mapping[str, AnyGame]
    data_dir: Path
    bot_levels: Sequence[str]
    #: The level that covers a seat, takes over one that was left, and fills a rematch.
    cover_level: str = "normal"
    #: The secret of the server's own bot host. Empty: there is none.
    bot_key: str = field(default="", repr=False)
    #: Makes the coach. None: there is no CoachService.
    coach: Callable[[], Coach] | None = None
    #: Empty: every IPv4 and IPv6 address.
    host: str = ""
    #: 0: any free port.
    port: int = DEFAULT_PORT
    #: For the page and the HTTP API. None: neither. 0: any free port.
    web_port: int | None = None
    #: Take any free port if `web_port` cannot be had.
    web_port_may_move: bool = False
    #: Pages from elsewhere that may call the server. It also answers to their host names.
    web_origins: Sequence[str] = ()
    #: The IP address at which others can reach the server now, if there is one.
    lan_host: Callable[[], str] = lambda: ""
    #: Empty: the machine's name.
    name: str = ""
    password: str = field(default="", repr=False)
    tls_certificate: Path | None = None
    tls_key: Path | None = None
    limits: Limits = field(default_factory=Limits)
    #: By game id. A game that is not here has its own defaults.
    default_rules: Mapping[str, Any] = field(default_factory=dict)
    timing: Timing = field(default_factory=Timing)

    def rules_of(self, game: AnyGame) -> Any:
        return self.default_rules.get(game.id, game.default_rules)
