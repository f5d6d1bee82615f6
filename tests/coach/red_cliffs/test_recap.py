"""The recap names whoever made each move."""

from dataclasses import replace

import pytest

from battletable_coach.red_cliffs.recap import recap
from battletable_coach.timeline import Timeline
from battletable_games.messages import read_scene, whole_update
from battletable_games.prose import SeatName
from battletable_games.records.record import Mover
from tests.support.coaching import recorded


def first_words(prose):
    while isinstance(prose, tuple):
        if len(prose) == 2 and isinstance(prose[1], str):
            return first_words(prose[0]) + prose[1]
        prose = prose[0]
    return prose.name if isinstance(prose, SeatName) else prose


@pytest.mark.parametrize(
    ("mover", "viewer", "subject"),
    [
        (Mover("Ann"), 0, "You"),
        (Mover("Ann"), 1, "Ann"),
        (Mover("Ann's stand-in", True), 0, "Your stand-in"),
        (Mover("Ann's stand-in", True), 1, "Ann's stand-in"),
        (Mover("Bot Ash"), 0, "Bot Ash"),
        (Mover("Cy's stand-in", True), 0, "Cy's stand-in"),
    ],
)
def test_a_move_is_credited_to_whoever_made_it(mover, viewer, subject):
    record = recorded("red-cliffs", short=True)
    moment = next(
        n
        for n, step in enumerate(record.steps)
        if step.seat == 0 and step.move.startswith(("set", "discard"))
    )
    timeline = Timeline(replace(record, other_movers={moment: mover}))
    seats = Timeline(record).scene(moment, viewer).seats
    replayed = replace(timeline.scene(moment, viewer), seats=seats)
    sent = whole_update(replayed)
    sent.ClearField("events")
    timeline.write_events(range(moment + 1), viewer, sent)

    for scene in (replayed, read_scene(record.game, sent, sent.table)):
        assert first_words(*recap(scene, 1)) == subject
