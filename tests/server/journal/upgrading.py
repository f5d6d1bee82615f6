"""Opens a data folder as a later version would, and is killed at the Nth SQL statement."""

import itertools
import os
import signal
import sqlite3
import sys
from contextlib import ExitStack
from pathlib import Path

from battletable_server.journal import formats
from battletable_server.journal.folder import open_folder

LATER_FORMAT = """
ALTER TABLE chat ADD COLUMN later TEXT;
UPDATE chat SET later = upper(text);
CREATE TABLE later (number INTEGER);
"""


def connect_and_die(*arguments, connect=sqlite3.connect, count=itertools.count(1), **options):  # noqa: B008
    def step(*_):
        if next(count) == int(sys.argv[2]):
            os.kill(os.getpid(), signal.SIGKILL)

    database = connect(*arguments, **options)
    step()
    database.set_trace_callback(step)
    return database


if __name__ == "__main__":
    formats.SCRIPTS.append(LATER_FORMAT)
    sqlite3.connect = connect_and_die
    with ExitStack() as held:
        open_folder(Path(sys.argv[1]), held)
