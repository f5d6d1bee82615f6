"""Pauses, by a person or by silence, and the server's own lost time, on a fake clock."""

import pytest

from battletable_server.table import arranging, arrivals
from battletable_server.table.interventions import pause, resume
from battletable_server.table.table import Table
from tests.server.staging import turn, window
from tests.server.table.fake_clock import refuses, seconds


def test_a_pause_stops_every_clock_through_a_restart_and_anybody_ends_it(make):
    table = make(games=turn())
    table.bot_host()
    ann, bo = table.join(name="Ann"), table.join(name="Bo")
    asked, spectator = ann.prompt, table.watch()
    table.wait(80)

    table.do(pause, bo.token)

    assert spectator.all("table")[-1].paused_by == "Bo" and ann.prompt is None
    assert ann.notices == spectator.notices == ["Bo paused the game."]
    table.wait(1000)
    table.restart()
    ann, bo = ann.resume(), bo.resume()
    table.do(arrivals.say, ann.token, "Back?")
    table.wait(1000)
    assert table.table.message.paused and ann.prompt is None and table.steps == [""]

    table.do(resume, ann.token)

    assert ann.prompt == asked and seconds(ann.prompt.time_left) == 90
    assert bo.notices[-1] == "Ann resumed the game." and not bo.all("table")[-1].paused


def test_no_bot_is_asked_or_moved_for_during_a_pause(make):
    table = make(games=turn(active_seat=1), bots=["easy"])
    host, person = table.bot_host(), table.join()
    bot = table.take_offer(host)
    table.do(pause, person.token)
    table.wait(1000)
    assert bot.prompt is None and table.steps == [""]
    table.do(resume, person.token)
    assert bot.answer("end")


def test_an_answer_that_was_on_its_way_is_kept_and_does_not_end_the_pause(make):
    table = make(games=turn())
    ann, bo = table.seat_everyone()
    prompt, option = ann.prompt, ann.option("discard R2")
    table.do(pause, bo.token)
    assert ann.answer(option, prompt)
    assert table.table.message.paused and ann.prompt is None and len(table.steps) == 2


def test_only_a_person_in_a_game_may_pause(make):
    table = make(games=turn())
    person = table.join()
    assert "no game in play" in refuses("NOT_NOW", table.do, pause, person.token)
    program = table.join(bot=True)
    assert "joined as a bot" in refuses("NOT_NOW", table.do, pause, program.token)
    refuses("BAD_TOKEN", table.do, pause, table.host_token)


def test_a_pause_ends_when_the_last_person_leaves(make):
    table = make(games=turn())
    person, _ = table.join(), table.join(bot=True)
    table.do(pause, person.token)
    table.do(arranging.leave, person.token)
    assert not table.table.message.paused


@pytest.mark.parametrize("sign_of_life", ["move", "chat", "key"])
def test_a_silent_room_is_paused_until_a_sign_of_life(make, sign_of_life):
    table = make(games=turn())
    host = table.bot_host()
    ann, bo = table.seat_everyone()

    table.wait(100_000)

    assert table.table.message.paused and not table.table.message.paused_by
    assert "nobody is playing" in bo.notices[-1]
    assert table.steps == [""] and not host.all("offer")
    if sign_of_life == "move":
        ann.answer("discard R2")
    elif sign_of_life == "chat":
        table.do(arrivals.say, bo.token, "Dinner is over")
    else:
        bo.press_a_key()
    assert not table.table.message.paused and seconds(ann.prompt.time_left) == 90


def test_when_the_last_player_falls_silent_the_covering_bots_stop_too(make):
    table = make(games=turn())
    table.bot_host()
    ann, bo = table.seat_everyone()
    ann.drop()
    table.wait(100_000)
    assert table.seats[0].covered and not table.seats[1].covered
    assert table.table.message.paused and bo.prompt


def paused_in_a_window(make, hand):
    table = make(3, games=window("", hand, ""))
    first, second, third = table.seat_everyone()
    spectator = table.watch()
    table.wait(1)
    table.do(pause, third.token)
    table.wait(500)
    table.do(resume, first.token)
    table.wait(1)
    if second.prompt:
        assert seconds(second.prompt.time_left) == 8
        second.answer("pass")
    table.wait(5)
    assert first.prompt
    return first.heard[1:], third.heard[1:], spectator.heard


def test_a_pause_in_a_peng_window_does_not_show_who_could_claim(make):
    assert paused_in_a_window(make, "can") == paused_in_a_window(make, "cannot")


def test_a_sealed_claim_outlasts_a_pause(make):
    table = make(games=window("", "can"))
    first, claimant = table.seat_everyone()
    claimant.answer("peng")
    table.do(pause, first.token)
    table.wait(500)
    assert len(table.steps) == 2
    table.do(resume, first.token)
    table.wait(1.5)
    assert any("Peng" in event.text for event in first.update.events)


def test_a_fault_of_the_storage_costs_nobody_any_time(make):
    table = make(games=turn())
    ann, bo = table.seat_everyone()
    bo.press_a_key()
    table.journal.fault = "The disk is full."
    table.do(Table.refresh)
    table.wait(200)
    assert not table.seats[0].covered and ann.notices == ["The disk is full."]

    table.journal.check()
    table.do(Table.refresh)

    assert not table.seats[0].covered and seconds(ann.prompt.time_left) == 90


def test_a_stall_of_the_server_costs_nobody_any_time(make):
    table = make(3, games=turn(3))
    table.bot_host()
    ann, bo, cy = table.seat_everyone()
    bo.press_a_key()
    table.wait(80)

    table.stall(60)

    assert seconds(ann.prompt.time_left) == 90
    cy.drop()  # Its client gave up on the silent server.
    table.wait(19.9)
    assert table.steps == [""] and not any(seat.covered for seat in table.seats)
    table.wait(0.1)
    assert table.seats[2].covered


def test_a_game_that_starts_just_after_a_restart_waits_for_a_claim_of_one_not_yet_back(make):
    table = make(games=window("", "can"))
    claimant = table.join(seat=1)
    table.restart()
    table.join()

    table.wait(10)

    assert table.steps == [""]
    table.join(token=claimant.token).answer("peng")
    assert table.steps[1].startswith("peng")


def test_a_claim_waits_for_a_client_that_gave_up_on_a_stalled_server(make):
    table = make(games=window("", "can"))
    _, claimant = table.seat_everyone()
    table.stall(60)
    claimant.drop()

    table.wait(10)

    assert table.steps == [""]
    claimant.resume().answer("peng")
    assert table.steps[1].startswith("peng")
