"""What a table's host chooses when making it, and may change until it starts."""

from dataclasses import dataclass, fields, replace
from typing import Any

from battletable.v1 import table_pb2
from battletable.v1.lobby_service_pb2 import ChangeTableRequest, CreateTableRequest
from battletable_games.errors import GameError
from battletable_games.game import AnyGame, Setup
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused, quoted
from battletable_server.players.bot_pool import BotPool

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
    spectators_talk: bool


def find_game(game_id: str, config: Config) -> AnyGame:
    if game_id not in config.games:
        raise _bad(f"There is no game {quoted(game_id)}. The games are {', '.join(config.games)}.")
    return config.games[game_id]


def read_options(request: CreateTableRequest, config: Config) -> TableOptions:
    game = find_game(request.game, config)
    if not request.seats:
        raise _bad(f"`seats` is not set. For {game.id}, try {game.usual_shape.seats}.")
    starting_seat = request.starting_seat if request.HasField("starting_seat") else None
    shape = request.seats, request.team_size
    return TableOptions(
        game=game,
        setup=_read_setup(game, shape, request.rules, config.rules_of(game), starting_seat),
        title=config.limits.plain_text(request.title, "title", "title_length"),
        fast=_is_fast(request.pace),
        timers=_read_timers(request.timers, Timers()),
        seed=request.seed if request.HasField("seed") else None,
        manual_start=request.manual_start,
        private=request.private,
        hints=request.hints,
        spectators_talk=request.spectators_talk,
    )


def changed_options(old: TableOptions, request: ChangeTableRequest, config: Config) -> TableOptions:
    def setting(name: Any, present: Any) -> Any:
        return getattr(request, name) if request.HasField(name) else present

    shape, starting_seat = old.setup.shape, old.setup.starting_seat
    seats, team_size = setting("seats", shape.seats), setting("team_size", shape.team_size)
    if starting_seat is not None and starting_seat >= seats:
        starting_seat = None
    return replace(
        old,
        setup=_read_setup(
            old.game, (seats, team_size), request.rules, old.setup.rules, starting_seat
        ),
        title=config.limits.plain_text(setting("title", old.title), "title", "title_length"),
        fast=_is_fast(request.pace) if request.pace else old.fast,
        timers=_read_timers(request.timers, old.timers),
        hints=setting("hints", old.hints),
        spectators_talk=setting("spectators_talk", old.spectators_talk),
    )


def check_level(level: str, game: AnyGame, config: Config, pool: BotPool) -> None:
    named = (
        each.name for each in pool.named_levels.values() if game.id in (each.games or [game.id])
    )
    if level not in (levels := [*config.bot_levels, *named]):
        raise _bad(
            f"There is no bot level {quoted(level)} for {game.id}. "
            f"The levels are {', '.join(levels)}."
        )


def describe_options(table_id: str, options: TableOptions) -> table_pb2.Table:
    """The fields of a table's message that the options give."""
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
        spectators_talk=options.spectators_talk,
    )
    for timer in fields(Timers):
        seconds = getattr(options.timers, timer.name)
        getattr(message.timers, timer.name).FromNanoseconds(round(seconds * 1e9))
    return message


def _read_setup(
    game: AnyGame,
    shape: tuple[int, int],
    rules: table_pb2.Rules,
    base: Any,
    starting_seat: int | None,
) -> Setup[Any]:
    try:
        setup = Setup(game.shape(*shape), game.read_rules(rules, base), starting_seat)
        game.new_state(setup)
    except GameError as error:
        raise _bad(str(error)) from None
    return setup


def _is_fast(pace: int) -> bool:
    if pace not in table_pb2.Pace.values():
        raise _bad(f"There is no pace {pace}. Use PACE_NORMAL or PACE_FAST.")
    return pace == table_pb2.PACE_FAST


def _read_timers(message: table_pb2.Timers, base: Timers) -> Timers:
    chosen = {}
    for timer, duration in message.ListFields():
        seconds = duration.seconds + duration.nanos / 1e9
        if not 0 <= seconds <= _LONGEST_TIMER:
            raise _bad(f"The timer `{timer.name}` is {seconds:g} s. It takes 0 s to 24 hours.")
        chosen[timer.name] = seconds
    return replace(base, **chosen)


def _bad(message: str) -> Refused:
    return Refused(Reason.BAD_ARGUMENT, message)
