"""The lobby, chat, spectators and rematches, over real connections."""

import grpc

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_pb2
from battletable.v1 import table_service_pb2 as tables
from battletable_games.registry import GAMES
from tests.server.wire import Follower, eventually, play_out, random_bots, refused
from tests.support.running_server import BOT_LEVELS


def say(wire, seat, text):
    return wire.tables.Say(tables.SayRequest(token=seat.token, text=text))


def call_rematch(wire, token):
    return wire.lobby.StartRematch(lobby.StartRematchRequest(token=token))


async def test_the_games_are_listed_with_their_shapes_and_rules(wire):
    listed = await wire.lobby.ListGames(lobby.ListGamesRequest())
    assert [(game.id, len(game.shapes)) for game in listed.games] == [
        ("red-cliffs", 11),
        ("battle-of", 1),
    ]
    assert listed.games[1].rules.battle_of.points_to_win == 9
    assert listed.bot_levels == list(BOT_LEVELS)


async def test_a_table_shows_all_its_settings(wire):
    timers = {"decision": {"seconds": 20}, "claim": {}}
    fields = {"title": "Game [/] night", "starting_seat": 3, "manual_start": True, "seed": 0}
    made = await wire.create(seats=4, team_size=2, bots=["easy", "hard"], timers=timers, **fields)
    table = made.table
    assert (table.title, table.starting_seat, table.team_size) == ("Game [/] night", 3, 2)
    assert table.manual_start and table.seeded and table.pace == table_pb2.PACE_FAST
    assert [seat.bot_level for seat in table.seats] == ["", "", "easy", "hard"]
    assert [value.ToMilliseconds() for _, value in table.timers.ListFields()] == [
        *(20_000, 0, 1500, 5000)
    ]
    assert table.rules.red_cliffs.target_alone and len(table.rule_changes) == 1
    assert list((await wire.lobby.ListTables(lobby.ListTablesRequest())).tables) == [table]


async def test_the_lobby_follows_a_table_through_its_life(wire):
    watcher = Follower(wire, wire.lobby.WatchTables(lobby.WatchTablesRequest()))

    async def hear(statuses):
        while [table.status for table in (await watcher.next("list")).tables] != statuses:
            pass

    await hear([])
    made = await wire.create(seats=3, manual_start=True)
    await hear([table_pb2.TABLE_STATUS_WAITING])
    host = await wire.join(made.table.id, host_token=made.host_token)
    await wire.lobby.AddBots(lobby.AddBotsRequest(token=host.token, level="easy"))
    await wire.lobby.RemoveBot(lobby.RemoveBotRequest(token=made.host_token, seat=2))
    await wire.lobby.ChooseSeat(lobby.ChooseSeatRequest(token=host.token, seat=2))
    await wire.lobby.AddBots(lobby.AddBotsRequest(token=host.token, level="easy", seat=0))
    await wire.lobby.StartTable(lobby.StartTableRequest(token=host.token))
    await hear([table_pb2.TABLE_STATUS_PLAYING])
    status = await wire.status()
    assert (status.playing_tables, status.person_seats, status.bot_seats) == (1, 1, 2)
    async with random_bots(wire.server.address):
        await host.play()
    await hear([])


async def test_the_same_seed_deals_the_same_cards_and_no_seed_does_not(wire):
    async def hand(**fields):
        _, seats = await wire.seated_game(**fields)
        view = (await seats[0].next("update")).red_cliffs
        return [*view.hand, *view.pile_a]

    assert await hand(seed=7) == await hand(seed=7) != await hand(seed=8)
    assert await hand() != await hand()


async def test_a_spectator_may_come_in_mid_game_and_sees_no_hand(wire):
    table_id, seats = await wire.seated_game()
    spectator = wire.watch(table_id)
    first = await spectator.next("update")
    assert first.events and first.table.spectators == 1 and not first.red_cliffs.hand
    await play_out([*seats, spectator])

    late = wire.watch(table_id, after_revision=first.revision)
    await late.play()
    assert late.events == spectator.events[len(first.events) :]


