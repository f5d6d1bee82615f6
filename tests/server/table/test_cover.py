"""Deadlines, absence and cover, on a fake clock."""

import pytest

from battletable.v1.table_pb2 import OCCUPANT_BOT
from battletable_server.table import arrivals
from tests.server.staging import turn
from tests.server.table.fake_clock import refuses, seconds


def test_a_bot_covers_a_seat_that_runs_out_of_time_and_all_see_it(make):
    table = make(games=turn())
    host = table.bot_host()
    slow, other = table.seat_everyone()
    assert seconds(slow.prompt.time_left) == 90
    other.press_a_key()
    table.wait(89.9)
    assert not host.all("offer")

    table.wait(0.1)

    assert other.all("table")[-1].seats[0].covered and slow.all("table")[-1].seats[0].covered
    assert host.all("offer")[0].level == "normal"
    bot = table.take_offer(host)
    assert bot.prompt.id == slow.prompt.id
    bot.answer("end")
    table.wait(1)
    assert slow.prompt is None


def test_a_decision_timer_of_zero_is_no_limit(make):
    table = make(games=turn(), timers={"decision": 0})
    slow, _ = table.seat_everyone()
    table.wait(100_000)
    assert not slow.prompt.HasField("time_left") and not table.seats[0].covered


def test_reconnecting_does_not_reset_the_deadline(make):
    table = make(games=turn())
    first, other = table.seat_everyone()
    other.press_a_key()
    table.wait(60)
    first.drop()
    table.wait(3)
    back = first.resume()
    assert (back.prompt.id, seconds(back.prompt.time_left)) == (first.prompt.id, 27)
    table.wait(27)
    assert table.seats[0].covered


def test_an_away_seat_is_covered_and_coming_back_dismisses_the_bot(make):
    table = make(games=turn())
    host = table.bot_host()
    first, _ = table.seat_everyone()
    first.drop()
    table.wait(4.9)
    assert table.seats[0].away and not table.seats[0].covered
    table.wait(0.1)
    bot = table.take_offer(host)

    back = first.resume()

    assert not table.seats[0].away and not table.seats[0].covered
    assert bot.ending == "REPLACED" and not host.host.leases
    refuses("BAD_TOKEN", bot.answer, "end")
    assert back.answer("end")


def test_a_device_that_sleeps_is_covered_later(make):
    table = make(games=turn())
    phone, _ = table.join(sleeps=True), table.join()
    phone.drop()
    table.wait(44.9)
    assert not table.seats[0].covered
    table.wait(0.1)
    assert table.seats[0].covered


def test_answering_takes_the_seat_back(make):
    table = make(games=turn())
    table.bot_host()
    slow, other = table.seat_everyone()
    other.press_a_key()
    table.wait(91)
    assert table.seats[0].covered
    slow.answer("discard")
    assert not table.seats[0].covered
    assert seconds(slow.prompt.time_left) == 90


def test_reclaiming_gives_more_time_only_once_for_a_prompt(make):
    table = make(games=turn())
    table.bot_host()
    slow, other = table.seat_everyone()
    other.press_a_key()
    table.wait(91)
    table.do(arrivals.reclaim, slow.token)
    table.wait(14.9)
    assert not table.seats[0].covered
    table.wait(0.2)
    table.do(arrivals.reclaim, slow.token)
    assert table.seats[0].covered


def test_the_newest_stream_wins_and_the_old_ones_end_does_not_mark_the_seat_away(make):
    table = make(games=turn())
    old, _ = table.seat_everyone()
    new = old.resume()
    assert old.ending == "REPLACED"
    old.drop()
    table.wait(10)
    assert new.ending is None and not table.seats[0].away


def test_missed_events_come_back_in_the_first_update(make):
    table = make(games=turn())
    first, second = table.seat_everyone()
    spectator = table.watch()
    second.drop()
    first.answer("discard R2")
    first.answer("discard G5")
    back = second.resume()
    missed = [event for update in spectator.all("update")[1:] for event in update.events]
    assert len(missed) >= 2 and list(back.update.events) == missed
    assert back.update.revision == second.update.revision + 2
    assert len(table.join(token=second.token).update.events) == len(missed) + 1


