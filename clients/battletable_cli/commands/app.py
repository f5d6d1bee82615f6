"""The subcommands, each of which imports what it needs only when it runs."""

import sys
from typing import Annotated

import typer

from battletable_cli.commands import arena, bot, play, protos, records, rules, score, serve, status
from battletable_cli.commands.backup import backup
from battletable_cli.commands.check import check
from battletable_cli.commands.options import Ascii, Name
from battletable_cli.commands.standings import standings
from battletable_cli.commands.train import train
from battletable_cli.compile_notice import take_compile_notice
from battletable_cli.opening import open_home

app = typer.Typer(
    name="battletable",
    help="Two card games with hidden hands. With no command, opens the home screen.",
    context_settings={"help_option_names": ["-h", "--help"]},
    rich_markup_mode=None,
    # Typer's tracebacks can show local variables, which hold hands and tokens.
    pretty_exceptions_enable=False,
)
app.command()(play.play)
app.command()(play.join)
app.command()(serve.serve)
app.command()(status.status)
app.command()(standings)
app.command()(backup)
app.command()(bot.bot)
app.command()(arena.arena)
app.command()(arena.tournament)
app.command()(train)
app.command()(score.score)
app.command()(rules.rules)
app.command()(play.replay)
app.command()(records.records)
app.command()(protos.protos)
app.command(context_settings={"allow_interspersed_args": False})(check)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from battletable_games import state

        build = "interpreted" if state.__file__.endswith(".py") else "compiled"
        print(f"battletable {version('battletable')} ({build})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    name: Name = None,
    ascii_only: Ascii = False,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and whether the rules and bots are compiled.",
        ),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        open_home(name, ascii_only)
    elif context.invoked_subcommand in ("serve", "bot", "arena") and (
        notice := take_compile_notice()
    ):
        print(notice, file=sys.stderr)
