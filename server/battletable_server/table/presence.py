"""Who is connected to a table. None of this is stored: after a restart everybody is away."""

from dataclasses import dataclass

from battletable_server.bot_pool import Lease
from battletable_server.limits import Allowance
from battletable_server.outbox import Outbox


@dataclass(eq=False, slots=True)
class Listener:
    """One Join, Watch or Stay stream."""

    outbox: Outbox
    token: str = ""
    after_revision: int = 0
    #: It was sent the present state, and so is now sent each change.
    greeted: bool = False
    had_update: bool = False


@dataclass(eq=False, slots=True)
class Presence:
    """One seat's connections and clocks."""

    away_since: float
    chat: Allowance
    client: Listener | None = None
    #: When the seat got its open prompt.
    asked_at: float = 0.0
    #: Set once for a prompt, when its seat is taken back late.
    extended_to: float | None = None
    #: The seat's clock stands still from this moment, because all the table's people were away.
    excused_since: float | None = None
    covered: bool = False
    #: The occupant answered a claim while covered, which others must not see yet.
    returning: bool = False

    lease: Lease | None = None
    bot: Listener | None = None
    #: None while the seat wants no bot.
    bot_wanted_since: float | None = None
    #: When the seat last began to want a bot, got one, or lost one.
    bot_changed_at: float = 0.0
    bot_late: bool = False
