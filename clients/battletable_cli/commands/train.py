"""`battletable train`: teach the bots' network by self-play, for every table or for house rules."""

import shlex
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from battletable_cli.commands.options import Game, RulesFile

if TYPE_CHECKING:
    from battletable_ai.training.run import Run, RunTasks

_WORKERS_HELP = "Processes; by default, one a core. With --scheduler, give the cluster's number."
_FRESH_HELP = "Start from random weights, and ignore the network that plays now."


def train(
    out: Annotated[
        Path, Option("--out", metavar="FOLDER", help="Where the network and its checkpoint go.")
    ],
    game_id: Game = None,
    rules_file: RulesFile = None,
    games: Annotated[
        int, Option("--games", min=1, max=10**9, metavar="N", help="How many games to learn from.")
    ] = 200_000,
    match_games: Annotated[
        int,
        Option("--match-games", min=2, max=10**6, metavar="N", help="The games of each match."),
    ] = 2000,
    fresh: Annotated[bool, Option("--fresh", help=_FRESH_HELP)] = False,
    seed: Annotated[
        int, Option("--seed", min=0, metavar="S", help="The same seed gives the same games.")
    ] = 0,
    workers: Annotated[
        int | None, Option("--workers", min=1, max=1024, metavar="N", help=_WORKERS_HELP)
    ] = None,
    scheduler: Annotated[
        str | None,
        Option("--scheduler", metavar="ADDRESS", help="Train on this Dask scheduler's cluster."),
    ] = None,
) -> None:
    """Train the bots' network by self-play. The same command resumes a run that was stopped."""
    from battletable_ai.network.files import FOLDER_VARIABLE
    from battletable_ai.training.lessons import Plan
    from battletable_ai.training.run import Run
    from battletable_ai.training.tasks import run_tasks
    from battletable_ai.worker_pool import usable_cores
    from battletable_cli.commands.table_rules import chosen_rules
    from battletable_games import state

    game, rules = chosen_rules(game_id, rules_file)
    plan = Plan(
        game_id=game.id,
        rules=game.write_rules(rules).SerializeToString() if rules_file else None,
        games=games,
        match_games=match_games,
        seed=seed,
        tasks=workers or usable_cores(),
        fresh=fresh,
    )
    command = (
        f"battletable train --game {game.id} --games {plan.games} --match-games {plan.match_games}"
        f" --seed {seed} --workers {plan.tasks}{' --fresh' * fresh} --out {shlex.quote(str(out))}"
    )
    if rules_file:
        command += f" --rules {shlex.quote(str(rules_file))}"
    run = Run(plan, out, command)
    if scheduler is None and state.__file__.endswith(".py"):
        print("The bots are not compiled here, so training is very slow.", file=sys.stderr)
    if run.games:
        print(f"Going on from game {run.games:,}.", flush=True)
    try:
        _follow(run, plan.games, partial(run_tasks, scheduler=scheduler))
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on from the last checkpoint.", file=sys.stderr)
        raise Exit(130) from None
    if run.file.exists():
        print(f"The best network is {run.file}. Bots play with it if {FOLDER_VARIABLE}={out}.")
    else:
        print("No network clearly beat the one that training began with, so none was written.")


def _follow(run: "Run", games: int, run_tasks: "RunTasks") -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        refresh_per_second=2,
        speed_estimate_period=600,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Training", total=games, completed=run.games)
        for step in run.steps(run_tasks):
            bar.update(task, completed=step.games)
            if step.rate is not None:
                result = f"wins {step.rate} against the best so far"
                kept = "kept" if step.kept else "not kept"
                print(f"After {step.games:,} games: {result}; {kept}.", flush=True)
