import asyncio
import os
import sqlite3
from contextlib import closing

from tests.server.wire import play_out, served
from tests.support.commands import refusal, run
from tests.support.tables import running


async def test_a_backup_made_during_play_holds_every_earlier_move(tmp_path):
    async def play_on():
        while True:
            await play_out((await wire.seated_game())[1])

    data, restored = tmp_path / "da ta?#%", tmp_path / "restored"
    restored.mkdir()
    async with served(data) as wire:
        table_id, (mover, _) = await wire.seated_game("battle-of")
        assert await wire.answer(mover.token, 1, 1) == "accepted"
        async with running(play_on()):
            done = await asyncio.to_thread(run, "backup", restored, "--data-dir", data)
    [copy] = restored.iterdir()
    assert done.stdout == f"{copy}\n"
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    copy.rename(restored / "journal.sqlite3")
    async with served(restored) as wire:
        seat = await wire.join(table_id, token=mover.token)
        assert (await seat.next("update")).prompt.id == 2


async def test_a_backup_that_cannot_be_made_says_why_and_overwrites_nothing(tmp_path):
    data, taken = tmp_path / "data", tmp_path / "taken"
    assert "no journal" in refusal("backup", taken, "--data-dir", data)
    async with served(data):
        pass
    taken.write_text("mine")
    assert "already there" in refusal("backup", taken, "--data-dir", data)
    assert "Cannot copy" in refusal("backup", tmp_path / "no/such", "--data-dir", data)
    assert taken.read_text() == "mine"
