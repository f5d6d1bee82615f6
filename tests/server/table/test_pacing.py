"""Beats and pauses, on a fake clock."""

import pytest

from battletable.v1.table_pb2 import PACE_FAST
from battletable_games.battle_of.position import position as battle
from battletable_server.table import arrivals
from tests.server.staging import staged, turn
from tests.server.table.fake_clock import refuses, seconds


def person_and_bot(make, level="easy", **fields):
    table = make(bots=[level], **{"games": turn(active_seat=1), **fields})
    host = table.bot_host()
    return table, table.join(), table.take_offer(host)


@pytest.mark.parametrize(("level", "beat"), [("easy", 0.7), ("hard", 1.5)])
def test_a_bots_move_is_stored_at_once_and_shown_after_its_beat(make, level, beat):
    table, person, bot = person_and_bot(make, level)
    assert seconds(bot.prompt.free_time) == beat
    table.wait(0.1)
    assert bot.answer("discard B1")
    assert table.steps[-1].startswith("discard B1") and person.update.revision == 1
    table.wait(2)
    assert (person.update.revision, person.updated_at) == (2, beat)


def test_a_held_answer_is_accepted_again_and_another_is_stale(make):
    table, _, bot = person_and_bot(make)
    bot.answer("discard B1")
    assert bot.answer("discard B1") is False
    refuses("STALE_PROMPT", bot.answer, "end")
    assert len(table.steps) == 2


def test_a_held_move_survives_a_restart(make):
    table, person, bot = person_and_bot(make)
    bot.answer("discard B1")
    table.restart()
    assert person.resume().update.revision == 2


def test_a_persons_move_is_shown_at_once(make):
    table, person, bot = person_and_bot(make, games=turn())
    assert not person.prompt.HasField("free_time")
    person.answer("discard")
    assert (bot.update.revision, table.now) == (2, 0)


def test_a_private_step_sends_others_nothing_and_adds_no_beat(make):
    games = staged(
        battle(("9D 2C KC 4H", "5S 7C 3C 2D"), ("3S 8H", "6C 10S"), active_seat=1), "battle-of"
    )
    table, person, bot = person_and_bot(make, game="battle-of", games=games)
    while person.update.revision == 1:
        table.wait(0.1)
        if bot.prompt and not table.steps[bot.prompt.id :]:
            bot.answer(bot.prompt.options[0])
    assert len(table.steps) > 2, "the position should have a private step"
    assert person.updated_at == 0.7


def test_the_fast_pace_holds_nothing(make):
    _, person, bot = person_and_bot(make, pace=PACE_FAST)
    assert not bot.prompt.HasField("free_time")
    bot.answer("end")
    assert person.prompt


def test_a_table_of_bots_alone_never_waits(make):
    table = make(games=turn())
    first, second = table.join(bot=True), table.join(bot=True)
    first.answer("end")
    assert second.prompt and table.now == 0


def test_skipping_the_wait_lasts_until_the_persons_next_prompt(make):
    table, person, bot = person_and_bot(make)
    bot.answer("end")
    table.do(arrivals.skip_wait, person.token)
    assert person.prompt and table.now == 0
    person.answer("end")
    assert bot.prompt is None
    table.wait(1.5)
    assert bot.prompt


def test_only_the_only_person_may_skip(make):
    table = make(games=turn())
    refuses("NOT_NOW", table.do, arrivals.skip_wait, table.seat_everyone()[0].token)


def test_a_scored_round_stays_on_show(make):
    games = turn(active_seat=1, last_lap=True, scored=["R1 R3 R5 B9 B7"])
    table = make(games=games)
    first, last = table.seat_everyone()
    last.answer("end")
    scored = first.update.revision
    table.wait(4.9)
    assert first.update.revision == scored
    table.wait(0.1)
    assert first.update.red_cliffs.round == 2
