"""Whatever the rules offer can be done on the board, by keys alone and by mouse alone."""

import random

import pytest

from battletable_games.battle_of.engine import moves as kinds
from battletable_games.battle_of.engine.moves import kind_of
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.notation import format_move
from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import SceneBuilder
from tests.support.battle_of_scenes import random_game
from tests.support.names import NAMES
from tests.tui.battle_of.driver import by_keys, by_mouse
from tests.tui.harness import LocalGame, Still, at_table, until

both_hands = pytest.mark.parametrize("make", [by_keys, by_mouse])


class Trial(Still):
    """Sets up any position, and makes in it the moves that the board sends."""

    def __init__(self, state):
        super().__init__()
        self._stage = SceneBuilder(BATTLE_OF, state.rules, NAMES[:2], 0)
        self.set_up(state)

    def set_up(self, state):
        self.state, self.moves = state.copy(), []
        self.push(scene := self._stage.scene(self.state))
        return scene

    async def answer(self, prompt, move):
        self.moves.append(move)
        self.state.play(0, move, SeededChance(0))
        self.push(self._stage.scene(self.state))


def decisions(seeds, rules=None):
    return [state for seed in seeds for state, _ in random_game(seed, rules) if state.moves(0)]


async def make_every_move(states, make):
    trial = Trial(states[0])
    async with at_table(trial) as pilot:
        for state in states:
            for move in state.moves(0):
                scene = trial.set_up(state)
                await until(pilot, lambda scene=scene: pilot.app.screen.board.scene is scene)
                await make(pilot, move)
                await until(pilot, lambda: trial.moves)
                assert format_move(trial.moves[0]) == format_move(move)


@both_hands
async def test_every_option_is_made_in_a_decision_for_each_kind_of_move(make):
    states, chosen = decisions(range(12)), []
    for kind in range(kinds.REINFORCE + 1):
        offering = [state for state in states if kind in map(kind_of, state.moves(0))]
        chosen.append(min(offering, key=lambda state: abs(len(state.moves(0)) - 3)))
    await make_every_move(chosen, make)


@pytest.mark.long
@pytest.mark.timeout(3600)
@both_hands
async def test_every_option_of_whole_random_games_is_made(make):
    await make_every_move(decisions(range(2)), make)


@both_hands
async def test_a_whole_game_is_played(make):
    game = LocalGame(BATTLE_OF, seed=5, rules=BattleRules(points_to_win=3))
    choices = random.Random(5)
    async with at_table(game) as pilot:
        screen = pilot.app.screen
        while (scene := screen.scene).winners is None:
            await make(pilot, choices.choice(scene.moves))
            await until(pilot, lambda scene=scene: screen.scene is not scene)
        assert max(army.points for army in scene.view.armies) == 3