async def test_chat_reaches_every_stream_as_it_was_written_and_is_sent_again_on_join(wire):
    table_id = (await wire.create(seats=3)).table.id
    speaker, spectator = await wire.join(table_id, name="周瑜"), wire.watch(table_id)
    await spectator.next("table")
    await refused(say(wire, speaker, "  "), "BAD_ARGUMENT", "empty")
    await say(wire, speaker, "[/] سلام 👩‍👩‍👧")
    line = table_pb2.ChatLine(number=1, seat=0, name="周瑜", text="[/] سلام 👩‍👩‍👧")
    for stream in (speaker, spectator, await wire.join(table_id)):
        assert await stream.next("chat") == line


async def test_a_replaced_stream_is_told_not_to_retry(wire):
    table_id, (old, _) = await wire.seated_game()
    await wire.join(table_id, token=old.token)
    assert (await refused(old.call, "REPLACED")).code() == grpc.StatusCode.ABORTED
    assert not (await wire.table(table_id)).seats[0].away


async def test_a_bot_covers_a_stream_that_ends_and_the_game_finishes(wire):
    async with random_bots(wire.server.address) as offers:
        _, (leaver, stayer) = await wire.seated_game(timers={"away": {}})
        leaver.call.cancel()
        await stayer.play()
    assert [offer.level for offer in offers] == ["normal"]


async def test_a_rematch_keeps_those_who_stay_and_fills_the_gaps_with_bots(wire):
    made = await wire.create(seats=4, team_size=2, bots=["easy"], seed=1, title="Again")
    table_id = made.table.id
    host = await wire.join(table_id, host_token=made.host_token, name="Ann")
    quitter, guest = await wire.join(table_id), await wire.join(table_id, name="Cy")
    await refused(wire.stay(table_id, host.token).call, "NOT_NOW", "no result yet")
    await refused(call_rematch(wire, host.token), "NOT_NOW")
    async with random_bots(wire.server.address):
        await play_out([host, quitter, guest])
        await refused(wire.join(table_id), "NOT_NOW", "over")
        staying, watching = wire.stay(table_id, guest.token), wire.stay(table_id)
        assert (await staying.next("table")).status == table_pb2.TABLE_STATUS_FINISHED
        await watching.next("table")
        await say(wire, guest, "Again?")
        assert (await watching.next("chat")).text == "Again?"
        await refused(call_rematch(wire, guest.token), "NOT_HOST")

        mine = (await call_rematch(wire, host.token)).rematch

        theirs, spectators = await staying.next("rematch"), await watching.next("rematch")
        assert await staying.call.read() is grpc.aio.EOF
        assert spectators == tables.Rematch(table_id=mine.table_id)
        assert (await call_rematch(wire, host.token)).rematch == mine
        assert await wire.stay(table_id, guest.token).next("rematch") == theirs
        assert await wire.stay(table_id, quitter.token).next("rematch") == spectators
        table = await wire.table(mine.table_id)
        assert [(seat.name, seat.bot_level, seat.host) for seat in table.seats] == [
            ("Ann", "", True),
            ("Bot Elm", "normal", False),
            ("Cy", "", False),
            ("Bot Ash", "easy", False),
        ]
        assert (table.title, table.team_size, table.rules) == ("Again", 2, made.table.rules)
        again = [await wire.join(mine.table_id, token=each.token) for each in (mine, theirs)]
        assert [seat.number for seat in again] == [0, 2]
        await play_out(again)
        assert again[0].updates[0].red_cliffs.hand != host.updates[0].red_cliffs.hand


async def test_a_table_of_bots_alone_plays_itself_out(wire):
    async with random_bots(wire.server.address):
        for game in GAMES:
            await wire.create(game, bots=["easy", "easy"], pace=table_pb2.PACE_NORMAL)

        async def both_are_recorded():
            return len((await wire.lobby.ListRecords(lobby.ListRecordsRequest())).records) == 2

        await eventually(both_are_recorded)
