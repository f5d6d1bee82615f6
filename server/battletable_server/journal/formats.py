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

_FORMAT_2 = """
-- When a paused game that is not kept for good was shelved.
ALTER TABLE tables ADD COLUMN shelved_time INTEGER;
CREATE INDEX shelved_tables ON tables (shelved_time) WHERE shelved_time IS NOT NULL;
-- 0 for a seat's line, 1 for a notice, 2 for a spectator's line
ALTER TABLE chat ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN scores TEXT NOT NULL DEFAULT '[]';
ALTER TABLE results ADD COLUMN resigned_seat INTEGER;
ALTER TABLE results ADD COLUMN tally TEXT NOT NULL DEFAULT '[]';
-- Written only to find out whether the disk has room again.
ALTER TABLE server ADD COLUMN probe BLOB;
CREATE TABLE requests (hash TEXT PRIMARY KEY, table_number INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX table_requests ON requests (table_number);
CREATE TABLE standings (
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    bot INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
"""

#: Script N turns format N - 1 into format N, and a new journal is made by running them all.
#: Never edit one that was released. None may end the transaction that it runs in.
SCRIPTS = [_FORMAT_1, _FORMAT_2]


def newest_format() -> int:
    return len(SCRIPTS)


def migrate(database: sqlite3.Connection, stored_format: int, last_statements: str = "") -> None:
    """All or nothing, even if the process is killed. Format 0 is an empty file."""
    scripts = ";".join([*SCRIPTS[stored_format:], last_statements])
    database.executescript(
        f"BEGIN IMMEDIATE; {scripts}; PRAGMA user_version = {newest_format()}; COMMIT;"
    )
