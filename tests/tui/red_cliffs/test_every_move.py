"""Whatever the rules offer can be chosen on the real board, by keys alone and by mouse alone."""

from contextlib import nullcontext
from dataclasses import replace
from itertools import count

import pytest

from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.notation import format_move
from battletable_games.red_cliffs.position import position
from tests.support.red_cliffs_scenes import LAVISH, PLAIN, USUAL, random_scenes, scene_of
from tests.tui.harness import SMALL, Still, at_table, until
from tests.tui.red_cliffs.driver import by_keys, by_mouse

TABLES = {
    "two": ((2, 1), USUAL),
    "plain-pairs": ((4, 2), PLAIN),
    "lavish-five": ((5, 1), LAVISH),
    "nine": ((9, 3), USUAL),
}
SEEDS = range(1, 7)
EVERY_KIND = set(range(moves.NO_PENG, moves.REDEPLOY + 1))
every_way = pytest.mark.parametrize("way", [by_keys, by_mouse])


def decisions(table, seed=1):
    return [scene for scene in random_scenes(*TABLES[table], seed=seed) if scene.prompt]


def kinds(scene):
    return frozenset(map(moves.kind_of, scene.moves))


async def make_each_move(way, scenes, chosen=lambda scene: scene.moves):
    source, ids = Still(replace(scenes[0], prompt=None)), count(1)
    async with at_table(source, SMALL) as pilot:
        screen = pilot.app.screen
        # Keys need nothing painted, and painting is most of the cost.
        with pilot.app.batch_update() if way is by_keys else nullcontext():
            for scene in scenes:
                for move in chosen(scene):
                    await screen.show(replace(scene, prompt=replace(scene.prompt, id=next(ids))))
                    source.moves.clear()
                    await way(pilot, move)
                    await until(pilot, lambda: source.moves)
                    assert list(map(format_move, source.moves)) == [format_move(move)]


@every_way
async def test_each_move_of_each_kind_of_decision_can_be_made(way):
    """For each kind of move, the decision nearest to six options that offers it."""
    found = [scene for table in TABLES for seed in SEEDS for scene in decisions(table, seed)]
    found.sort(key=lambda scene: abs(len(scene.moves) - 6))
    chosen = {min(n for n, s in enumerate(found) if kind in kinds(s)) for kind in EVERY_KIND}
    await make_each_move(way, [found[number] for number in sorted(chosen)])


@pytest.mark.long
@pytest.mark.timeout(3600)
@every_way
@pytest.mark.parametrize("table", TABLES)
async def test_each_move_of_a_whole_game_can_be_made(way, table):
    await make_each_move(way, decisions(table))


@every_way
async def test_the_far_end_of_a_huge_hand_and_of_long_piles_can_be_reached(way):
    many = " ".join(f"{colour}{number}" for colour in "RBG" for number in range(1, 10))
    huge = scene_of(position(f"{many} {many} Rwa Rwa Bda Bda Gma Gma Rds Bds Wds", "W1"))
    salvage = scene_of(position("G0 W5", "W1", b=many, c=many), "play G0")
    await make_each_move(way, [huge, salvage], lambda scene: scene.moves[-1:])
