"""A journal that cannot be used gets one line with the cause and what to do, never a traceback."""

import asyncio
import random
import shutil
import sys

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable_games.registry import GAMES
from battletable_server.errors import StartError
from tests.server.wire import play_out, served
from tests.support.commands import BATTLETABLE, refusal


def cut(whole, rng):
    return whole[: rng.randrange(1, len(whole))]


def overwritten(whole, rng):
    start, noise = rng.randrange(len(whole)), rng.randbytes(rng.choice((1, 16, 1024)))
    return whole[:start] + noise + whole[start + len(noise) :]


async def use(wire, tokens):
    """Any of it may be refused."""
    await asyncio.gather(
        wire.seated_game(),
        wire.lobby.ListRecords(lobby.ListRecordsRequest()),
        wire.lobby.GetStandings(lobby.GetStandingsRequest(game="red-cliffs")),
        *(wire.answer(token, 1, 1) for token in tokens),
        return_exceptions=True,
    )


@pytest.mark.parametrize("trials", [40, pytest.param(2000, marks=pytest.mark.long)])
async def test_damage_anywhere_is_named_or_leaves_the_server_working(
    tmp_path, caplog, trials, scaled
):
    async with served(tmp_path / "sound") as wire:
        await play_out((await wire.seated_game())[1])
        tokens = [(await wire.seated_game(game))[1][0].token for game in [*GAMES] * 3]
    whole, folder = (tmp_path / "sound/journal.sqlite3").read_bytes(), tmp_path / "damaged"
    games_loaded = []
    for seed in range(scaled(trials)):
        rng = random.Random(seed)
        folder.mkdir()
        damage = overwritten if seed % 8 else cut
        (folder / "journal.sqlite3").write_bytes(damage(whole, rng))
        try:
            async with served(folder) as wire:
                games_loaded.append((await wire.status()).playing_tables)
                await use(wire, tokens)
        except StartError as error:
            assert str(error).isprintable() and str(folder) in str(error), seed
        assert not [record for record in caplog.records if record.exc_info], seed
        shutil.rmtree(folder)
    assert any(0 < count < 6 for count in games_loaded)


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_start_on_a_full_disk_says_what_to_do(tmp_path):
    no_room = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *BATTLETABLE]
    where = ["--host=127.0.0.1", "--port=0", "--no-discovery", "--data-dir", tmp_path]
    assert "Make room and try again" in refusal("serve", *where, command=no_room)
