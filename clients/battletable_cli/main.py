"""The `battletable` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from typing import Annotated

import typer

from battletable_cli.commands import arena, bot, play, protos, records, rules, score, serve, status
from battletable_cli.commands.backup import backup
from battletable_cli.commands.check import check
from battletable_cli.commands.options import Ascii, Name
from battletable_cli.commands.standings import standings
from battletable_cli.compile_notice import take_compile_notice
from battletable_cli.errors import CommandError
from battletable_cli.output import survive_any_encoding
from battletable_cli.text_arguments import take_text_as_meant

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
        play.home(name, ascii_only)
    elif context.invoked_subcommand in ("serve", "bot", "arena") and (
        notice := take_compile_notice()
    ):
        print(notice, file=sys.stderr)


def main() -> None:
    # Before grpc is imported. Only the system's resolver knows names such as den.local.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
    # macOS forks to start a child process, and gRPC's fork handlers sometimes abort that child.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    survive_any_encoding()
    try:
        if sys.argv[1:] or "_BATTLETABLE_COMPLETE" in os.environ:
            take_text_as_meant(app)
            app(prog_name="battletable")
        else:  # Typer imports pydantic to parse even no options, which slows the first screen.
            play.home(None, False)
    except typer.Exit as ending:
        sys.exit(ending.exit_code)
    except Exception as error:
        if isinstance(error, OSError) and (place := error.filename or _lost_folder()):
            sys.exit(f"battletable: {place}: {error.strerror}.")
        if not _is_for_the_user(error):
            raise
        sys.exit(f"battletable: {error}")


def _lost_folder() -> str:
    try:
        os.getcwd()  # noqa: PTH109 (only its failure matters)
    except OSError:
        return "the current folder"
    return ""


def _is_for_the_user(error: Exception) -> bool:
    from battletable_client.errors import ClientError
    from battletable_games.errors import GameError
    from battletable_server.errors import StartError

    return isinstance(error, CommandError | ClientError | GameError | StartError)
