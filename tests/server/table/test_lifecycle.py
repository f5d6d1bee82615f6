"""The states that a table, a seat and its bot go through, on a fake clock."""

import ast
from pathlib import Path

import pytest

import battletable_server
from battletable_server.table import arranging
from battletable_server.table.lifecycle import TableState
from battletable_server.table.seat_state import BotState, SeatState
from tests.server.staging import turn, window


def test_one_persons_game_goes_to_disk_by_steps_and_comes_back(make):
    table = make(games=turn(), bots=["easy"])
    assert table.table.life.state is TableState.WAITING
    person = table.join()
    assert table.table.life.state is TableState.PLAYING
    person.drop()
    assert table.table.life.state is TableState.PEOPLE_AWAY
    table.wait(60)
    assert table.table.life.state is TableState.SUSPENDED
    table.wait(3600)
    assert table.table.life.state is TableState.CLOSED
    table.restart()
    assert table.table.life.state is TableState.ARCHIVED
    person.resume()
    assert table.table.life.state is TableState.PLAYING


def test_an_archived_game_that_its_person_left_is_not_forgotten_on_disk(make):
    table = make(games=turn(), bots=["easy"])
    person = table.join()
    person.drop()
    table.wait(3600)
    table.restart()

    table.leave(person.token)

    assert table.table.life.state is TableState.ABANDONED
    assert table.journal.open_entries(), "a restart at this moment would never clear it"


def test_a_game_of_bots_is_not_abandoned_when_its_seatless_host_leaves(make):
    table = make(games=turn(), bots=["easy", "easy"])
    table.do(arranging.leave, table.host_token)
    assert table.table.life.state is TableState.PLAYING


def test_a_seat_is_excused_only_until_the_others_have_had_time_to_come_back(make):
    table = make(games=turn())
    first, second = table.seat_everyone()
    seat = table.table.seating.seats[0]
    assert seat.state is SeatState.PRESENT
    first.drop()
    assert seat.state is SeatState.AWAY
    second.drop()
    assert seat.state is SeatState.EXCUSED
    second.resume()
    assert seat.state is SeatState.EXCUSED
    table.wait(20)
    assert seat.state is SeatState.COVERED
    first.resume()
    assert seat.state is SeatState.PRESENT


def test_a_covered_seat_that_answers_a_claim_is_reclaiming(make):
    table = make(3, games=window("", "can", ""), timers={"away": 0.5})
    _, claimant, _ = table.seat_everyone()
    claimant.drop()
    table.wait(0.5)
    claimant.answer("peng")
    assert table.table.seating.seats[1].state is SeatState.RECLAIMING and table.seats[1].covered


def test_a_seats_bot_is_wanted_leased_late_and_dismissed(make):
    table = make(games=turn(active_seat=1), bots=["easy"])
    bot = table.table.seating.seats[1].bot
    person = table.join()
    assert bot.state is BotState.WANTED
    host = table.bot_host()
    assert bot.state is BotState.LEASED
    table.wait(30)
    assert bot.state is BotState.LATE
    table.pool.remove(host.host)
    table.wait(0)
    assert bot.state is BotState.WANTED
    person.drop()
    table.wait(60)
    assert bot.state is BotState.UNWANTED


@pytest.mark.parametrize("owner", ["lifecycle.py", "seat_state.py"])
def test_no_other_file_writes_a_state(owner):
    def written(path, by_self):
        return {
            node.attr
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if (ast.unparse(node.value) == "self") == by_self
        }

    package = Path(battletable_server.__file__).parent
    fields = written(package / "table" / owner, by_self=True)
    assert "state" in fields
    for path in package.rglob("*.py"):
        assert not fields & written(path, by_self=False), path
