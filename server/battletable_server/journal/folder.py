"""Opens a data folder: locks it, and makes its journal or brings it up to date. Or copies it."""

import logging
import os
import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from battletable_games.plain_text import clean_text
from battletable_server.errors import FolderInUseError, StartError
from battletable_server.journal.formats import migrate, newest_format

log = logging.getLogger(__name__)

FILE_NAME = "journal.sqlite3"
_APPLICATION_ID = int.from_bytes(b"BTbl")


def open_folder(folder: Path, held: ExitStack) -> tuple[sqlite3.Connection, str]:
    """The folder's database and its server's id. Closing the stack lets go of the folder."""
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _check_header(path)
        held.enter_context(FileLock(folder / "server.lock", timeout=0, thread_local=False))
        # It holds every hand. SQLite gives the files beside it the same mode.
        if not path.exists():
            path.touch(mode=0o600)
        database = sqlite3.connect(path, isolation_level=None, timeout=0.05)
        held.callback(database.close)
        return database, _prepare(database, path)
    except Timeout:
        raise FolderInUseError(
            f"Another server is using the data folder {folder}. Stop it, or use another folder."
        ) from None
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(f"Cannot use the data folder {folder}: {cause}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explain(path, error) from None


def back_up(folder: Path, copy: Path) -> None:
    """Copy the journal as it is at one moment, even while a server writes. Raises `StartError`."""
    path = folder / FILE_NAME
    try:
        if not path.is_file():
            raise StartError(f"There is no journal in {folder}. Name the folder with --data-dir.")
        _check_header(path)
        address = f"{path.resolve().as_uri()}?mode=ro"
        with (
            closing(sqlite3.connect(address, uri=True)) as database,
            _written_whole(copy) as partial,
        ):
            database.execute("VACUUM INTO ?", [str(partial.resolve())])
    except OSError as error:
        raise StartError(f"Cannot copy {path} to {copy}: {error.strerror}.") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explain(path, error, copy) from None


def write_anew(database: sqlite3.Connection, path: Path, close: Callable[[], None]) -> None:
    """Put an open journal back where its files were deleted, and then close it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _written_whole(path) as partial, closing(sqlite3.connect(partial)) as target:
        database.backup(target)
        for suffix in ("-wal", "-shm"):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
    close()


def damaged_file(path: Path, cause: object) -> StartError:
    # SQLite may quote the damaged part.
    return StartError(
        f"The journal {path} is damaged ({clean_text(str(cause), 100)}). Move it away, with its "
        "-wal file, and put a backup in its place or start afresh."
    )


def _explain(path: Path, error: Exception, written: Path | None = None) -> StartError:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            advice = "The disk is full, or failing. Make room and try again: no game is lost."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            advice = "Check that this user may write in its folder, and that the disk has room."
        case sqlite3.SQLITE_BUSY:
            advice = "Close the other program that has the journal open."
        case _:
            return damaged_file(path, error)
    return StartError(f"Cannot write {written or path} ({error}). {advice}")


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
    if version > newest_format():
        raise StartError(
            f"The journal {path} has format {version}, and this version reads up to "
            f"{newest_format()}. Upgrade Battle Table, or use another data folder."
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
        name = f"INSERT INTO server (id) VALUES ('{uuid.uuid4()}')"
        migrate(database, 0, f"{name}; PRAGMA application_id = {_APPLICATION_ID}")
    database.execute("PRAGMA journal_mode = WAL")
    # A commit then survives a killed process. A power cut may lose the latest, but damages none.
    database.execute("PRAGMA synchronous = NORMAL")
    # On macOS that takes this too, since a plain fsync leaves the data in the drive's cache.
    database.execute("PRAGMA checkpoint_fullfsync = ON")
    # A checkpoint waits for the disk, and writes about one page for each table however rare it is.
    database.execute("PRAGMA wal_autocheckpoint = 8000")
    row = database.execute("SELECT id FROM server").fetchone()
    if row is None:
        raise damaged_file(path, "it has no server id")
    if 0 < version < newest_format():
        _upgrade(database, path, version)
    return str(row[0])


def _upgrade(database: sqlite3.Connection, path: Path, version: int) -> None:
    copy = path.with_suffix(f".format-{version}.sqlite3")
    # Page by page, so that one damaged game does not keep the others from being upgraded.
    with _written_whole(copy) as partial, closing(sqlite3.connect(partial)) as target:
        database.backup(target)
    migrate(database, version)
    # Puts the new format in the file's own header, where an older version looks first.
    database.execute("PRAGMA wal_checkpoint")
    log.info("The journal now has format %d. The old one is kept as %s", newest_format(), copy)


@contextmanager
def _written_whole(path: Path) -> Iterator[Path]:
    """An empty private file, which takes the name of `path` only once it is complete."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
