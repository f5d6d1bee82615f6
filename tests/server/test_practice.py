"""Playing on from a finished game's position, and taking a move back."""

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_coach.timeline import Timeline
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from tests.server.test_standings import QUICK, standings
from tests.server.wire import play_out, random_bots, refused, served


def play_on(wire, bots=("easy",), **position):
    request = lobby.CreateTableRequest(position=position, bots=bots, pace="PACE_FAST")
    return wire.lobby.CreateTable(request)


def take_back(wire, seat):
    return wire.tables.TakeBack(tables.TakeBackRequest(token=seat.token))


@pytest.mark.parametrize(("game", "source"), [("red-cliffs", "record"), ("battle-of", "table_id")])
async def test_a_game_goes_on_from_a_finished_games_position(wire, game, source):
    table_id, seats = await wire.seated_game(**(QUICK if game == "battle-of" else {}), seed=1)
    await play_out(seats)
    text = await wire.record(table_id)
    timeline = Timeline(parse_record(text, GAMES))
    step = timeline.decisions(1)[-1]
    then = timeline.scene(step, 1, asking=True)

    made = await play_on(
        wire, step=step, seat=1, **{source: text if source == "record" else table_id}
    )

    seat = await wire.join(made.table.id, name="Ann", player_key="a")
    async with random_bots(wire.server.address):
        await seat.play()
    first = seat.updates[0]
    assert GAMES[game].read_view(first, then.rules).hand == then.view.hand
    assert [GAMES[game].read_move(option) for option in first.prompt.options] == list(then.moves)
    assert len(first.events) == len(then.history) and first.table.practice
    assert not await standings(wire, game) and not (await wire.table(made.table.id)).tally
    assert (await wire.lobby.ListRecords(lobby.ListRecordsRequest())).records[0].practice
    assert parse_record(await wire.record(made.table.id), GAMES).title == "(practice)"


async def test_those_who_waited_for_the_start_are_sent_the_position(wire):
    table_id, seats = await wire.seated_game(**QUICK)
    await play_out(seats)
    position = {"table_id": table_id, "step": 1, "seat": 0}
    made = await wire.lobby.CreateTable(
        lobby.CreateTableRequest(position=position, bots=["easy"], manual_start=True)
    )
    seat, spectator = await wire.join(made.table.id), wire.watch(made.table.id)
    await spectator.next("table")

    await wire.lobby.StartTable(lobby.StartTableRequest(token=made.host_token))

    assert (await seat.next("update")).prompt.id and (await spectator.next("update")).events


async def test_a_position_that_cannot_be_played_is_refused(wire):
    table_id, seats = await wire.seated_game(**QUICK)
    await refused(play_on(wire, table_id=table_id), "NOT_NOW", "not over")
    await play_out(seats)
    last = len(parse_record(await wire.record(table_id), GAMES).steps) - 1
    for wrong, words in (
        ({"step": last}, "not in play"),
        ({"step": -1}, "not in play"),
        ({"seat": 2}, "no seat 2"),
        ({"bots": []}, "1 in all"),
        ({"bots": ["wise"]}, "no bot level"),
    ):
        await refused(play_on(wire, table_id=table_id, **wrong), "BAD_ARGUMENT", words)
    await refused(play_on(wire, record="Dear diary"), "BAD_ARGUMENT", "cannot be read")
    await refused(play_on(wire, table_id="NOPE"), "UNKNOWN_TABLE")


async def test_a_move_is_taken_back_for_good_and_the_game_does_not_count(tmp_path):
    async with served(tmp_path) as wire:
        table_id = (await wire.create(**QUICK, bots=["easy"])).table.id
        seat = await wire.join(table_id, name="Ann", player_key="a")
        before, spectator = await seat.next("update"), wire.watch(table_id)
        await spectator.next("update")
        assert before.table.take_backs and not before.table.practice
        await refused(take_back(wire, seat), "NOT_NOW", "no move")
        await wire.answer(seat.token, 1, 1)
        await seat.next("update")

        await take_back(wire, seat)

        after = await seat.next("update")
        assert after.rewound and after.table.practice and (await spectator.next("update")).rewound
        for field in ("revision", "events", "battle_of", "prompt"):
            assert getattr(after, field) == getattr(before, field)

    async with served(tmp_path) as wire, random_bots(wire.server.address):
        assert await wire.answer(seat.token, 1, 2) == "accepted"
        await (await wire.join(table_id, token=seat.token)).play()
        assert not await standings(wire)


async def test_a_deployment_is_taken_back_whole(wire):
    table_id = (await wire.create(**QUICK, bots=["easy"])).table.id
    seat = await wire.join(table_id)
    update = before = await seat.next("update")
    for _ in range(4):
        await wire.answer(seat.token, update.prompt.id, 1)
        update = await seat.next("update")

    await take_back(wire, seat)

    after = await seat.next("update")
    assert after.rewound and (after.battle_of, after.prompt) == (before.battle_of, before.prompt)
    await refused(take_back(wire, seat), "NOT_NOW", "no move")


async def test_a_client_that_missed_a_take_back_is_told_when_it_resumes(wire):
    table_id = (await wire.create(**QUICK, bots=["easy"])).table.id
    seat = await wire.join(table_id)
    before = await seat.next("update")
    await wire.answer(seat.token, 1, 1)
    seen = (await seat.next("update")).revision
    seat.call.cancel()
    await take_back(wire, seat)

    after = await (await wire.join(table_id, token=seat.token, after_revision=seen)).next("update")

    assert after.rewound and (after.revision, after.events) == (before.revision, before.events)


@pytest.mark.parametrize("bot", [False, True])
async def test_no_move_is_taken_back_from_another_client(wire, bot):
    table_id = (await wire.create(**QUICK)).table.id
    seat, _ = await wire.join(table_id), await wire.join(table_id, bot=bot)
    assert await wire.answer(seat.token, 1, 1) == "accepted"
    assert not (await wire.table(table_id)).take_backs
    await refused(take_back(wire, seat), "NOT_NOW", "alone")
