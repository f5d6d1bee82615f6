"""A scene and the picks so far give the moves that are left, or the reason for a refusal."""

import pytest

from battletable_coach.errors import PickError
from battletable_coach.red_cliffs.draft import Awaiting, CliffsDraft
from battletable_coach.red_cliffs.previews import note_on
from battletable_coach.red_cliffs.spots import hand_spots
from battletable_coach.red_cliffs.worth import score_outlook
from battletable_games.red_cliffs.notation import format_move, parse_cards
from battletable_games.red_cliffs.position import position
from tests.support.red_cliffs import card_with
from tests.support.red_cliffs_scenes import scene_of


def test_three_picks_leave_the_card_to_keep_with_the_best_first():
    scene = scene_of(position("R1 R9 B9 G9", "W1", scored=["B7 B7 G6 R8"]))
    draft = CliffsDraft(scene, hand_spots(parse_cards("G9 R9 B9")))
    assert draft.awaiting is Awaiting.KEEP
    assert format_move(draft.best_set()) == "set R9 B9 G9 keep B9"
    assert note_on(scene, draft.best_set()) == "Blue +2, Straight +6"


def test_a_third_card_that_does_not_fit_is_refused_with_what_would():
    scene = scene_of(position("B1 G7 R8 B9", "W1"))
    with pytest.raises(PickError, match="R8 and B9 need a 7, a Zero or a TZQ"):
        CliffsDraft(scene, hand_spots(parse_cards("R8 B9 B1")))


@pytest.mark.parametrize(
    ("commands", "outlook"),
    [({}, "6 + 2 = 8, 2 short of 10"), ({0: card_with(hold_score=0)}, "6 + 2 = 8, next level 10")],
)
def test_the_outlook_warns_only_of_points_that_would_be_lost(commands, outlook):
    state = position("R1", "W1", scored=["B7 R7"], scores=(6, 0), commands=commands)
    assert score_outlook(scene_of(state).view, 0) == outlook
