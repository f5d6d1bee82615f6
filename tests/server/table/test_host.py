"""What a table's host may do, and resigning, on a fake clock."""

import pytest

from battletable.v1.lobby_service_pb2 import ChangeTableRequest
from battletable_server.table import arranging
from battletable_server.table.interventions import resign
from tests.server.staging import turn, window
from tests.server.table.fake_clock import refuses


@pytest.fixture
def room(make):
    """Ann hosts, Bo is a guest, and the third seat is empty."""
    table = make(4, bots=["easy"], manual_start=True)
    return table, table.join(name="Ann", host_token=table.host_token), table.join(name="Bo")


def names(table):
    return [seat.name for seat in table.seats]


def change(table, host, **settings):
    table.do(arranging.change_table, host.token, ChangeTableRequest(**settings))


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        (arranging.remove_player, [0]),
        (arranging.swap_seats, [0, 1]),
        (arranging.shuffle_seats, []),
        (arranging.change_table, [ChangeTableRequest(title="Mine")]),
        (arranging.pass_host, [1]),
        (arranging.close_table, []),
    ],
)
def test_a_guest_is_refused(room, command, arguments):
    table, _, guest = room
    before = table.table.message
    assert "host" in refuses("NOT_HOST", table.do, command, guest.token, *arguments)
    assert table.table.message == before


def test_a_removed_player_loses_the_seat_and_all_are_told(room):
    table, ann, bo = room
    table.do(arranging.remove_player, ann.token, 1)
    assert bo.ending == "REPLACED" and names(table) == ["Ann", "", "", "Bot Ash"]
    assert ann.notices == ["Bo was removed by the host."]
    refuses("BAD_TOKEN", table.join, token=bo.token)
    for seat in (0, 1, 3):
        refuses("NOT_NOW", table.do, arranging.remove_player, ann.token, seat)


def test_swapped_and_shuffled_players_keep_their_tokens_and_the_host_the_role(room):
    table, ann, bo = room
    table.do(arranging.swap_seats, ann.token, 0, 1)
    assert names(table) == ["Bo", "Ann", "", "Bot Ash"]
    orders = set()
    for _ in range(20):
        table.do(arranging.shuffle_seats, ann.token)
        orders.add(tuple(names(table)))
        at = [table.seats[each.all("seated")[-1].seat] for each in (ann, bo)]
        assert [(seat.name, seat.host) for seat in at] == [("Ann", True), ("Bo", False)]
    assert len(orders) > 3 and len({seated.token for seated in bo.all("seated")}) == 1


def test_settings_change_until_the_start_and_are_stored(room):
    table, ann, bo = room
    assert "do not fit" in refuses("NOT_NOW", change, table, ann, seats=2)
    refuses("BAD_ARGUMENT", change, table, ann, team_size=3)

    change(table, ann, seats=3, title="Late", timers={"decision": {"seconds": 30}})

    shown = bo.all("table")[-1]
    assert (shown.title, shown.timers.decision.seconds, shown.timers.claim.seconds) == (
        "Late",
        30,
        8,
    )
    assert shown.rules.red_cliffs.max_rounds == 1
    table.restart()
    assert (table.table.message.title, names(table)) == ("Late", ["Ann", "Bo", "Bot Ash"])
    table.do(arranging.start, ann.token)
    assert "too late" in refuses("NOT_NOW", change, table, ann, title="Later")


def test_spectators_talk_once_the_host_allows_it(make):
    table = make(games=turn())
    host, _ = table.join(host_token=table.host_token), table.join()

    def speak():
        table.do(lambda table, now: table.chat.say_as_spectator("Eve", "Hi", now))

    assert "host can allow" in refuses("BAD_TOKEN", speak)
    change(table, host, spectators_talk=True)
    speak()
    table.restart()
    line = host.resume().all("chat")[-1]
    assert (line.name, line.text, line.spectator) == ("Eve (watching)", "Hi", True)


def test_the_role_passes_to_a_person_and_the_new_host_closes_the_table(room):
    table, ann, bo = room
    refuses("NOT_NOW", table.do, arranging.pass_host, ann.token, 3)
    table.do(arranging.pass_host, ann.token, 1)
    refuses("NOT_HOST", table.do, arranging.close_table, ann.token)
    refuses("BAD_TOKEN", table.do, arranging.close_table, table.host_token)
    table.do(arranging.close_table, bo.token)
    assert ann.ending == "TABLE_CLOSED" and table.journal.find("TEST") is None


def test_resigning_ends_a_game_of_two_for_good(make):
    table = make(games=window("", "can"))
    ann, bo = table.join(name="Ann"), table.join(name="Bo")

    table.do(resign, ann.token)

    assert (bo.update.result.winning_seats, bo.update.result.resigned_seat) == ([1], 0)
    assert bo.ending == "OK" and bo.prompt is None and bo.notices == ["Ann resigned."]
    table.restart()
    again = bo.resume()
    assert (again.update.revision, again.update.result) == (bo.update.revision, bo.update.result)
    assert [(line.name, line.wins) for line in again.update.table.tally] == [("Bo", 1), ("Ann", 0)]
    refuses("NOT_NOW", table.do, resign, bo.token)


def test_a_larger_game_cannot_be_resigned(make):
    table = make(3, games=turn(3))
    assert "two seats" in refuses("NOT_NOW", table.do, resign, table.seat_everyone()[0].token)
