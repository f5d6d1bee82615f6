"""The journal's tables in each format, and the step that brings an older journal up to date."""

import sqlite3

_FORMAT_1 = """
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

#: Script N turns format N - 1 into format N, and a new journal is made by running them all.
#: Never edit one that was released. None may end the transaction that it runs in.
SCRIPTS = [_FORMAT_1]


def newest_format() -> int:
    return len(SCRIPTS)


def migrate(database: sqlite3.Connection, stored_format: int, last_statements: str = "") -> None:
    """All or nothing, even if the process is killed. Format 0 is an empty file."""
    scripts = ";".join([*SCRIPTS[stored_format:], last_statements])
    database.executescript(
        f"BEGIN IMMEDIATE; {scripts}; PRAGMA user_version = {newest_format()}; COMMIT;"
    )
