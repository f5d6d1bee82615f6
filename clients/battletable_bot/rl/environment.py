"""A `World` as a PettingZoo environment, in which each seat is an agent."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from battletable_ai.search.simulation import Option
from battletable_bot.rl.encoding import find_encoding
from battletable_bot.rl.question import HIGHEST, Observation, Question, observe
from battletable_bot.world import HouseRules, World
from battletable_bot.world_moves import GameMoves


def env(
    game: str, seats: int | None = None, team_size: int = 1, *, rules: HouseRules | None = None
) -> AECEnv[str, Any, Any]:
    """An environment in which an episode is one whole game. The arguments are `World.new`'s."""
    table = World.new(game, seats, team_size, rules=rules).view(0).table
    return OrderEnforcingWrapper(Environment(game, len(table.seats), team_size, table.rules))


class Environment(AECEnv[str, Any, Any], EzPickle):
    def __init__(self, game: str, seats: int, team_size: int, rules: HouseRules) -> None:
        EzPickle.__init__(self, game, seats, team_size, rules)
        self._game, self._team_size, self._rules = game, team_size, rules
        self._rng = Random()
        self.metadata = {"name": game, "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]
        encoding = find_encoding(game)
        features, actions = encoding.features.size, encoding.actions.size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = agents = list(self.possible_agents)
        self._world = World.new(
            self._game, len(agents), self._team_size, rules=self._rules, rng=self._rng
        )
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos = {agent: {} for agent in agents}
        self._ask_next_seat()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        if seat == self._seat and self._world.winners is None:
            return self._question.observation()
        seen = observe(self._world.view(seat))
        seen["action_mask"][:] = 0  # It may owe a decision too, but agents act one at a time.
        return seen

    def step(self, action: Any) -> None:
        if self._world.winners is not None:
            self._was_dead_step(action)
        elif (move := self._question.take(action)) is not None:
            self._world.apply(self._seat, Option(GameMoves(self._game), move))
            if self._world.winners is None:
                self._ask_next_seat()
            else:
                self._end(self._world.winners)

    def _ask_next_seat(self) -> None:
        self._seat = self._world.to_move[0]
        self.agent_selection = self.possible_agents[self._seat]
        self._question = Question(self._world.view(self._seat))

    def _end(self, winners: list[int]) -> None:
        """The losers share what the winners gain, so that rewards sum to 0."""
        loss = len(winners) / (len(self.agents) - len(winners))
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = 1.0 if seat in winners else 0.0 - loss
            self.terminations[agent] = True
        self._accumulate_rewards()
