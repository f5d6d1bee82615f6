"""What each peer, which is one IP address, has used of its limits."""

import asyncio

from battletable_server.limits import Allowance, Limits

_FORGET_AFTER = 60.0


class Peer:
    def __init__(self, address: str, limits: Limits, now: float, exempt: bool = False) -> None:
        self.address = address
        #: The server's own bot host, to which no limit on peers applies.
        self.exempt = exempt
        self.streams = 0
        self.seen_at = now
        self._calls = Allowance(limits.calls_per_minute, now)
        self.wrong_passwords = Allowance(limits.wrong_passwords_per_minute, now)
        self._records = Allowance(limits.records_per_minute, now)
        self._searches = Allowance(limits.searches_per_minute, now)
        self.coach_calls = 0
        #: By kind of call: held while the coach works for this peer.
        self.coach_turns: dict[str, asyncio.Lock] = {}
        self._limits = limits

    def spend_call(self, now: float) -> bool:
        """Whether the peer had one left."""
        self.seen_at = now
        return self.exempt or self._calls.spend(now)

    def count_call(self, now: float) -> None:
        if not self.spend_call(now):
            raise self._limits.reached(
                "calls_per_minute", "This machine has made too many calls", "Slow down."
            )

    def count_record(self, now: float) -> None:
        if not (self.exempt or self._records.spend(now)):
            raise self._limits.reached(
                "records_per_minute", "This machine has asked for too many old games", "Slow down."
            )

    def count_search(self, now: float) -> None:
        if not self._searches.spend(now):
            raise self._limits.reached(
                "searches_per_minute",
                "This machine has asked for too many hints and reviews",
                "Wait a little.",
            )

    def check_coach_calls(self) -> None:
        if self.coach_calls > self._limits.coach_calls_per_peer:
            raise self._limits.reached(
                "coach_calls_per_peer",
                "This machine has too many calls to the coach open",
                "Wait for their answers.",
            )


class Peers:
    def __init__(self, limits: Limits, now: float) -> None:
        self.own_bot_host = Peer("", limits, now, exempt=True)
        #: The connections on which the own bot host's key was shown.
        self.trusted: list[str] = []
        self._limits = limits
        self._peers: dict[str, Peer] = {}
        self._swept_at = now

    def at(self, address: str, connection: str, now: float) -> Peer:
        if connection in self.trusted:
            return self.own_bot_host
        if address not in self._peers:
            self._sweep(now)
            self._peers[address] = Peer(address, self._limits, now)
        return self._peers[address]

    def _sweep(self, now: float) -> None:
        """After a quiet minute a peer's allowances are whole again, so it can be forgotten."""
        if now >= self._swept_at + _FORGET_AFTER:
            self._swept_at = now
            self._peers = {
                address: peer
                for address, peer in self._peers.items()
                if peer.streams or now < peer.seen_at + _FORGET_AFTER
            }
