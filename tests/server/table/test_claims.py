"""Peng windows, on a fake clock."""

import logging
from itertools import permutations

import pytest

from battletable.v1.table_pb2 import PACE_FAST
from tests.server.staging import window
from tests.server.table.fake_clock import refuses, seconds


def test_only_a_seat_that_can_claim_gets_a_prompt(make):
    table = make(3, games=window("cannot", "can", "cannot"))
    first, second, third = table.seat_everyone()
    assert (first.prompt, third.prompt) == (None, None)
    assert second.prompt.interrupt
    assert (seconds(second.prompt.time_left), seconds(second.prompt.free_time)) == (8, 1.5)


@pytest.mark.parametrize(("answered_at", "closes_at"), [(0.2, 1.5), (4, 4)])
def test_a_window_closes_at_the_later_of_its_minimum_and_the_answer(make, answered_at, closes_at):
    table = make(games=window("cannot", "can"))
    other, claimant = table.seat_everyone()
    table.wait(answered_at)
    claimant.answer("peng")
    table.wait(5)
    assert other.updated_at == closes_at
    assert other.update.red_cliffs.score_cards[1].cards


def test_a_claim_that_nobody_outranks_does_not_wait_for_the_rest(make):
    table = make(3, games=window("cannot", "can", "also"))
    other, nearer, farther = table.seat_everyone()
    nearer.answer("peng")
    table.wait(2)
    assert other.updated_at == 1.5
    assert farther.prompt is None


def test_only_the_claim_that_wins_names_its_mover(make):
    table = make(3, games=window("cannot", "can", "also"))
    other, nearer, farther = table.seat_everyone()
    farther.answer("peng")
    nearer.answer("peng")
    table.wait(2)
    movers = {(event.mover.seat, event.mover.name) for event in other.update.events}
    assert movers == {(1, table.seats[1].name)}


def test_a_claim_waits_for_a_seat_that_outranks_it(make):
    table = make(3, games=window("cannot", "can", "also"))
    other, _, farther = table.seat_everyone()
    farther.answer("peng")
    table.wait(10)
    assert other.updated_at == 8
    assert other.update.red_cliffs.score_cards[2].cards


def test_every_arrival_order_gives_the_same_winner_and_messages(make):
    heard = []
    for order in permutations((1, 2)):
        table = make(3, games=window("cannot", "can", "also"))
        seats, spectator = table.seat_everyone(), table.watch()
        for seat in order:
            seats[seat].answer("peng")
        table.wait(2)
        assert [bool(won.cards) for won in spectator.update.red_cliffs.score_cards] == [
            False,
            True,
            False,
        ]
        heard.append(spectator.heard)
    assert heard[0] == heard[1]


def test_the_fast_pace_has_no_minimum(make):
    table = make(games=window("cannot", "cannot"), pace=PACE_FAST)
    assert table.seat_everyone()[0].prompt


def test_a_person_who_runs_out_of_time_passes_and_is_not_covered(make):
    table = make(games=window("cannot", "can"))
    table.seat_everyone()
    table.wait(7.9)
    assert table.steps == [""]
    table.wait(0.1)
    assert table.steps == ["", "pass", ""]
    assert not table.seats[1].covered


def test_a_late_peng_is_refused_and_never_lands_on_the_next_discard(make):
    table = make(games=window("cannot", "can", draw="W7 R1 G2"))
    active, claimant = table.seat_everyone()
    late, peng, no_peng = claimant.prompt, claimant.option("peng"), claimant.option("pass")
    table.wait(8)
    active.answer("discard W7")
    active.answer("end")
    assert claimant.prompt.id == late.id + 1 and claimant.prompt.interrupt
    steps = table.steps

    refuses("STALE_PROMPT", claimant.answer, peng, late)
    refuses("STALE_PROMPT", claimant.answer, no_peng, late)

    assert table.steps == steps


