"""`battletable arena` and `battletable tournament`: bots against bots, with the seats rotated."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from battletable_cli.commands.check import Patience
from battletable_cli.commands.options import DamageFrom, Game, LongGame, RulesFile

_USUAL_GAMES = 100
_USUAL_GAMES_WITH_SPRT = 10_000
_KINDS_OF_PLAYER = (
    "easy, normal, hard, greedy or random; a level with a budget for each decision, in "
    "simulations (hard:500) or CPU time (hard:50ms); a Python bot (mine.py, or mine.py:NAME); "
    "or a program in any language (run:COMMAND). NAME= before one gives it a name."
)

TeamSize = Annotated[int, Option("--team-size", min=0, metavar="K", help="Seats for each player.")]
Seed = Annotated[
    int, Option("--seed", metavar="S", help="The same seed gives the same deals and moves.")
]
Records = Annotated[
    Path | None,
    Option("--records", metavar="DIR", help="Save each game there, with its output and failures."),
]
Deal = Annotated[
    int | None, Option("--deal", min=1, metavar="N", help="Play only this deal, from every seat.")
]
Workers = Annotated[
    int | None,
    Option("--workers", min=1, max=1024, metavar="N", help="Processes; by default, one a core."),
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's cluster."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def arena(
    players: Annotated[
        str,
        Option(
            "--players", metavar="A,B", help=f"One a side, with commas between: {_KINDS_OF_PLAYER}"
        ),
    ],
    game_id: Game = None,
    games: Annotated[
        int | None,
        Option(
            "--games",
            min=1,
            max=1_000_000,
            metavar="N",
            help=f"How many games in all: by default {_USUAL_GAMES}, "
            f"or up to {_USUAL_GAMES_WITH_SPRT:,} with --sprt.",
        ),
    ] = None,
    sprt: Annotated[
        bool, Option("--sprt", help="Stop once it is clear how the first player compares.")
    ] = False,
    team_size: TeamSize = 1,
    seed: Seed = 0,
    deal: Deal = None,
    records: Records = None,
    rules_file: RulesFile = None,
    long_game: LongGame = False,
    damage_from: DamageFrom = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    patience: Patience = 30,
    as_json: AsJson = False,
) -> None:
    """Play bots against bots, and report each one's win rate with a 95% interval."""
    from battletable_ai.arena import report
    from battletable_ai.arena.match import Match
    from battletable_ai.arena.sprt import Sprt
    from battletable_cli.commands.table_rules import check_long_game, chosen_rules
    from battletable_cli.competition.entrants import parse_entrant, split_players
    from battletable_cli.competition.running import INTERRUPTED_STATUS, Run

    texts = split_players(players)
    game, rules = chosen_rules(game_id, rules_file, long_game, damage_from)
    match = Match(
        game.id,
        tuple(parse_entrant(text, patience) for text in texts),
        games or (_USUAL_GAMES_WITH_SPRT if sprt else _USUAL_GAMES),
        seed,
        team_size or 1,
        game.write_rules(rules).SerializeToString(),
        recorded=records is not None,
        only_deal=deal and deal - 1,
    )
    check_long_game(long_game, match.setup().shape.seats)
    run, test = Run(match, workers, scheduler, records), Sprt(match.sides) if sprt else None
    run.play(match.schedule(), test.until_clear if test else iter)
    if run.finished:
        shown = match, run.finished, test
        print(json.dumps(report.as_json(*shown)) if as_json else report.as_text(*shown))
    if run.interrupted:
        print("Stopped before the end.", file=sys.stderr)
        raise Exit(INTERRUPTED_STATUS)


def tournament(
    players: Annotated[
        str,
        Option(
            "--players",
            metavar="A,B,C",
            help=f"Any number, with commas between: {_KINDS_OF_PLAYER}",
        ),
    ],
    game_id: Game = None,
    games: Annotated[
        int,
        Option("--games", min=1, metavar="N", help="How many games every two players share."),
    ] = _USUAL_GAMES,
    seats: Annotated[
        int | None, Option(min=1, metavar="N", help="At each table. By default, for two sides.")
    ] = None,
    team_size: TeamSize = 1,
    seed: Seed = 0,
    deal: Deal = None,
    records: Records = None,
    rules_file: RulesFile = None,
    long_game: LongGame = False,
    damage_from: DamageFrom = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    patience: Patience = 30,
    as_json: AsJson = False,
) -> None:
    """Play all against all, and rate them. The same command resumes a stopped tournament."""
    from battletable_ai.arena import tournament_report as report
    from battletable_ai.arena.tournament import Tournament
    from battletable_cli.commands.table_rules import check_long_game, chosen_rules
    from battletable_cli.competition.entrants import parse_entrant, split_players
    from battletable_cli.competition.results_file import digest
    from battletable_cli.competition.running import INTERRUPTED_STATUS, Run
    from battletable_client.folders import state_folder

    texts = split_players(players)
    game, rules = chosen_rules(game_id, rules_file, long_game, damage_from)
    shape = game.shape(seats or 2 * (team_size or 1), team_size)
    check_long_game(long_game, shape.seats)
    match = Tournament(
        game.id,
        tuple(parse_entrant(text, patience) for text in texts),
        games,
        seed,
        shape.team_size,
        game.write_rules(rules).SerializeToString(),
        recorded=records is not None,
        only_deal=deal and deal - 1,
        sides_a_table=shape.sides,
    )
    match.setup()
    schedule = match.schedule()
    run = Run(match, workers, scheduler, records)
    unfinished = None
    if deal is None:
        if records is None:
            name = digest(Path.cwd(), texts, game.id, shape, seed)
            unfinished = state_folder() / "tournaments" / f"{name}.jsonl"
            run.keep_results_in(unfinished)
        schedule = run.resume(schedule)
    if run.finished and run.results:
        found = f"{len(run.finished)} of {len(run.finished) + len(schedule)} games"
        print(f"Resuming, with {found} from {run.results.path}.", file=sys.stderr)
    run.play(schedule)
    if run.finished:
        shown = match, run.finished
        print(json.dumps(report.as_json(*shown)) if as_json else report.as_text(*shown))
    if run.interrupted:
        print("Stopped before the end. The same command goes on from here.", file=sys.stderr)
        raise Exit(INTERRUPTED_STATUS)
    if unfinished is not None:
        unfinished.unlink(missing_ok=True)
