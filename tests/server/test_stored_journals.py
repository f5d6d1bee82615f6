"""A journal that a release wrote opens in every later version. Never regenerate the fixture."""

import json
import shutil
from pathlib import Path

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from tests.server.wire import play_out, served

FIXTURE = Path(__file__).parent / "fixtures/format-1"
CONTENTS = json.loads((FIXTURE / "contents.json").read_text())
STORED_GAMES = ("red-cliffs", "battle-of")


@pytest.fixture
async def old(tmp_path, caplog):
    shutil.copy(FIXTURE / "journal.sqlite3", tmp_path)
    async with served(tmp_path) as wire:
        assert wire.server.id == CONTENTS["server id"] and "set aside" not in caplog.text
        yield wire


@pytest.mark.parametrize("game", STORED_GAMES)
async def test_a_finished_game_has_its_record(old, game):
    stored = CONTENTS[f"finished {game}"]
    record = parse_record(await old.record(stored["id"]), GAMES)
    assert (record.names, list(record.winners)) == (("Ann", "周瑜"), stored["winners"])
    listed = (await old.lobby.ListRecords(lobby.ListRecordsRequest())).records
    assert stored["id"] in [summary.table_id for summary in listed]


@pytest.mark.parametrize("game", STORED_GAMES)
async def test_a_game_in_play_goes_on_from_the_same_prompts(old, game):
    """Red Cliffs is inside a Peng window, with one claim sealed and one still owed."""
    stored = CONTENTS[f"playing {game}"]
    last = stored["last answer"]
    token = stored["tokens"][last["seat"]]
    assert await old.answer(token, last["prompt"], last["option"]) == "accepted"

    seats = [await old.join(stored["id"], token=token) for token in stored["tokens"]]
    await play_out(seats)

    assert [seat.updates[0].prompt.id for seat in seats] == stored["open prompts"]


async def test_a_game_in_play_is_paused_changes_hands_and_is_tallied_like_a_new_one(old, tmp_path):
    stored = CONTENTS["playing battle-of"]
    first, second = stored["tokens"]
    await old.tables.Pause(tables.PauseRequest(token=first))
    code = (await old.lobby.OfferSeat(lobby.OfferSeatRequest(token=second))).code
    newcomer = await old.join("", seat_code=code, name="Cy", player_key="c", request_id="r")
    await old.tables.Resign(tables.ResignRequest(token=newcomer.token))

    request = lobby.GetRecordRequest(table_id=stored["id"], newest_format=2)
    record = parse_record((await old.lobby.GetRecord(request)).text, GAMES)
    assert (record.names, record.resigned_seat) == (("Ann", "Cy"), 1)
    assert {line.name for line in (await old.table(stored["id"])).tally} == {"Ann", "周瑜"}
    assert (tmp_path / "journal.format-1.sqlite3").exists()


async def test_a_waiting_table_has_its_settings_seats_and_chat(old):
    stored = CONTENTS["waiting"]
    host = await old.join(stored["id"], token=stored["tokens"][0])
    table = await host.next("table")
    assert [(seat.name, seat.bot_level, seat.host) for seat in table.seats] == [
        ("Ann", "", True),
        ("周瑜", "", False),
        ("", "", False),
        ("Bot Ash", "hard", False),
    ]
    assert (table.team_size, table.starting_seat, table.timers.decision.seconds) == (2, 1, 30)
    assert table.manual_start and (await host.next("chat")).text == "Ready?"
