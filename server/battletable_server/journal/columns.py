"""How settings, rosters and chance are written in the journal's columns.

Every later version must read what these write, so each key is spelt out here.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from google.protobuf import json_format

from battletable.v1 import table_pb2
from battletable_games.game import AnyGame, Setup
from battletable_games.steps import Draw
from battletable_server.errors import DamagedGame
from battletable_server.table.roster import Occupant, Roster
from battletable_server.table.settings import Settings, Timers

T = TypeVar("T")
_TIMERS = ("decision", "claim", "claim_minimum", "away")


def write_settings(settings: Settings) -> str:
    setup = settings.setup
    rules = settings.game.write_rules(setup.rules)
    return json.dumps(
        {
            "game": settings.game.id,
            "seats": setup.shape.seats,
            "team_size": setup.shape.team_size,
            "starting_seat": setup.starting_seat,
            "rules": json_format.MessageToDict(rules, preserving_proto_field_name=True),
            "title": settings.title,
            "fast": settings.fast,
            "timers": {name: getattr(settings.timers, name) for name in _TIMERS},
            "seed": settings.seed,
            "manual_start": settings.manual_start,
            "hints": settings.hints,
        }
    )


def read_settings(text: str, private: bool, games: Mapping[str, AnyGame]) -> Settings:
    stored = json.loads(text)
    if stored["game"] not in games:
        raise DamagedGame("its game is not one that this server has")
    game = games[stored["game"]]
    return Settings(
        game=game,
        setup=Setup(
            game.shape(stored["seats"], stored["team_size"]),
            game.read_rules(json_format.ParseDict(stored["rules"], table_pb2.Rules())),
            _optional(int, stored["starting_seat"]),
        ),
        title=_typed(str, stored["title"]),
        fast=_typed(bool, stored["fast"]),
        timers=Timers(**{name: float(stored["timers"][name]) for name in _TIMERS}),
        seed=_optional(int, stored["seed"]),
        manual_start=_typed(bool, stored["manual_start"]),
        private=private,
        hints=_typed(bool, stored["hints"]),
    )


def write_roster(roster: Roster) -> str:
    return json.dumps(
        {
            "seats": [
                who
                and {"name": who.name, "lock": who.lock, "level": who.level, "person": who.person}
                for who in roster.seats
            ],
            "host_lock": roster.host_lock,
            "host_seat": roster.host_seat,
            "started": roster.started,
            "rematch_id": roster.rematch_id,
            "rematch_locks": roster.rematch_locks,
        }
    )


def read_roster(text: str, seats: int) -> Roster:
    stored = json.loads(text)
    roster = Roster(
        seats=tuple(who and _read_occupant(who) for who in stored["seats"]),
        host_lock=_typed(str, stored["host_lock"]),
        host_seat=_optional(int, stored["host_seat"]),
        started=_typed(bool, stored["started"]),
        rematch_id=_typed(str, stored["rematch_id"]),
        rematch_locks=tuple(_typed(str, lock) for lock in stored["rematch_locks"]),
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


def _read_occupant(stored: dict[str, Any]) -> Occupant:
    return Occupant(
        name=_typed(str, stored["name"]),
        lock=_typed(str, stored["lock"]),
        level=_typed(str, stored["level"]),
        person=_typed(bool, stored["person"]),
    )


def _typed(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"not a {kind.__name__}")
    return value


def _optional(kind: type[T], value: object) -> T | None:
    return None if value is None else _typed(kind, value)
