"""The one-time codes with which a seat changes hands. They are kept in memory only."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from battletable_server.errors import Reason, Refused
from battletable_server.limits import Allowance, Limits
from battletable_server.players import tokens
from battletable_server.players.peers import Peer

#: How long a code works, in seconds. It is remembered as long again, to say why it does not.
LIFETIME = 600


@dataclass
class Offer:
    table_id: str
    #: Who had the seat.
    occupant: Hashable
    by_occupant: bool
    made_at: float
    used: bool = False


def plain_code(typed: str) -> str:
    return re.sub(r"[\s\-\u2010-\u2015]", "", tokens.plain_id(typed))


class SeatCodes:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._offers: dict[str, Offer] = {}
        self._guesses: WeakKeyDictionary[Peer, Allowance] = WeakKeyDictionary()

    def issue(self, offer: Offer) -> str:
        self._offers = {
            code: other
            for code, other in self._offers.items()
            if offer.made_at < other.made_at + 2 * LIFETIME
            and (other.table_id, other.occupant) != (offer.table_id, offer.occupant)
        }
        while (code := tokens.new_table_id(6)) in self._offers:
            pass
        self._offers[code] = offer
        return f"{code[:3]}-{code[3:]}"

    def table_of(self, typed: str, peer: Peer, now: float) -> str:
        guesses = self._guesses.setdefault(
            peer, Allowance(self._limits.wrong_codes_per_minute, now)
        )
        # The right code is refused too, or guessing could go on at full speed.
        if guesses.left(now) < 1:
            raise self._limits.reached(
                "wrong_codes_per_minute",
                "This machine has sent too many wrong codes",
                "Wait a minute.",
            )
        if plain_code(typed) not in self._offers:
            guesses.spend(now)
        return self.find(typed, now).table_id

    def find(self, typed: str, now: float) -> Offer:
        offer = self._offers.get(plain_code(typed))
        if offer is None:
            raise bad_code("is wrong, or has lapsed")
        if offer.used:
            raise bad_code("has been used")
        if now >= offer.made_at + LIFETIME:
            raise bad_code(f"has expired, after {LIFETIME // 60} minutes")
        return offer


def bad_code(cause: str) -> Refused:
    return Refused(Reason.BAD_TOKEN, f"The seat code {cause}. Ask for a new one.")
