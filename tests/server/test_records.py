"""Finished games: listed, fetched, and the same when played again."""

import random

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1.update_pb2 import Mover, Update
from battletable_games.messages import write_events
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from battletable_games.state import events_for
from tests.server.wire import play_out, refused, served

QUICK = {"game": "battle-of", "rules": {"battle_of": {"points_to_win": 1}}}


def events_of(record, seat):
    update = Update()
    for index, transition in enumerate(record.transitions()):
        events, first = events_for(seat, transition.notices), len(update.events)
        write_events(record.game, events, record.setup.rules, record.names, update)
        moved, mover = record.credit(index, transition)
        if mover:
            for event in update.events[first:]:
                event.mover.MergeFrom(Mover(seat=moved, **mover._asdict()))
    return list(update.events)


@pytest.mark.parametrize("game", GAMES)
async def test_a_record_gives_the_live_games_events_with_no_random_generator(
    wire, game, monkeypatch
):
    table_id, seats = await wire.seated_game(game)
    await refused(wire.record(table_id), "NOT_NOW", "not over")
    result, _ = await play_out(seats)
    text = await wire.record(table_id)
    monkeypatch.setattr(random.Random, "shuffle", None)
    monkeypatch.setattr(random.Random, "choice", None)

    record = parse_record(text, GAMES)

    assert list(record.winners) == result.winning_seats
    for seat in seats:
        assert events_of(record, seat.number) == seat.events


async def test_a_stored_game_keeps_its_rules_when_the_defaults_change(tmp_path, monkeypatch):
    game = GAMES["battle-of"]
    async with served(tmp_path) as wire:
        done_id, done = await wire.seated_game("battle-of")
        await play_out(done)
        record = await wire.record(done_id)
        open_id, seats = await wire.seated_game("battle-of")
        table = await wire.table(open_id)

    other = game.read_rules(lobby.CreateTableRequest(**QUICK).rules)
    monkeypatch.setattr(game, "default_rules", other)
    async with served(tmp_path, default_rules={"battle-of": other}) as wire:
        assert (await wire.create("battle-of")).table.rules.battle_of.points_to_win == 1
        assert await wire.record(done_id) == record
        again = await wire.join(done_id, token=done[0].token)
        await again.play()
        assert again.events == done[0].events
        assert (await wire.table(open_id)).rules == table.rules
        resumed = [await wire.join(open_id, token=seat.token) for seat in seats]
        await play_out(resumed)
        assert parse_record(await wire.record(open_id), GAMES).setup.rules.points_to_win == 9


async def test_records_are_listed_newest_first_in_pages(wire):
    games = [await wire.seated_game(**QUICK, title=str(number)) for number in range(3)]
    results = [(await play_out(games[number][1]))[0] for number in (1, 2, 0)]

    first = await wire.lobby.ListRecords(lobby.ListRecordsRequest(page_size=2))
    rest = await wire.lobby.ListRecords(lobby.ListRecordsRequest(page_token=first.next_page_token))

    assert [record.title for record in (*first.records, *rest.records)] == ["0", "2", "1"]
    assert not rest.next_page_token
    newest = first.records[0]
    assert (newest.table_id, newest.game) == (games[0][0], "battle-of")
    assert newest.names == ["Player 1", "Player 2"] and newest.finish_time.seconds
    assert newest.winning_seats == results[-1].winning_seats


@pytest.mark.parametrize(
    "fields", [{"page_size": -1}, {"page_token": "x"}, {"page_token": "9" * 30}]
)
async def test_a_bad_page_is_refused(wire, fields):
    await refused(wire.lobby.ListRecords(lobby.ListRecordsRequest(**fields)), "BAD_ARGUMENT")