def test_a_revision_that_a_power_cut_took_back_can_still_resume(make):
    table = make(games=turn())
    first, _ = table.seat_everyone()
    back = table.join(token=first.token, after_revision=50)
    assert (back.update.revision, back.prompt, back.update.events) == (1, first.prompt, [])


def test_a_person_alone_with_bots_is_never_hurried_or_covered(make):
    table = make(games=turn(), bots=["easy"])
    host = table.bot_host()
    person = table.join()
    table.wait(100_000)
    person.drop()
    table.wait(59)
    assert not table.seats[0].covered and table.steps == [""]
    assert len(host.host.leases) == 1

    table.wait(1)
    assert not host.host.leases

    assert person.resume().prompt == person.prompt
    assert len(host.host.leases) == 1


@pytest.mark.parametrize(("private", "in_memory"), [(False, 3600), (True, 60)])
def test_one_persons_paused_game_is_kept_on_disk_and_goes_on(make, private, in_memory):
    table = make(games=turn(), bots=["easy"], private=private)
    person = table.join()
    person.drop()
    table.wait(in_memory - 1)
    assert not table.table.closed
    table.wait(1)
    assert table.table.closed and not table.journal.open_entries()

    table.restart()
    assert person.resume().answer("end")
    assert table.journal.open_entries()


def test_a_game_waits_while_all_its_people_are_away_and_is_then_kept_on_disk(make):
    table = make(games=turn())
    table.bot_host()
    for seat in table.seat_everyone():
        seat.drop()
    table.wait(3599)
    assert table.steps == [""] and not any(seat.covered for seat in table.seats)
    table.wait(1)
    assert table.table.closed and table.journal.find("TEST") and not table.journal.open_entries()


def test_after_a_restart_people_have_time_to_come_back(make):
    table = make(games=turn())
    _, second = table.seat_everyone()
    table.restart()
    table.wait(500)
    second.resume()
    table.wait(19.9)
    assert not table.seats[0].covered
    table.wait(0.1)
    assert table.seats[0].covered


def test_the_table_moves_for_a_late_bot_and_then_waits_less(make):
    table = make(games=turn(active_seat=1), bots=["easy"])
    host = table.bot_host()
    person = table.join()
    table.take_offer(host)
    table.wait(29.9)
    assert table.steps == [""]
    table.wait(2)
    assert table.steps[1] == "end"
    person.answer("end")
    steps = len(table.steps)
    table.wait(1.5 + 5)
    assert len(table.steps) == steps + 2


def test_a_dead_hosts_seat_goes_to_another_host(make):
    table = make(games=turn(active_seat=1), bots=["easy"])
    own, outside = table.bot_host(), table.bot_host(own=False, name="Attic")
    table.join()
    bot = table.take_offer(own)
    assert not outside.all("offer") and not table.seats[1].bot_host

    table.pool.remove(own.host)
    table.wait(0)

    assert bot.ending == "REPLACED" and table.seats[1].bot_host == "Attic"
    refuses("BAD_TOKEN", bot.answer, "end")
    assert table.take_offer(outside).answer("end")


def test_a_lent_seat_that_is_late_goes_back_to_the_own_host(make):
    table = make(games=turn(active_seat=1), bots=["easy"])
    outside = table.bot_host(own=False, name="Attic")
    table.join()
    lent, own = table.take_offer(outside), table.bot_host()
    table.wait(29.9)
    assert table.seats[1].bot_host == "Attic"

    table.wait(0.1)

    assert lent.ending == "REPLACED" and not table.seats[1].bot_host and table.steps == [""]
    assert table.take_offer(own).answer("end")


def test_the_own_host_stands_in_for_a_named_level_until_it_is_back(make):
    table = make(games=turn(active_seat=1), bots=["Sphinx"])
    own, person = table.bot_host(), table.join()
    table.wait(30)
    stand_in = table.take_offer(own)
    assert table.seats[1].covered and table.steps == [""]
    stand_in.answer("discard")
    table.wait(1)
    assert person.update.events[0].mover.name == "Bot Ash's stand-in"

    named = table.bot_host(own=False, levels=["Sphinx"])

    assert stand_in.ending == "REPLACED" and not table.seats[1].covered
    table.take_offer(named).answer("discard")
    table.wait(1)
    assert person.update.events[0].mover.name == "Bot Ash"


