"""Where the `battletable` command begins, and where its errors become one line."""

import os
import sys

from battletable_cli.errors import CommandError
from battletable_cli.opening import open_home
from battletable_cli.output import survive_any_encoding


def main() -> None:
    # Before grpc is imported. Only the system's resolver knows names such as den.local.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
    # macOS forks to start a child process, and gRPC's fork handlers sometimes abort that child.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    survive_any_encoding()
    try:
        if sys.argv[1:] or "_BATTLETABLE_COMPLETE" in os.environ:
            from battletable_cli.commands.app import app
            from battletable_cli.text_arguments import take_text_as_meant

            take_text_as_meant(app)
            app(prog_name="battletable")
        else:  # Typer and the subcommands would slow the first screen.
            open_home(None, False)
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
