"""A scene and the picks so far give the moves to send, or the reason for a refusal."""

import pytest

from battletable_coach.battle_of.drafts import draft_for
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.moves import ROUT, SHOOT
from battletable_games.battle_of.notation import format_move, parse_card
from battletable_games.prose import ControlName
from tests.support.battle_of_scenes import scene_after


def held(card):
    return Spot(HAND, parse_card(card))


@pytest.mark.parametrize(
    ("played", "picks", "kind", "plan"),
    [
        ([], [], None, []),
        ([], [Spot(OWN, 0), Spot(ENEMY, 1)], None, ["attack 1 2"]),
        ([], [Spot(ENEMY, 3)], SHOOT, ["shoot 4 5D"]),
        (["attack 3 3"], [held("8H"), held("10C")], None, ["power 8H", "power 10C"]),
    ],
)
def test_picks_make_a_series_of_moves(played, picks, kind, plan):
    draft = draft_for(scene_after(*played), picks, kind)
    assert [format_move(move) for move in draft.plan()] == plan


def test_a_refusal_leaves_the_name_of_a_control_to_the_client():
    with pytest.raises(PickError) as caught:
        draft_for(scene_after(), [held("8H")])
    assert ControlName("arrow") in caught.value.reason


def test_a_kind_of_move_that_is_not_offered_says_why():
    with pytest.raises(PickError, match="Only a unit that is attacked can Rout"):
        draft_for(scene_after(), kind=ROUT)