def test_a_named_level_that_hangs_is_stood_in_for_until_its_host_connects_anew(make):
    table = make(games=turn(active_seat=1), bots=["Sphinx"])
    own, named = table.bot_host(), table.bot_host(own=False, levels=["Sphinx"])
    table.join()
    hung = table.take_offer(named)

    table.wait(30)

    assert hung.ending == "REPLACED" and table.seats[1].covered and table.steps == [""]
    stand_in = table.take_offer(own)
    stand_in.answer("discard")
    table.wait(1)
    assert len(named.all("offer")) == 1 and stand_in.ending is None
    assert table.bot_host(own=False, levels=["Sphinx"]).all("offer")
    assert stand_in.ending == "REPLACED"


def test_two_hosts_of_a_named_level_that_both_hang_each_get_the_seat_once(make):
    table = make(games=turn(active_seat=1), bots=["Sphinx"])
    table.bot_host()
    hosts = [table.bot_host(own=False, levels=["Sphinx"]) for _ in range(2)]
    person = table.join()
    table.wait(100)
    assert person.prompt and [len(host.all("offer")) for host in hosts] == [1, 1]


def test_with_no_host_the_table_waits_for_one_once_and_then_plays_on(make):
    table = make(3, games=turn(3, active_seat=1), bots=["easy", "easy"])
    person = table.join()
    assert table.seats[1].away
    table.wait(29.9)
    assert table.steps == [""]
    table.wait(5)
    assert person.prompt


def test_a_stall_is_not_counted_as_time_spent_waiting_for_a_host(make):
    table = make(3, games=turn(3, active_seat=1), bots=["easy", "easy"])
    table.join()
    table.stall(600)
    table.wait(29.9)
    assert table.steps == [""]


def test_bots_that_nobody_watches_wait_for_a_host(make):
    table = make(bots=["easy", "easy"], games=turn())
    table.wait(600)
    assert table.steps == [""]


def test_a_full_host_is_offered_the_next_seat_when_it_has_room(make):
    table = make(3, games=turn(3), bots=["easy"])
    host = table.bot_host(capacity=1)
    first, second = table.seat_everyone()
    table.leave(second.token)
    assert len(host.all("offer")) == 1
    first.drop()
    table.wait(60)
    first.resume()
    assert len(host.all("offer")) == 2 and len(host.host.leases) == 1


def test_an_outside_host_gets_neither_cover_nor_private_tables_nor_other_levels(make):
    public, private = make(games=turn()), make(bots=["easy"], private=True)
    hard = make(bots=["hard"])
    hosts = [
        table.bot_host(own=False, levels=["easy", "normal"]) for table in (public, private, hard)
    ]
    public.seat_everyone()[0].drop()
    public.wait(6)
    private.join()
    hard.join()
    assert public.seats[0].covered
    assert [host.all("offer") for host in hosts] == [[], [], []]


def test_a_bot_takes_over_a_seat_that_is_left_under_a_name_of_its_own(make):
    table = make(games=turn())
    host = table.bot_host()
    leaver, other = table.join(name="Ann"), table.join()
    table.leave(leaver.token)
    assert leaver.ending == "REPLACED"
    assert (table.seats[0].name, table.seats[0].occupant) == ("Bot Ash", OCCUPANT_BOT)
    assert other.notices == ["Ann left, and Bot Ash plays on."]
    refuses("BAD_TOKEN", leaver.resume)
    assert table.take_offer(host).answer("end")


def test_a_game_that_everybody_left_is_cleared(make):
    table = make(games=turn(), bots=["easy"])
    host = table.bot_host()
    table.leave(table.join().token)
    table.wait(10)
    assert table.table.closed and not host.host.leases and table.journal.find("TEST") is None
