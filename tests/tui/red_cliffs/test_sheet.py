from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import SPECTATOR
from battletable_tui.red_cliffs.sheet import Sheet
from tests.support.red_cliffs_scenes import USUAL, random_scenes


def from_the_first_rounds_end(viewer):
    scenes = list(random_scenes((3, 1), USUAL, viewer=viewer))
    return scenes[[scene.view.phase for scene in scenes].index(Phase.ROUND_END) :]


def test_scores_that_were_closed_stay_closed_when_the_same_moment_is_shown_again():
    scored = from_the_first_rounds_end(0)[0]
    sheet = Sheet(scored)
    sheet.follow(scored, new_prompt=True)
    assert sheet.shown == 0
    sheet.toggle()
    sheet.follow(scored, new_prompt=False)
    assert sheet.shown is None


def test_a_spectators_scores_go_by_themselves_unless_they_were_asked_for():
    scored, *later = from_the_first_rounds_end(SPECTATOR)
    second_turn, third_turn = (next(s for s in later if s.view.turn == turn) for turn in (2, 3))
    sheet = Sheet(scored)
    for scene, shown in ((scored, 0), (later[0], 0), (second_turn, None)):
        sheet.follow(scene, new_prompt=False)
        assert sheet.shown == shown
    sheet.toggle()
    sheet.follow(third_turn, new_prompt=False)
    assert sheet.shown == 0


def test_earlier_rounds_can_be_turned_to():
    last = from_the_first_rounds_end(0)[-1]
    sheet = Sheet(last)
    sheet.follow(last, new_prompt=True)
    assert sheet.shown == 1
    sheet.turn(-1)
    sheet.turn(-1)
    assert sheet.shown == 0
