"""Who won: the tally over rematches, the standings, and whose moves were whose."""

import asyncio
import json

import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable.v1.table_pb2 import TABLE_STATUS_WAITING
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from battletable_server.journal.ratings import rated
from battletable_server.table.credit import Player
from tests.server.wire import play_out, random_bots, refused, served
from tests.support import commands

QUICK = {"game": "battle-of", "rules": {"battle_of": {"points_to_win": 1}}}


async def standings(wire, game="battle-of"):
    return (await wire.lobby.GetStandings(lobby.GetStandingsRequest(game=game))).players


async def ann_and_bo(wire, **settings):
    made = await wire.create(**QUICK, **settings)
    ann = await wire.join(made.table.id, name="Ann", player_key="a", host_token=made.host_token)
    return made.table.id, ann, await wire.join(made.table.id, name="Bo", player_key="b")


def resign(wire, seat):
    return wire.tables.Resign(tables.ResignRequest(token=seat.token))


async def test_a_rematch_gathers_and_the_tally_and_standings_follow(tmp_path):
    async with served(tmp_path) as wire:
        table_id, ann, bo = await ann_and_bo(wire)
        await resign(wire, bo)
        request = lobby.StartRematchRequest(token=ann.token, gather=True)
        next_game = (await wire.lobby.StartRematch(request)).rematch

    async with served(tmp_path) as wire:
        waiting = await wire.table(next_game.table_id)
        assert waiting.status == TABLE_STATUS_WAITING
        assert [seat.name for seat in waiting.seats] == ["Ann", "Bo"]
        bos_seat = await wire.stay(table_id, bo.token).next("rematch")
        bo = await wire.join(waiting.id, token=bos_seat.token)
        await wire.lobby.StartTable(lobby.StartTableRequest(token=next_game.token))
        await resign(wire, bo)

    async with served(tmp_path) as wire:
        tally, players = (await wire.table(waiting.id)).tally, await standings(wire)
        for lines in (tally, players):
            assert [(each.name, each.games, each.wins) for each in lines] == [
                ("Ann", 2, 2),
                ("Bo", 2, 0),
            ]
        assert players[0].rating > 1500 > players[1].rating and players[0].provisional
        assert not await standings(wire, "red-cliffs")
        await refused(standings(wire, "go"), "BAD_ARGUMENT", "no game")


@pytest.mark.parametrize("settings", [{"seed": 0}, {"private": True}])
async def test_seeded_and_private_games_do_not_count(wire, settings):
    _, ann, _ = await ann_and_bo(wire, **settings)
    await resign(wire, ann)
    assert not await standings(wire)


async def test_whoever_made_the_moves_has_the_credit(wire):
    table_id, ann, bo = await ann_and_bo(wire, timers={"away": {}})
    async with random_bots(wire.server.address):
        bo.call.cancel()
        await ann.play()

    movers = {event.mover.name for event in ann.events if event.mover.seat == 1}
    assert movers == {"Bo's stand-in"}
    assert {(each.name, each.bot) for each in await standings(wire)} == {
        ("Ann", False),
        ("normal", True),
    }
    assert {line.name for line in (await wire.table(table_id)).tally} == {"Ann", *movers}
    text = (
        await wire.lobby.GetRecord(lobby.GetRecordRequest(table_id=table_id, newest_format=2))
    ).text
    assert {mover.name for mover in parse_record(text, GAMES).other_movers.values()} == movers
    assert (await wire.record(table_id)).startswith("battletable record: 1")


async def test_finished_games_are_listed_with_their_scores(wire):
    _, *seats = await ann_and_bo(wire)
    await play_out(seats)
    resigned, ann, _ = await ann_and_bo(wire)
    await resign(wire, ann)

    newest, oldest = (await wire.lobby.ListRecords(lobby.ListRecordsRequest())).records

    assert oldest.scores == [army.points for army in seats[0].updates[-1].battle_of.armies]
    assert newest.HasField("resigned_seat") and not oldest.HasField("resigned_seat")
    await refused(wire.record(resigned), "NOT_NOW", "newest_format")


def test_a_team_shares_its_result_and_a_level_counts_once_for_each_seat():
    ann, easy = Player("a", "Ann", False), Player("e", "easy", True)
    after = {}
    for _ in range(20):
        after |= rated(after, [[ann, None], [easy, easy]], winner=0)
    assert [(each.games, each.wins) for each in after.values()] == [(20, 20), (40, 0)]
    assert after["a"].rating > 1500 > after["e"].rating and not after["a"].provisional


async def test_the_command_prints_the_standings(wire):
    _, _, bo = await ann_and_bo(wire)
    await resign(wire, bo)

    text, as_json = await asyncio.gather(
        *(
            asyncio.to_thread(commands.run, "standings", wire.server.address, *flags)
            for flags in ([], ["--game", "battle-of", "--json"])
        )
    )

    ann, _ = json.loads(as_json.stdout)["players"]
    assert (ann["name"], ann["games"], ann["wins"]) == ("Ann", 1, 1)
    assert f"1 {ann['rating']:.0f}? 1 1 Ann" in " ".join(text.stdout.split())
    assert "red-cliffs\nNo game has counted" in text.stdout
