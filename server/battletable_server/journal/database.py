"""The journal's SQLite connection, and what to do when its disk is full or its files are gone."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from battletable_server.errors import Reason, Refused, StartError
from battletable_server.journal.folder import FILE_NAME, open_folder, write_anew

log = logging.getLogger(__name__)


class Database:
    def __init__(self, folder: Path) -> None:
        """Raises `StartError`."""
        self.path = folder / FILE_NAME
        #: Why writes fail just now, for clients to read. Empty while all is well.
        self.fault = ""
        #: Each is called when `fault` has changed.
        self.fault_watchers: list[Callable[[], None]] = []
        self._damage_logged = False
        self._file_names = [str(self.path), f"{self.path}-wal"]
        self._open()

    def close(self) -> None:
        self._closing.close()

    def check(self) -> None:
        """Notice deleted files, and the end of a fault, even while nothing is being written."""
        with suppress(Refused):
            if self.fault:
                self._write("UPDATE server SET probe = randomblob(16384)")
            else:
                self._check_files()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the writes within are stored, or none."""
        if self._open_files and self._connection.in_transaction:
            yield
            return
        self._write("BEGIN IMMEDIATE")
        try:
            yield
            self._write("COMMIT")
        finally:
            with suppress(sqlite3.Error):
                self._connection.rollback()

    def _write(self, statement: str, *values: object) -> sqlite3.Cursor:
        if not (self._open_files and self._connection.in_transaction):
            self._check_files()
        try:
            cursor = self._connection.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise self._failure(str(error), "Its disk may be full") from None
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:  # The others are mistakes in a statement.
                raise
            raise self._damage() from error
        if self.fault and not self._connection.in_transaction:
            log.warning("The journal can be written again")
            self._set_fault("")
        return cursor

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._damage() from error

    def _open(self) -> None:
        with ExitStack() as closing:
            self._connection, self.server_id = open_folder(self.path.parent, closing)
            self._closing = closing.pop_all()
        self._open_files = self._files()

    def _files(self) -> list[int | None]:
        """The inodes that the journal's names lead to now."""
        inodes: list[int | None] = []
        for name in self._file_names:
            try:
                inodes.append(os.stat(name).st_ino)  # noqa: PTH116 (it runs for every move)
            except OSError:
                inodes.append(None)
        return inodes

    def _check_files(self) -> None:
        """SQLite goes on writing to a deleted file, and all of it would be lost at the end."""
        if (files := self._files()) == self._open_files:
            return
        try:
            if self._open_files:
                if files[0] not in (None, self._open_files[0]):
                    raise self._failure("another file has taken its place", "It needs a restart")
                write_anew(self._connection, self.path, self.close)
                self._open_files = []
            self._open()
        except (OSError, sqlite3.Error, StartError):
            raise self._failure("it was deleted", "It cannot make a new one either") from None
        log.warning(
            "The journal %s was deleted or moved, and is written anew. Nothing is lost", self.path
        )

    def _failure(self, cause: str, advice: str) -> Refused:
        if not self.fault:
            log.error("Cannot write the journal %s: %s. Games wait", self.path, cause)
            self._set_fault(
                f"The server cannot write its journal ({cause}), so games wait. {advice}."
            )
        return Refused(
            Reason.STORAGE,
            f"The server cannot write its journal ({cause}), so nothing changed. {advice}: "
            "tell whoever runs it, and try again.",
        )

    def _damage(self) -> Refused:
        """It is no `fault`, since what needs only the sound parts of the file goes on."""
        if not self._damage_logged:
            self._damage_logged = True
            log.error("Part of the journal %s cannot be read. Restore a backup", self.path)
        return Refused(
            Reason.STORAGE,
            "Part of the server's journal cannot be read, so nothing changed. "
            "Tell whoever runs it.",
        )

    def _set_fault(self, fault: str) -> None:
        self.fault = fault
        for watcher in self.fault_watchers:
            watcher()
