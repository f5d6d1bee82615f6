"""How options, rosters and chance are written in the journal's columns.

Every later version must read what these write. So the `_Stored` classes spell out each JSON key,
apart from the names that the code uses.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import Any

from google.protobuf import json_format

from battletable.v1 import table_pb2
from battletable_games.game import AnyGame, Setup
from battletable_games.steps import Draw
from battletable_server.errors import DamagedGame
from battletable_server.table.options import TableOptions, Timers
from battletable_server.table.roster import Former, Occupant, Roster, TallyLine

_TIMERS = ("decision", "claim", "claim_minimum", "away")


@dataclass
class _StoredOptions:
    game: str
    seats: int
    team_size: int
    starting_seat: int | None
    rules: dict[str, Any]
    title: str
    fast: bool
    timers: dict[str, float]
    seed: int | None
    manual_start: bool
    hints: bool
    spectators_talk: bool = False


@dataclass
class _StoredOccupant:
    name: str
    lock: str
    level: str
    person: bool
    key_hash: str = ""


@dataclass
class _StoredRoster:
    seats: list[_StoredOccupant | None]
    host_lock: str
    host_seat: int | None
    started: bool
    rematch_id: str
    rematch_locks: tuple[str, ...]
    #: Seat, occupant, last step.
    former: tuple[tuple[int, _StoredOccupant, int], ...] = ()
    paused_by: str = ""
    #: Name, games, wins.
    tally: tuple[tuple[str, int, int], ...] = ()
    gathered: bool = False
    practice: bool = False


def write_options(options: TableOptions) -> str:
    game, setup = options.game, options.setup
    rules = game.write_rules(setup.rules)
    stored = _StoredOptions(
        game=game.id,
        seats=setup.shape.seats,
        team_size=setup.shape.team_size,
        starting_seat=setup.starting_seat,
        rules=json_format.MessageToDict(rules, preserving_proto_field_name=True),
        title=options.title,
        fast=options.fast,
        timers={name: getattr(options.timers, name) for name in _TIMERS},
        seed=options.seed,
        manual_start=options.manual_start,
        hints=options.hints,
        spectators_talk=options.spectators_talk,
    )
    return json.dumps(asdict(stored))


def read_options(text: str, private: bool, games: Mapping[str, AnyGame]) -> TableOptions:
    stored: _StoredOptions = _reader(_StoredOptions)(text)
    game = games.get(stored.game)
    if game is None:
        raise DamagedGame("its game is not one that this server has")
    rules = game.read_rules(json_format.ParseDict(stored.rules, table_pb2.Rules()))
    return TableOptions(
        game=game,
        setup=Setup(game.shape(stored.seats, stored.team_size), rules, stored.starting_seat),
        title=stored.title,
        fast=stored.fast,
        timers=Timers(**{name: stored.timers[name] for name in _TIMERS}),
        seed=stored.seed,
        manual_start=stored.manual_start,
        private=private,
        hints=stored.hints,
        spectators_talk=stored.spectators_talk,
    )


def write_roster(roster: Roster) -> str:
    stored = _StoredRoster(
        seats=[_write_occupant(who) if who else None for who in roster.seats],
        host_lock=roster.host_token_hash,
        host_seat=roster.host_seat,
        started=roster.started,
        rematch_id=roster.rematch_id,
        rematch_locks=roster.rematch_token_hashes,
        former=tuple((seat, _write_occupant(who), step) for seat, who, step in roster.former),
        paused_by=roster.paused_by,
        tally=roster.tally,
        gathered=roster.gathered,
        practice=roster.practice,
    )
    return json.dumps(asdict(stored))


def read_roster(text: str, seats: int) -> Roster:
    stored: _StoredRoster = _reader(_StoredRoster)(text)
    roster = Roster(
        seats=tuple(_read_occupant(who) if who else None for who in stored.seats),
        host_token_hash=stored.host_lock,
        host_seat=stored.host_seat,
        started=stored.started,
        rematch_id=stored.rematch_id,
        rematch_token_hashes=stored.rematch_locks,
        former=tuple(Former(seat, _read_occupant(who), step) for seat, who, step in stored.former),
        paused_by=stored.paused_by,
        tally=tuple(TallyLine(*line) for line in stored.tally),
        gathered=stored.gathered,
        practice=stored.practice,
    )
    if len(roster.seats) != seats or (roster.started and roster.empty_seats):
        raise DamagedGame("its seats do not fit its game")
    return roster


def write_draws(draws: tuple[Draw, ...]) -> str:
    """A line for each result of chance: its purpose, then its items."""
    return "\n".join([" ".join((draw.purpose, *draw.items)) for draw in draws])


def read_draws(text: str) -> tuple[Draw, ...]:
    lines = (line.split() for line in text.splitlines())
    return tuple(Draw(purpose, tuple(items)) for purpose, *items in lines)


def _write_occupant(who: Occupant) -> _StoredOccupant:
    return _StoredOccupant(who.name, who.token_hash, who.level, who.person, who.key_hash)


def _read_occupant(who: _StoredOccupant) -> Occupant:
    return Occupant(who.name, who.lock, who.level, who.person, who.key_hash)


@cache
def _reader(kind: type) -> Callable[[str], Any]:
    # Slow to import, and a server that has no table to read back starts without it.
    from pydantic import TypeAdapter

    return partial(TypeAdapter(kind).validate_json, strict=True)
