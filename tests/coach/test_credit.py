"""A replay and a review say who made each move."""

from dataclasses import replace

from battletable_coach.review import Findings
from battletable_coach.timeline import Timeline
from battletable_games.records.record import Mover
from battletable_games.state import SPECTATOR
from tests.support.coaching import every_game, recorded

STAND_IN = Mover("Ann's stand-in", stand_in=True)


def shared(game_id):
    """Seat 0's moves go in thirds: to Ann, to her stand-in, and to Eve, who took over."""
    record = recorded(game_id, short=True)
    own = [index for index, step in enumerate(record.steps) if step.seat == 0]
    third = len(own) // 3
    movers = dict.fromkeys(own[:third], Mover("Ann")) | dict.fromkeys(own[third:-third], STAND_IN)
    return Timeline(replace(record, names=("Eve", "Bo"), other_movers=movers)), own


@every_game
def test_a_review_judges_only_the_players_own_moves(game_id):
    timeline, _ = shared(game_id)
    ann, eve = Findings(timeline, 0, "Ann"), Findings(timeline, 0)
    assert {timeline.record.mover(moment + 1) for moment in ann.moments} == {Mover("Ann")}
    assert {timeline.record.mover(moment + 1) for moment in eve.moments} == {Mover("Eve")}
    assert eve.left_out == len(timeline.decisions(0)) - len(eve.moments) > len(ann.moments)
    assert timeline.record.players() == [(0, "Eve"), (0, "Ann"), (1, "Bo")]


@every_game
def test_a_replay_names_whoever_moved(game_id):
    timeline, own = shared(game_id)
    for moment in own:
        scene, mover = timeline.scene(moment, 0), timeline.record.mover(moment)
        assert scene.names[0] == mover.name.removesuffix("'s stand-in")
        assert scene.seats[0].covered == mover.stand_in
        for entry in scene.history[len(scene.history) - scene.fresh :]:
            assert entry.text.endswith("(Ann's stand-in)") == (
                mover.stand_in and entry.text.startswith("Ann")
            )
    log = [entry.text for entry in timeline.scene(timeline.last, SPECTATOR).history]
    assert any("stand-in" in line for line in log)
    assert log == list(timeline.record.public_log())


def test_a_resigned_games_replay_ends_with_its_winner():
    record = recorded("battle-of")
    timeline = Timeline(replace(record, steps=record.steps[:9], winners=(1,), resigned_seat=0))
    assert [timeline.scene(moment, 0).winners for moment in (7, 8)] == [None, (1,)]


def test_a_stand_ins_peng_is_marked_when_the_window_closes():
    record = recorded("red-cliffs")
    claims = {i: step.seat for i, step in enumerate(record.steps) if step.move.startswith("peng")}
    movers = {i: Mover(f"{record.names[s]}'s stand-in", stand_in=True) for i, s in claims.items()}
    timeline = Timeline(replace(record, other_movers=movers))
    history = timeline.scene(timeline.last, SPECTATOR).history
    pengs = [entry for entry in history if "Peng" in entry.text]
    assert pengs
    assert all(entry.text.endswith(f"({record.names[entry.seat]}'s stand-in)") for entry in pengs)
    assert [entry.text for entry in history] == list(timeline.record.public_log())
