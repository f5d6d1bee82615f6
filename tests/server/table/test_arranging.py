"""The waiting table, its host, and the finished table, on a fake clock."""

import pytest

from battletable.v1.table_pb2 import OCCUPANT_EMPTY, TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING
from battletable_server.table import arranging
from tests.server.table.fake_clock import refuses


def add_bots(table, token, seat=None, level="easy"):
    table.do(arranging.add_bots, token, level, seat)


def hosts(table):
    return [seat.number for seat in table.seats if seat.host]


def test_a_table_starts_when_it_is_full(make):
    table = make(3)
    first = table.join()
    add_bots(table, table.host_token, seat=2)
    assert [message.WhichOneof("kind") for _, message in first.heard] == ["seated", *["table"] * 2]
    last = table.join()
    assert [message.WhichOneof("kind") for _, message in last.heard] == ["seated", "update"]
    assert first.update.table.status == TABLE_STATUS_PLAYING
    refuses("TABLE_FULL", table.join)


def test_a_manual_table_waits_for_its_host(make):
    table = make(manual_start=True)
    host = table.join(host_token=table.host_token)
    assert "empty: 1" in refuses("NOT_NOW", table.do, arranging.start, host.token)
    guest = table.join()
    assert table.table.message.status == TABLE_STATUS_WAITING
    refuses("NOT_HOST", table.do, arranging.start, guest.token)
    table.do(arranging.start, host.token)
    assert guest.update.revision == 1
    refuses("NOT_NOW", table.do, arranging.start, host.token)


def test_a_seat_can_be_chosen_and_changed(make):
    table = make(4, team_size=2)
    mover, other = table.join(seat=3, host_token=table.host_token), table.join()
    assert [seat.side for seat in table.seats] == [0, 1, 0, 1]
    assert "1, 2" in refuses("SEAT_TAKEN", table.join, seat=3)
    refuses("BAD_ARGUMENT", table.join, seat=4)
    refuses("SEAT_TAKEN", table.do, arranging.choose_seat, mover.token, 0)
    refuses("BAD_ARGUMENT", table.do, arranging.choose_seat, mover.token, -1)

    table.do(arranging.choose_seat, mover.token, 2)

    assert [seated.seat for seated in mover.all("seated")] == [3, 2]
    assert hosts(table) == [2] and not table.seats[2].away
    assert other.all("table")[-1].seats[3].occupant == OCCUPANT_EMPTY


def test_only_the_host_adds_and_removes_bots(make):
    table = make(4, manual_start=True)
    guest, program = table.join(), table.join(bot=True)
    refuses("NOT_HOST", add_bots, table, guest.token)
    assert "easy, normal" in refuses("BAD_ARGUMENT", add_bots, table, table.host_token, None, "x")
    add_bots(table, table.host_token)
    assert [seat.bot_level for seat in table.seats] == ["", "", "easy", "easy"]
    refuses("TABLE_FULL", add_bots, table, table.host_token)
    refuses("NOT_HOST", table.do, arranging.remove_bot, guest.token, 2)
    refuses("NOT_NOW", table.do, arranging.remove_bot, table.host_token, 0)

    table.do(arranging.remove_bot, table.host_token, 2)
    table.do(arranging.remove_bot, table.host_token, 1)

    assert table.table.roster.empty_seats == [1, 2] and program.ending == "REPLACED"


def test_names_are_made_distinct(make):
    table = make(6, bots=["easy", "easy"])
    for name in ("Ann", " ann ", "", "Bot Ash"):
        table.join(name=name)
    names = [seat.name for seat in table.seats]
    assert names == ["Ann", "ann 2", "Player 1", "Bot Ash 2", "Bot Ash", "Bot Elm"]


def test_the_role_passes_to_a_person_who_is_here_when_the_host_leaves(make):
    table = make(5)
    host = table.join(host_token=table.host_token)
    table.join(bot=True)
    table.join().drop()
    heir = table.join()

    table.leave(host.token)

    assert hosts(table) == [3]
    refuses("BAD_TOKEN", add_bots, table, table.host_token)
    refuses("BAD_TOKEN", table.join, host_token=table.host_token)
    add_bots(table, heir.token)


def test_a_host_without_a_seat_can_leave_too(make):
    table = make(3)
    table.join()
    assert hosts(table) == []
    table.leave(table.host_token)
    assert hosts(table) == [0]


def test_a_host_who_stays_away_loses_the_seat_and_the_role(make):
    table = make(3)
    host, _ = table.join(host_token=table.host_token), table.join()
    host.drop()
    table.wait(119)
    assert hosts(table) == [0]
    table.wait(1)
    assert hosts(table) == [1] and table.seats[0].occupant == OCCUPANT_EMPTY


def test_a_waiting_table_is_cleared_when_the_last_one_leaves(make):
    table = make()
    spectator = table.watch()
    table.leave(table.join(host_token=table.host_token).token)
    assert spectator.ending == "TABLE_CLOSED" and table.journal.find("TEST") is None


def test_a_waiting_table_is_cleared_only_when_nobody_is_connected(make):
    table = make()
    person = table.join()
    table.wait(100_000)
    person.drop()
    table.wait(599)
    assert not table.table.closed
    table.wait(1)
    assert table.table.closed


def test_hints_are_allowed_to_one_person_or_by_the_host(make):
    table, generous = make(3), make(hints=True)
    table.join(), table.join(bot=True)
    assert table.table.message.hints and not table.table.message.hints_allowed
    assert generous.table.message.hints_allowed
    table.join(), generous.seat_everyone()
    assert not table.table.message.hints and generous.table.message.hints


@pytest.mark.parametrize("host_is_seated", [True, False])
def test_at_a_finished_table_the_role_passes_to_somebody_who_stays(make, host_is_seated):
    table = make()
    seats = [table.join(host_token=table.host_token if host_is_seated else ""), table.join()]
    table.play_to_the_end(seats)
    assert [seat.ending for seat in seats] == ["OK", "OK"]
    stayer = table.stay(seats[1].token)
    assert [seat.away for seat in stayer.all("table")[0].seats] == [True, False]
    table.wait(29)
    assert hosts(table) != [1]
    table.wait(1)
    assert hosts(table) == [1]


def test_a_finished_table_leaves_memory_and_stays_on_disk(make):
    table = make()
    seats = table.seat_everyone()
    table.play_to_the_end(seats)
    table.wait(10)
    assert table.table.closed

    table.restart()

    again = seats[0].resume()
    assert again.ending == "OK" and again.update.result == seats[0].update.result
    assert again.update.revision == seats[0].update.revision
