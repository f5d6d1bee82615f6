"""A reason gives the fact in which an option differs from its rival, and the fact is true."""

import random

import pytest

from battletable_ai import Budget
from battletable_ai.bots import choose
from battletable_coach.contrast import LONGEST_REASON, ONLY
from battletable_coach.game_coach import find_coach
from battletable_coach.hints import rate
from battletable_coach.options import DID_WORSE, LIKEWISE, NO_DIFFERENCE, Candidate, rated
from battletable_coach.searches import advise, viewers_update
from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.playthrough import SceneBuilder
from battletable_games.red_cliffs.position import position
from battletable_games.registry import find_game
from tests.support.battle_of_scenes import scene_after
from tests.support.coaching import run_here
from tests.support.names import NAMES
from tests.support.red_cliffs_scenes import scene_of
from tests.support.true_facts import MADE

TABLES = [("battle-of", 2, 1), ("red-cliffs", 2, 1), ("red-cliffs", 4, 2), ("red-cliffs", 6, 3)]


def reasons(scene, *texts, as_good=False):
    moves = [tuple(map(scene.game.parse_move, text.split(", "))) for text in texts]
    assert all(series[0] in scene.moves for series in moves)
    return [option.reason for option in rated(scene, [Candidate(m, 0.5, as_good) for m in moves])]


def choices(game_id, seats, team_size, seeds):
    """The true state and seat 0's scene, at each of its choices in games between greedy bots."""
    game = find_game(game_id)
    for seed in seeds:
        state = game.new_state(Setup(Shape(seats, team_size), game.default_rules))
        stages = [SceneBuilder(game, game.default_rules, NAMES[:seats], s) for s in range(seats)]
        chance, notices = SeededChance(seed), []
        while not state.is_over():
            scenes = [stage.scene(state, notices) for stage in stages]
            if len(scenes[0].moves) > 1:
                yield state, scenes[0]
            if owing := state.owing():
                notices = state.play(
                    owing[0], choose("greedy", scenes[owing[0]].decision, 1), chance
                )
            else:
                notices = state.proceed(chance)


def checked_facts(state, scene, own, rival):
    """Every fact that could be told of `own`, each held to what the move really does."""
    made, other = (MADE[scene.game.id](state, 0, series) for series in (own, rival))
    if made.is_upset or other.is_upset:
        return []
    facts = find_coach(scene.game.id).facts
    ours, theirs = facts(scene.view, own, rival), facts(scene.view, rival, own)
    told = [
        fact.words.replace(ONLY, "")
        for topic, fact in ours.items()
        if fact.words and (topic not in theirs or fact.weight != theirs[topic].weight)
    ]
    untrue = set(told) - set(made.truths(other))
    assert not untrue, [scene.game.format_move(move) for move in (*own, *rival)]
    return told


def test_a_leftover_should_not_cover_the_card_of_the_next_set():
    state = position("R8 B8 G8 R4 B5", "W2 W3", b="G6", c="Rwa")
    scene = scene_of(state, "set R8 B8 G8 keep B8")
    assert reasons(scene, "place R8 C", "place R8 B") == [
        "leaves G6 on B for your next set",
        "covers G6, which completes your next set",
    ]


@pytest.mark.parametrize(("hand", "is_lost"), [("R0 R7 B7 G7", False), ("R0 R7 B8 Gwa", True)])
def test_a_zero_gives_up_a_set_only_if_none_can_follow_it(hand, is_lost):
    state = position(hand, "W2 W3", scored=("W7 B7 R1 G3", "R9 B9 G9 W9"))
    scene = scene_of(state)
    made = next(move for move in scene.moves if scene.game.format_move(move).endswith("keep R7"))
    told = checked_facts(state, scene, (scene.game.parse_move("play R0"),), (made,))
    for words in ("passes up a score card", "short of", "keeps the round going"):
        assert any(words in fact for fact in told) == is_lost


def test_the_lower_total_is_explained_by_the_card_that_it_saves():
    scene = scene_after(lines=("10D 10S 6C 4H", "5C 7C 2S 2D"), hands=("KH QC 2H", "3D"))
    assert reasons(scene, "attack 2 2", "attack 1 1") == [
        "saves KH",
        "spends KH, though it reaches 30",
    ]


def test_a_team_game_speaks_of_the_partner():
    hands, scored = ("R7 Gwa", "W2", "W3", "W4"), ("", "", "B7 G7", "")
    scene = scene_of(position(*hands, scored=scored, team_size=2, b="R1", c="B2"))
    assert reasons(scene, "discard R7 B", "discard Gwa B") == [
        "offers your partner R7, worth +3 to them",
        "denies your partner R7, worth +3 to them",
    ]


def test_equal_options_are_said_to_be_equal_once():
    scene = scene_of(position("R9 B9 G9", "W2 W3"))
    sets = [f"set R9 B9 G9 keep {card}" for card in ("R9", "B9", "G9")]
    assert reasons(scene, *sets, as_good=True)[1:] == [NO_DIFFERENCE, LIKEWISE]
    assert reasons(scene, *sets[:2])[1] == DID_WORSE


@pytest.mark.parametrize("table", TABLES)
def test_every_fact_is_true_and_short(table):
    rng, told = random.Random(1), []
    for state, scene in choices(*table, seeds=range(2)):
        own, rival = ((move,) for move in rng.sample(scene.moves, 2))
        told += checked_facts(state, scene, own, rival) + checked_facts(state, scene, rival, own)
        for option in rated(scene, [Candidate(own, 0.6), Candidate(rival, 0.5)]):
            assert 0 < len(option.reason) <= LONGEST_REASON
    assert len(told) > 100


@pytest.mark.long
@pytest.mark.parametrize("table", TABLES[:3])
async def test_options_that_the_search_tells_apart_get_different_and_true_reasons(table):
    clear = by_a_fact = 0
    for state, scene in choices(*table, seeds=range(100, 200)):
        advice = await advise(run_here, 1, await viewers_update(scene), Budget(3000), Budget(100))
        best, *others = rate(scene, advice)
        worse = next((option for option in others if not option.as_good), None)
        if worse and best.chance - worse.chance >= 0.03:
            assert best.reason != worse.reason
            checked_facts(state, scene, best.moves, worse.moves)
            checked_facts(state, scene, worse.moves, best.moves)
            clear += 1
            by_a_fact += "the search" not in best.reason or "the search" not in worse.reason
        if clear == 40:
            break
    assert clear == 40
    assert by_a_fact >= 30
