"""`battletable backup`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument

from battletable_cli.commands.options import DataDir
from battletable_cli.errors import CommandError


def backup(
    copy: Annotated[
        Path, Argument(metavar="TO", help="A new file, or a folder in which to make a dated one.")
    ],
    data_dir: DataDir = None,
) -> None:
    """Copy a server's games to one file, even while it runs."""
    from datetime import datetime

    from battletable_cli.processes.launcher import server_folder
    from battletable_server.journal.folder import back_up

    # Unlike `Path`'s methods, these raise nothing for a name that cannot be used.
    if os.path.isdir(copy):  # noqa: PTH112
        copy /= f"journal-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.sqlite3"
    if os.path.lexists(copy):
        raise CommandError(f"{copy} is already there. Choose another name, or give a folder.")
    back_up(data_dir or server_folder(), copy)
    print(copy)
