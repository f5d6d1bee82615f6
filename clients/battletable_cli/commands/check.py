"""`battletable check`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Exit, Option

from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable_cli.check.result import CheckResult


def _above_zero(seconds: float) -> float:
    if not seconds > 0:
        raise BadParameter("It must be above 0.")
    return seconds


Patience = Annotated[
    float,
    Option(
        "--timeout",
        metavar="SECONDS",
        callback=_above_zero,
        help="How long your bot may take to answer, and a program to join or to come back.",
    ),
]


def check(
    command: Annotated[
        list[str], Argument(metavar="COMMAND", help="What starts the client. Put -- before it.")
    ],
    only: Annotated[
        list[str] | None, Option(metavar="CHECK", help="Run just this check. May be repeated.")
    ] = None,
    patience: Patience = 30,
) -> None:
    """Test a client of your own against a private server.

    COMMAND is run once for each game. It joins the table BATTLETABLE_TABLE at
    BATTLETABLE_ADDRESS, which are environment variables, plays to the result, and exits with 0.
    """
    from contextlib import aclosing

    from battletable_cli.check.checks import CHECKS
    from battletable_cli.check.report import closing_line, result_lines
    from battletable_cli.check.running import run_checks
    from battletable_cli.harness.program import require_runnable
    from battletable_cli.processes.stopping import run_until_stopped

    names = [each.name for each in CHECKS]
    for name in only or ():
        if name not in names:
            raise CommandError(f"There is no check {name!r}. The checks are {', '.join(names)}.")
    require_runnable(command)
    chosen = [each for each in CHECKS if each.name in (only or names)]
    results: list[CheckResult] = []

    async def run() -> None:
        async with aclosing(run_checks(chosen, command, patience)) as checking:
            async for result in checking:
                results.append(result)
                print("\n".join(result_lines(result)), flush=True)

    run_until_stopped(run())
    if len(results) < len(chosen):
        raise CommandError("Stopped before every check was done.")
    print(f"\n{closing_line(results)}")
    if any(result.outcome in ("fail", "skip") for result in results):
        raise Exit(1)
