"""The connected bot hosts, and which seats each one plays."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from battletable.v1.bot_service_pb2 import SeatOffer
from battletable.v1.table_pb2 import NamedLevel
from battletable_server.players import tokens
from battletable_server.players.outbox import Outbox

Wake = Callable[[], None]


@dataclass(eq=False)
class BotHost:
    name: str
    #: With the names of its `named_levels`.
    levels: frozenset[str]
    capacity: int
    own: bool
    outbox: Outbox
    named_levels: tuple[NamedLevel, ...] = ()
    leases: set["Lease"] = field(default_factory=set)
    gone: bool = False

    def can_play(self, level: str) -> bool:
        return level in self.levels and len(self.leases) < self.capacity


@dataclass(eq=False)
class Lease:
    """One host's right to play one seat."""

    host: BotHost
    level: str
    token_hash: str
    #: Tells the seat's table to look at its bots again.
    wake: Wake


class BotPool:
    def __init__(self) -> None:
        self.hosts: list[BotHost] = []
        # A dict, to wake tables in the order that they asked.
        self._waiting: dict[Wake, None] = {}

    @property
    def named_levels(self) -> dict[str, NamedLevel]:
        return {level.name: level for host in self.hosts for level in host.named_levels}

    def own_host_can_play(self, level: str) -> bool:
        return any(host.own and host.can_play(level) for host in self.hosts)

    def add(self, host: BotHost) -> None:
        self.hosts.append(host)
        self._wake_waiting()

    def remove(self, host: BotHost) -> None:
        if host.gone:
            return
        host.gone = True
        self.hosts.remove(host)
        for lease in host.leases:
            lease.wake()

    def lease(
        self, table_id: str, level: str, own_only: bool, never: Container[BotHost], wake: Wake
    ) -> Lease | None:
        """Offer a seat to the best host. If there is none, `wake` is called when there may be."""
        able = [
            host
            for host in self.hosts
            if host.can_play(level) and (host.own or not own_only) and host not in never
        ]
        if not able:
            self._waiting[wake] = None
            return None
        host = min(able, key=lambda host: (not host.own, len(host.leases) / host.capacity))
        token = tokens.new_token(table_id)
        lease = Lease(host, level, tokens.hash_of(token), wake)
        host.leases.add(lease)
        host.outbox.send(offer=SeatOffer(table_id=table_id, token=token, level=level))
        return lease

    def release(self, lease: Lease) -> None:
        host = lease.host
        was_full = len(host.leases) >= host.capacity
        host.leases.discard(lease)
        if was_full and not host.gone:
            self._wake_waiting()

    def forget(self, wake: Wake) -> None:
        self._waiting.pop(wake, None)

    def _wake_waiting(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for wake in waiting:
            wake()