def test_the_only_person_has_no_limit(make):
    table = make(games=window("can", "cannot"), bots=["easy"])
    person = table.join()
    table.wait(100_000)
    assert not person.prompt.HasField("time_left")
    assert person.answer("peng")


def passes_quickly(table, seat):
    table.wait(1)
    if seat.prompt:
        seat.answer("pass")


def goes_away(table, seat):
    seat.drop()


def is_covered_by_a_silent_bot(table, seat):
    host = table.bot_host()
    seat.drop()
    table.wait(0.5)
    table.take_offer(host)


def is_covered_and_passes_without_a_stream(table, seat):
    seat.drop()
    table.wait(0.5)
    assert table.seats[1].covered
    if seat.prompt:
        seat.answer("pass")


def leaves(table, seat):
    table.leave(seat.token)


def is_late_back_after_a_restart(table, seat):
    first = table.streams[0]
    table.restart()
    table.wait(3)
    table.streams += [first, again := first.resume(), table.watch()]
    table.wait(30)
    first.heard += again.heard


@pytest.mark.parametrize(
    "conduct",
    [
        passes_quickly,
        goes_away,
        is_covered_by_a_silent_bot,
        is_covered_and_passes_without_a_stream,
        leaves,
        is_late_back_after_a_restart,
    ],
)
def test_nobody_could_and_somebody_passed_look_the_same_to_others(make, caplog, conduct):
    """The same messages at the same moments, and the same log."""
    caplog.set_level(logging.DEBUG, "battletable_server")

    def seen_by_others(hand):
        caplog.clear()
        away = 0.4 if "covered" in conduct.__name__ else 5
        table = make(games=window("cannot", hand), timers={"away": away})
        other, seat = table.seat_everyone()
        spectator = table.watch()
        assert bool(seat.prompt) == (hand == "can")
        conduct(table, seat)
        table.wait(10)
        assert other.prompt and not other.prompt.interrupt
        assert ("pass" in table.steps) == (hand == "can")
        heard = [entry for entry in other.heard if not entry[1].HasField("seated")]
        return heard, spectator.heard, list(caplog.messages)

    assert seen_by_others("can") == seen_by_others("cannot")


@pytest.mark.parametrize("bot", ["silent", "passing", "hostless", "outside program"])
def test_a_bot_that_could_claim_does_not_show_by_timing(make, bot):
    def heard(hand):
        table = make(games=window("cannot", hand), bots=[] if "outside" in bot else ["easy"])
        person = table.join()
        if "outside" in bot:
            table.join(bot=True)
        elif bot != "hostless":
            seat = table.take_offer(table.bot_host())
            table.wait(1.4)
            if bot == "passing" and seat.prompt:
                seat.answer("pass")
        table.wait(10)
        assert person.updated_at == 1.5
        return person.heard[1:]

    assert heard("can") == heard("cannot")


def test_a_covered_person_who_claims_has_the_seat_back_at_their_next_turn(make):
    table = make(games=window("cannot", "can"), timers={"away": 0.1})
    other, claimant = table.seat_everyone()
    claimant.drop()
    table.wait(0.5)
    claimant.answer("pass")
    table.wait(1)
    assert table.seats[1].covered
    other.answer("end")
    table.wait(1.55)
    assert not table.seats[1].covered


def test_a_sealed_claim_and_an_open_prompt_survive_a_restart(make):
    table = make(3, games=window("cannot", "can", "also"))
    first, nearer, farther = table.seat_everyone()
    claim = farther.prompt, farther.option("peng")
    farther.answer("peng")

    table.restart()
    table.wait(600)
    first.resume()
    table.wait(15)
    back = nearer.resume()

    assert (back.prompt.id, back.prompt.options) == (nearer.prompt.id, nearer.prompt.options)
    assert farther.answer(claim[1], claim[0]) is False
    farther.resume()
    back.answer("pass")
    table.wait(1.5)
    assert back.update.red_cliffs.score_cards[2].cards
