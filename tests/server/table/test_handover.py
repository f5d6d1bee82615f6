"""Seats that change hands, on a fake clock."""

import pytest

from battletable_server.table import arranging, interventions
from battletable_server.table.handover import decide, offer_seat
from tests.server.staging import turn, window
from tests.server.table.fake_clock import refuses


@pytest.fixture
def game(make):
    """Ann hosts, and it is Bo's turn. A bot has the third seat."""
    table = make(3, games=turn(3, active_seat=1), bots=["easy"])
    ann = table.join(name="Ann", host_token=table.host_token, player_key="ann")
    return table, ann, table.join(name="Bo", player_key="bo")


def ask(table, seat, name):
    """The asker's stream, and the request's id."""
    asker = table.join(seat=seat, name=name, ask_for_seat=True)
    return asker, table.table.message.seat_requests[-1].id


def wide(code):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in code)


@pytest.mark.parametrize("typed", [str.lower, wide, lambda code: f" {code.replace('-', ' ')} "])
def test_a_code_moves_a_player_to_another_device_once(game, typed):
    table, ann, old = game
    code = table.do(offer_seat, old.token, None)

    new = table.join(seat_code=typed(code))

    assert (new.prompt.id, new.update.red_cliffs) == (old.prompt.id, old.update.red_cliffs)
    assert old.ending == "REPLACED" and ann.notices == ["Bo moved to another device."]
    assert "has been used" in refuses("BAD_TOKEN", table.join, seat_code=code)
    table.restart()
    refuses("BAD_TOKEN", old.resume)
    assert new.resume().answer("end")


def test_a_code_that_is_wrong_old_or_superseded_says_so_and_changes_nothing(game):
    table, _, bo = game
    first, second = (table.do(offer_seat, bo.token, None) for _ in range(2))
    assert "is wrong" in refuses("BAD_TOKEN", table.join, seat_code="AAA-AAA")
    assert "lapsed" in refuses("BAD_TOKEN", table.join, seat_code=first)
    table.wait(600)
    assert "expired" in refuses("BAD_TOKEN", table.join, seat_code=second)
    assert bo.ending is None and bo.answer("end")


def test_a_name_alone_takes_no_seat(game):
    table, _, bo = game
    bo.drop()
    refuses("TABLE_FULL", table.join, name="Bo", seat=1, player_key="bo")
    asker, _ = ask(table, 1, "Bo")
    table.wait(60)
    assert [message.WhichOneof("kind") for _, message in asker.heard] == ["heartbeat"]
    asker.drop()
    assert not table.table.message.seat_requests


def test_the_host_lets_a_player_whose_device_died_back_in(game):
    table, ann, bo = game
    asker, request = ask(table, 1, "Bo")
    assert "still connected" in refuses("NOT_NOW", table.do, decide, ann.token, request, True)
    bo.drop()
    table.wait(10)

    table.do(decide, ann.token, request, True)

    assert not table.seats[1].covered and asker.answer("end")
    refuses("BAD_TOKEN", bo.resume)


def test_a_request_ends_when_its_seat_is_freed_for_being_away(make):
    table = make(3)
    table.join(name="Ann")
    table.join(name="Bo").drop()
    asker, _ = ask(table, 1, "Bo")
    table.wait(120)
    assert asker.ending == "SEAT_TAKEN" and not table.table.message.seat_requests
    assert table.join(name="Bo").all("seated")[0].seat == 1


def test_a_code_for_an_absent_players_seat_lapses_when_they_are_back(game):
    table, ann, bo = game
    refuses("NOT_NOW", table.do, offer_seat, ann.token, 1)
    bo.drop()
    code = table.do(offer_seat, ann.token, 1)
    bo.resume()
    assert "is back" in refuses("BAD_TOKEN", table.join, seat_code=code)


def test_a_guest_decides_only_while_the_host_is_away(game):
    table, ann, bo = game
    asker, request = ask(table, 2, "Cy")
    refuses("NOT_HOST", table.do, decide, bo.token, request, True)
    refuses("NOT_HOST", table.do, offer_seat, bo.token, 2)
    ann.drop()
    table.do(decide, bo.token, request, False)
    assert asker.ending == "SEAT_TAKEN" and table.seats[2].name == "Bot Ash"
    refuses("NOT_NOW", table.do, decide, bo.token, request, True)


def test_of_those_who_want_a_bots_seat_at_once_one_gets_it(game):
    table, ann, bo = game
    host = table.bot_host()
    bot, code = table.take_offer(host), table.do(offer_seat, ann.token, 2)
    (cy, first), (di, second) = ask(table, 2, "Cy"), ask(table, 2, "Di")

    table.do(decide, ann.token, first, True)

    assert cy.update.red_cliffs.hand == bot.update.red_cliffs.hand
    assert (bot.ending, di.ending) == ("REPLACED", "SEAT_TAKEN") and not host.host.leases
    assert bo.notices == ["Cy took over from Bot Ash."]
    refuses("NOT_NOW", table.do, decide, ann.token, second, True)
    assert "changed hands" in refuses("BAD_TOKEN", table.join, seat_code=code, name="Di")


@pytest.mark.parametrize("who", [{"name": "bo"}, {"name": "Nobody", "player_key": "bo"}])
def test_somebody_who_has_seen_another_hand_is_refused(game, who):
    table, ann, bo = game
    table.leave(bo.token)
    table.restart()
    code = table.do(offer_seat, ann.resume().token, 2)
    assert "knows its hand" in refuses("NOT_NOW", table.join, seat_code=code, **who)
    refuses("NOT_NOW", table.join, seat=2, ask_for_seat=True, **who)
    assert table.join(seat_code=table.do(offer_seat, ann.token, 1), **who).prompt


def test_a_host_who_changes_device_stays_the_host_and_the_old_device_does_not(game):
    table, ann, bo = game
    new = table.join(seat_code=table.do(offer_seat, ann.token, None))
    refuses("BAD_TOKEN", table.do, arranging.close_table, table.host_token)
    table.do(arranging.remove_player, new.token, 1)
    assert bo.ending == "REPLACED"


def test_a_pause_outlasts_a_change_of_hands(make):
    table = make(games=turn(), bots=["easy"])
    ann = table.join(name="Ann")
    table.do(interventions.pause, ann.token)
    table.join(seat_code=table.do(offer_seat, ann.token, None), name="Bo")
    assert table.table.message.paused_by == "Ann"


def changed_hands_in_a_window(make, hand):
    table = make(3, games=window("", hand, ""))
    first, second, _ = table.seat_everyone()
    spectator = table.watch()
    table.wait(0.5)
    new = table.join(seat_code=table.do(offer_seat, second.token, None), name="New")
    table.wait(0.5)
    assert bool(new.prompt) == (hand == "can")
    if new.prompt:
        new.answer("pass")
    table.wait(5)
    return first.heard[1:], spectator.heard


def test_a_change_of_hands_in_a_peng_window_does_not_show_who_could_claim(make):
    assert changed_hands_in_a_window(make, "can") == changed_hands_in_a_window(make, "cannot")
