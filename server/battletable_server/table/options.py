"""What a table's host chooses when making it. None of it ever changes."""

from dataclasses import dataclass, fields
from typing import Any

from battletable.v1 import table_pb2
from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_games.errors import GameError
from battletable_games.game import AnyGame, Setup
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, quoted

_LONGEST_TIMER = 24 * 3600


@dataclass(frozen=True)
class Timers:
    """In seconds. A `decision` or `claim` of zero is no limit."""

    decision: float = 90.0
    claim: float = 8.0
    claim_minimum: float = 1.5
    away: float = 5.0


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    game: AnyGame
    setup: Setup[Any]
    title: str
    fast: bool
    timers: Timers
    seed: int | None
    manual_start: bool
    private: bool
    hints: bool


def read_options(request: CreateTableRequest, config: Config) -> TableOptions:
    game = config.games.get(request.game)
    if game is None:
        raise _bad(
            f"There is no game {quoted(request.game)}. The games are {', '.join(config.games)}."
        )
    if not request.seats:
        raise _bad(f"`seats` is not set. For {game.id}, try {game.usual_shape.seats}.")
    try:
        setup = Setup(
            game.shape(request.seats, request.team_size),
            game.read_rules(request.rules, config.rules_of(game)),
            request.starting_seat if request.HasField("starting_seat") else None,
        )
        game.new_state(setup)
    except GameError as error:
        raise _bad(str(error)) from None
    if request.pace not in table_pb2.Pace.values():
        raise _bad(f"There is no pace {request.pace}. Use PACE_NORMAL or PACE_FAST.")
    return TableOptions(
        game=game,
        setup=setup,
        title=config.limits.plain_text(request.title, "title", "title_length"),
        fast=request.pace == table_pb2.PACE_FAST,
        timers=_read_timers(request.timers),
        seed=request.seed if request.HasField("seed") else None,
        manual_start=request.manual_start,
        private=request.private,
        hints=request.hints,
    )


def check_level(level: str, config: Config) -> None:
    if level not in config.bot_levels:
        raise _bad(
            f"There is no bot level {quoted(level)}. The levels are {', '.join(config.bot_levels)}."
        )


def describe_options(table_id: str, options: TableOptions) -> table_pb2.Table:
    """The fields of a table's message that never change."""
    game, setup = options.game, options.setup
    message = table_pb2.Table(
        id=table_id,
        game=game.id,
        title=options.title,
        team_size=setup.shape.team_size,
        pace=table_pb2.PACE_FAST if options.fast else table_pb2.PACE_NORMAL,
        rules=game.write_rules(setup.rules),
        rule_changes=game.rule_changes(setup.rules),
        seeded=options.seed is not None,
        starting_seat=setup.starting_seat,
        manual_start=options.manual_start,
        private=options.private,
        hints_allowed=options.hints,
    )
    for timer in fields(Timers):
        seconds = getattr(options.timers, timer.name)
        getattr(message.timers, timer.name).FromNanoseconds(round(seconds * 1e9))
    return message


def _read_timers(message: table_pb2.Timers) -> Timers:
    chosen = {}
    for timer, duration in message.ListFields():
        seconds = duration.seconds + duration.nanos / 1e9
        if not 0 <= seconds <= _LONGEST_TIMER:
            raise _bad(f"The timer `{timer.name}` is {seconds:g} s. It takes 0 s to 24 hours.")
        chosen[timer.name] = seconds
    return Timers(**chosen)


def _bad(message: str) -> Refused:
    return Refused(Reason.BAD_ARGUMENT, message)
