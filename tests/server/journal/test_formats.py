"""Upgrading a journal that the first release wrote in the middle of its games."""

import itertools
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from battletable_server.errors import StartError
from battletable_server.journal import formats
from battletable_server.journal.folder import FILE_NAME, open_folder
from tests.server.journal import upgrading
from tests.server.test_stored_journals import FIXTURE

COPY = "journal.format-1.sqlite3"


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


def old_journal(folder):
    folder.mkdir()
    return shutil.copyfile(FIXTURE / FILE_NAME, folder / FILE_NAME)


def start(folder):
    with ExitStack() as held:
        open_folder(folder, held)


def test_a_kill_at_any_statement_leaves_the_old_journal_or_the_new(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "SCRIPTS", [*formats.SCRIPTS, upgrading.LATER_FORMAT])
    old = contents(unharmed := old_journal(tmp_path / "unharmed"))
    start(unharmed.parent)
    new = contents(unharmed)
    assert new[0] == (len(formats.SCRIPTS),) and "READY?" in "".join(new[1])

    left = []
    for statement in itertools.count(1):
        journal = old_journal(folder := tmp_path / str(statement))
        done = subprocess.run([sys.executable, upgrading.__file__, folder, str(statement)])
        left.append([old, new].index(contents(journal)))
        start(folder)
        assert (contents(journal), contents(folder / COPY)) == (new, old)
        assert (folder / COPY).stat().st_mode & 0o777 == 0o600
        if done.returncode == 0:
            break
        assert done.returncode == -9
    assert left.count(0) > 5 and left.count(1) > 1


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    failing = f"{upgrading.LATER_FORMAT} DROP TABLE missing"
    monkeypatch.setattr(formats, "SCRIPTS", [*formats.SCRIPTS, failing])
    old = contents(journal := old_journal(tmp_path / "data"))
    with pytest.raises(StartError, match="no such table"):
        start(journal.parent)
    assert contents(journal) == old


def test_a_journal_that_is_up_to_date_is_not_copied(tmp_path):
    start(tmp_path)
    start(tmp_path)
    assert [path.name for path in tmp_path.glob("journal*")] == [FILE_NAME]
