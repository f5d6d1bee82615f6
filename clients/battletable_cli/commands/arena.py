"""`battletable arena`: bots against bots, on the same deals with the seats rotated."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from typer import Option

from battletable_cli.commands.check import Patience
from battletable_cli.commands.options import DamageFrom, Game, LongGame, RulesFile
from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable_ai.arena.entrants import Entrant
    from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame

_PLAYERS_HELP = (
    "One name a side, with commas between: easy, normal, hard, greedy or random; a level with a "
    "budget for each decision, in simulations (hard:500) or CPU time (hard:50ms); "
    "a Python function (mine.py:choose); or a program in any language (run:COMMAND)."
)


def arena(
    players: Annotated[str, Option("--players", metavar="A,B", help=_PLAYERS_HELP)],
    game_id: Game = None,
    games: Annotated[
        int, Option("--games", min=1, max=1_000_000, metavar="N", help="How many games in all.")
    ] = 100,
    team_size: Annotated[
        int, Option("--team-size", min=0, metavar="K", help="Seats for each name.")
    ] = 1,
    seed: Annotated[
        int, Option("--seed", metavar="S", help="The same seed gives the same deals and moves.")
    ] = 0,
    rules_file: RulesFile = None,
    long_game: LongGame = False,
    damage_from: DamageFrom = None,
    workers: Annotated[
        int | None,
        Option(
            "--workers", min=1, max=1024, metavar="N", help="Processes; by default, one a core."
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's cluster."),
    ] = None,
    patience: Patience = 30,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against bots, and report each one's win rate with a 95% interval."""
    from battletable_ai.arena import report
    from battletable_ai.arena.match import Match
    from battletable_ai.arena.standings import standings
    from battletable_ai.arena.workers import run_locally, run_on_cluster
    from battletable_cli.commands.table_rules import check_long_game, chosen_rules

    if scheduler is not None and workers is not None:
        raise CommandError("--workers is for this machine, so it does not go with --scheduler.")
    names = [name.strip() for name in players.split(",")]
    if len(names) < 2 or not all(names):
        raise CommandError(
            f"--players takes a name for each side, such as hard,greedy; not {players!r}."
        )
    game, rules = chosen_rules(game_id, rules_file, long_game, damage_from)
    sides = tuple(_parse_entrant(name, patience) for name in names)
    if scheduler is not None and _has_program(sides):
        raise CommandError("A program runs only on this machine, so not with --scheduler.")
    written = game.write_rules(rules).SerializeToString()
    match = Match(game.id, sides, games, seed, team_size or 1, written)
    check_long_game(long_game, match.setup().shape.seats)

    if scheduler is None:
        running = run_locally(match, _referee(match), workers)
    else:
        running = run_on_cluster(match, _referee(match), scheduler)
    with closing(running):
        table = standings(match, _with_progress(running, games))
    print(json.dumps(report.as_json(match, table)) if as_json else report.as_text(match, table))


def _parse_entrant(text: str, patience: float) -> "Entrant":
    from battletable_ai import LEVELS
    from battletable_ai.arena.entrants import parse_bot
    from battletable_bot import arena_entrant, own_function
    from battletable_cli.harness.program_entrant import PREFIX, program_entrant

    if text.startswith(PREFIX):
        return program_entrant(text, patience)
    if own_function.is_function_name(text):
        return arena_entrant.function_entrant(text)
    if text.partition(":")[0] not in LEVELS:
        raise CommandError(
            f"There is no bot level {text!r}. The levels are {', '.join(LEVELS)}. "
            "For a program, write run:COMMAND; for a Python function, FILE.py."
        )
    return parse_bot(text)


def _has_program(entrants: "Iterable[Entrant]") -> bool:
    from battletable_cli.harness.program_entrant import ProgramEntrant

    return any(isinstance(entrant, ProgramEntrant) for entrant in entrants)


def _referee(match: "Match") -> "Callable[[Match, ScheduledGame], FinishedGame]":
    if _has_program(match.entrants):
        from battletable_cli.harness.referee import play_scheduled
    else:
        from battletable_ai.arena.referee import play_scheduled

    return play_scheduled


def _with_progress(finished: "Iterable[FinishedGame]", games: int) -> "list[FinishedGame]":
    """The bar is on standard error, and only in a terminal, so that the result can be piped."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    ) as progress:
        return list(progress.track(finished, total=games, description="Playing"))
