"""Opening the TUI, which then has the terminal until the command ends."""

import sys
from typing import TYPE_CHECKING

from battletable_cli.compile_notice import take_compile_notice
from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable_cli.processes.level_launcher import LevelLauncher
    from battletable_tui.start import Start


def open_home(name: str | None, ascii_only: bool) -> None:
    from battletable_tui.start import OpenHome

    open_tui(OpenHome(), name, ascii_only)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_tui(
    start: "Start", name: str | None, ascii_only: bool, own: "LevelLauncher | None" = None
) -> None:
    from battletable_cli.processes.launcher import ProcessLauncher
    from battletable_tui.entry import run_tui

    if not has_terminal():
        raise CommandError("This needs a terminal. For the other commands, see `battletable -h`.")
    ascii_only = ascii_only or not sys.stdout.encoding.lower().startswith("utf")
    status = run_tui(
        own or ProcessLauncher(),
        start,
        name=name,
        ascii_only=ascii_only,
        notice=take_compile_notice(),
        give_warn=own.warn_through if own else None,
    )
    sys.exit(status)
