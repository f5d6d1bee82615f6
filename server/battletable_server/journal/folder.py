"""Opens a data folder: takes its lock, checks its format, and makes it if it is new."""

import sqlite3
import uuid
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from battletable_server.errors import FolderInUseError, StartError

FILE_NAME = "journal.sqlite3"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"BTbl")

_SCHEMA = """
CREATE TABLE server (id TEXT NOT NULL);
CREATE TABLE tables (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    private INTEGER NOT NULL,
    settings TEXT NOT NULL,
    roster TEXT NOT NULL,
    -- 'open', 'shelved' (one person's paused game) or 'finished'
    status TEXT NOT NULL DEFAULT 'open'
);
CREATE INDEX open_tables ON tables (number) WHERE status = 'open';
CREATE TABLE steps (
    table_number INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER,
    move TEXT NOT NULL,
    draws TEXT NOT NULL,
    actor INTEGER NOT NULL,
    PRIMARY KEY (table_number, number)
) WITHOUT ROWID;
CREATE TABLE results (
    number INTEGER PRIMARY KEY,
    table_number INTEGER NOT NULL UNIQUE,
    winners TEXT NOT NULL,
    unix_time INTEGER NOT NULL
);
CREATE TABLE chat (
    table_number INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (table_number, number)
) WITHOUT ROWID;
"""


def open_folder(folder: Path, closing: ExitStack) -> tuple[sqlite3.Connection, str]:
    """The folder's database and its server's id. Closing the stack lets go of the folder."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _check_header(path)
        closing.enter_context(FileLock(folder / "server.lock", timeout=0, thread_local=False))
        # It holds every hand. SQLite gives the files beside it the same mode.
        if not path.exists():
            path.touch(mode=0o600)
        database = sqlite3.connect(path, isolation_level=None, timeout=0.05)
        closing.callback(database.close)
        return database, _prepare(database, path)
    except Timeout:
        raise FolderInUseError(
            f"Another server is using the data folder {folder}. Stop it, or use another folder."
        ) from None
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(f"Cannot use the data folder {folder}: {cause}.") from None
    except sqlite3.OperationalError as error:
        raise StartError(f"Cannot open the journal {path}: {error}.") from None
    except sqlite3.Error as error:
        raise damaged_file(path, error) from None


def damaged_file(path: Path, cause: object) -> StartError:
    return StartError(
        f"The journal {path} is damaged ({cause}). Move it away, or use another data folder."
    )


def _check_header(path: Path) -> None:
    """Read by hand, since SQLite may write to a file that it only opens."""
    if not path.exists():
        return
    with path.open("rb") as file:
        header = file.read(100)
    if header and not header.startswith(b"SQLite format 3\0"):
        raise damaged_file(path, "it is not a SQLite file")
    _check_format(path, int.from_bytes(header[68:72]), int.from_bytes(header[60:64]))


def _check_format(path: Path, application_id: int, version: int) -> None:
    if application_id not in (0, _APPLICATION_ID):
        raise StartError(f"{path} belongs to another program. Use another data folder.")
    if version > FORMAT:
        raise StartError(
            f"The journal {path} has format {version}, and this version reads up to {FORMAT}. "
            "Upgrade Battle Table, or use another data folder."
        )


def _prepare(database: sqlite3.Connection, path: Path) -> str:
    (application_id,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    _check_format(path, application_id, version)
    if version == 0:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StartError(f"{path} belongs to another program. Use another data folder.")
        # A step is a few bytes, and each commit writes a whole page.
        database.execute("PRAGMA page_size = 1024")
        # Before the switch to WAL, so that the file's own header has the format from the start.
        database.executescript(
            f"BEGIN; {_SCHEMA} INSERT INTO server VALUES ('{uuid.uuid4()}');"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    database.execute("PRAGMA journal_mode = WAL")
    # A commit then survives a killed process. A power cut may lose the latest, but damages none.
    database.execute("PRAGMA synchronous = NORMAL")
    row = database.execute("SELECT id FROM server").fetchone()
    if row is None:
        raise damaged_file(path, "it has no server id")
    return str(row[0])
