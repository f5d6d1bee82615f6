"""The one way into the TUI."""

import asyncio
import os
import shutil
import signal
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from battletable_tui.launcher import Launcher
from battletable_tui.start import Start

if TYPE_CHECKING:
    from battletable_tui.app import BattleTableApp


def run_tui(
    launcher: Launcher,
    start: Start,
    *,
    name: str | None = None,
    ascii_only: bool = False,
    discovery: bool = True,
    notice: str = "",
    give_warn: Callable[[Callable[[str], object]], None] | None = None,
) -> int:
    """Run until the user quits, and return the exit status.

    `name` and `ascii_only` override the settings for this run. `notice` shows for a while at the
    start. `give_warn` is handed a function with which any thread can show a warning.
    If the first page cannot be opened, the cause is printed on one line and the status is 1.
    """
    # Before grpc is imported, or its logs land on the screen.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from battletable_tui.app import BattleTableApp

    app = BattleTableApp(launcher, start, name=name, ascii_only=ascii_only, discovery=discovery)
    if notice:
        app.notify(notice, timeout=20)
    if give_warn is not None:
        give_warn(lambda text: app.notify(text, severity="warning", timeout=20))
    began = datetime.now(UTC)
    asyncio.run(_run(app))
    if app.crash:
        raise app.crash
    from battletable_client.saved_seats import saved_seats  # too slow for the first screen

    if app.fault:
        print(app.fault, file=sys.stderr)
    elif any(seat.saved >= began for seat in saved_seats()):
        print(f"Your seat is kept. To go back to it, run `{_command()}` and choose Continue.")
    return app.return_code or 0


async def _run(app: "BattleTableApp") -> None:
    """A signal ends the app as quitting does, so that the terminal is given back."""
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()


def _command() -> str:
    """How to start this program again. After `make play` it is not on the PATH."""
    if shutil.which("battletable"):
        return "battletable"
    return f"{sys.executable} -m battletable_cli" if sys.argv[0].endswith(".py") else sys.argv[0]
