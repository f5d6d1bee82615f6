import pytest

from battletable_coach.red_cliffs.reasons import describe, reason
from battletable_games.red_cliffs.notation import parse_move
from battletable_games.red_cliffs.position import position
from tests.support.red_cliffs_scenes import LAVISH, USUAL, random_scenes, scene_of


@pytest.mark.parametrize(
    ("hand", "options", "move", "expected"),
    [
        ("R9 B9 G9", {"scored": ["B7 B7 G6 R8"]}, "set R9 B9 G9 keep B9", "blue +2, straight +6"),
        ("R9 B9 G9", {"scored": ["B1"]}, "set R9 B9 G9 keep B9", "one card short of blue"),
        ("R9 B9 TZQ", {}, "set R9 B9 TZQ keep R9", "score card 1 of 6; spends 1 wild card"),
        ("R1 R7 B8", {"c": "G1"}, "discard R1 B", "keeps R7 B8; 5 unseen could Peng it"),
        ("R1 TZQ", {}, "discard TZQ A", "nobody can take it from A"),
        ("G0 R7 Rwa Bwa", {"b": "Gwa R1"}, "play G0", "can take Gwa"),
        ("R1 R9", {}, "end", "keeps your hand, and draws 4"),
    ],
)
def test_a_reason_gives_the_facts(hand, options, move, expected):
    scene = scene_of(position(hand, "W2 W3", **options))
    assert parse_move(move) in scene.moves
    assert reason(scene, parse_move(move)) == expected


def test_a_reason_is_the_same_whatever_the_others_hold():
    one, other = (
        scene_of(position("R0 R1 R7 B8 G9", rival, b="G7")) for rival in ("B1 G1", "W4 W9")
    )
    assert [reason(one, move) for move in one.moves] == [reason(other, m) for m in other.moves]


@pytest.mark.parametrize(("shape", "rules"), [((3, 1), USUAL), ((4, 2), LAVISH)])
def test_every_move_of_a_game_has_a_short_reason(shape, rules):
    for scene in random_scenes(shape, rules):
        for move in scene.moves[:: 1 + len(scene.moves) // 10]:
            name, why = describe(scene, [move])
            assert 0 < len(name) <= 50, name
            assert 0 < len(why) <= 45, why
