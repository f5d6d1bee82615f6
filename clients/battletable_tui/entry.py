"""The one way into the TUI."""

import os
import shutil
import sys
from datetime import UTC, datetime

from battletable_tui.launcher import Launcher
from battletable_tui.start import Start


def run_tui(
    launcher: Launcher,
    start: Start,
    *,
    name: str | None = None,
    ascii_only: bool = False,
    discovery: bool = True,
    notice: str = "",
) -> int:
    """Run until the user quits, and return the exit status.

    `name` and `ascii_only` override the settings for this run. `notice` shows for a while at the
    start. If the first page cannot be opened, the cause is printed on one line and the status is 1.
    """
    # Before grpc is imported, or its logs land on the screen.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from battletable_tui.app import BattleTableApp

    app = BattleTableApp(launcher, start, name=name, ascii_only=ascii_only, discovery=discovery)
    if notice:
        app.notify(notice, timeout=20)
    began = datetime.now(UTC)
    app.run()
    from battletable_client.saved_seats import saved_seats  # too slow for the first screen

    if app.fault:
        print(app.fault, file=sys.stderr)
    elif any(seat.saved >= began for seat in saved_seats()):
        print(f"Your seat is kept. To go back to it, run `{_command()}` and choose Continue.")
    return app.return_code or 0


def _command() -> str:
    """How to start this program again. After `make play` it is not on the PATH."""
    if shutil.which("battletable"):
        return "battletable"
    return f"{sys.executable} -m battletable_cli" if sys.argv[0].endswith(".py") else sys.argv[0]
