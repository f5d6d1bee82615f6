"""Opponents that exist only to be measured against: OpenSpiel's IS-MCTS, and a cheat."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from battletable_ai.arena.entrants import Bot, Chooser
from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_ai.arena.referee import new_playthrough, play_to_end
from battletable_ai.battle_of.engine.counted import counted
from battletable_ai.bots import choose_within
from battletable_ai.game_ai import GameAI, find_ai
from battletable_ai.red_cliffs import GAME_AI, Horizon, RedCliffsAI
from battletable_ai.search.model import ADVANCE, STOP, Policy, Worlds
from battletable_ai.search.rng import Rng
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import DECK
from battletable_games.decision import Decision
from battletable_games.manifest import Shape
from battletable_games.playthrough import Playthrough
from battletable_games.red_cliffs.engine.drawing import shuffle_draw_pile
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.state import Event, State, View

_WHOLE_ROUND_AI = RedCliffsAI(GAME_AI.weights, Horizon.ROUND)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Either game, from one decision on. Chance acts inside the moves."""

    def __init__(self, seats: int) -> None:
        kinds = pyspiel.GameType
        kind = kinds(
            short_name="battletable",
            long_name="Battle Table",
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.SAMPLED_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=kinds.Utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=seats,
            min_num_players=seats,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        sizes = pyspiel.GameInfo(
            num_distinct_actions=2**31 - 1,
            max_chance_outcomes=0,
            num_players=seats,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=100_000,
        )
        super().__init__(kind, sizes, {})


class SpielState(pyspiel.State):  # type: ignore[misc]
    """`referee` says who moves next and what the end is worth. It chooses no move."""

    def __init__(self, game: SpielGame, world: State, seat: int, referee: Policy, rng: Rng) -> None:
        super().__init__(game)
        self.world, self.seat, self.referee, self.rng = world, seat, referee, rng

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self.seat

    def is_terminal(self) -> bool:
        return self.seat == STOP

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.world.moves(player))

    def _apply_action(self, action: int) -> None:
        self.world.apply(self.seat, action, self.rng)
        while (seat := self.referee.actor(self.world)) == ADVANCE:
            self.world.advance(self.rng)
        self.seat = seat

    def information_state_string(self) -> str:
        view: Any = self.world.view(self.seat)
        return repr(_fields(view.__class__)(view))

    def returns(self) -> list[float]:
        world = self.world
        return [self.referee.value(world, world.side_of(seat)) for seat in range(world.seats)]


@cache
def _fields(kind: Any) -> Callable[[View], object]:
    names = getattr(kind, "__mypyc_attrs__", None) or kind.__init__.__annotations__
    return attrgetter(*(name for name in names if name not in ("rules", "return", "__dict__")))


class RandomRollout(mcts.Evaluator):  # type: ignore[misc]
    """As OpenSpiel's `RandomRolloutEvaluator`, but without crossing into C++ at every move."""

    def __init__(self, seed: int) -> None:
        self._choice = random.Random(seed).choice

    def evaluate(self, state: SpielState) -> list[float]:
        while not state.is_terminal():
            state._apply_action(self._choice(state.world.moves(state.seat)))
        return state.returns()

    def prior(self, state: SpielState) -> list[tuple[int, float]]:
        moves = state.legal_actions()
        return [(move, 1 / len(moves)) for move in moves]


@dataclass(frozen=True)
class OpenSpielBot:
    """The Python `ISMCTSBot`, since the C++ one cannot resample a game written in Python.

    It is lent our sampler of worlds; and in Red Cliffs, where random play would take hundreds of
    turns to end a game, our win chance at the round's end.
    """

    milliseconds: int

    @property
    def name(self) -> str:
        return f"OpenSpiel:{self.milliseconds}ms"

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        game, seeds = SpielGame(shape.seats), count(seed)
        return lambda decision: self._choose(game, decision, next(seeds))

    def _choose(self, game: SpielGame, decision: Decision, seed: int) -> int:
        if len(decision.moves) == 1:
            return decision.moves[0]
        deadline = time.process_time() + self.milliseconds / 1000
        view, rng = decision.view, Rng(seed)
        worlds = find_ai(decision.game.id).worlds(view, decision.history)
        referee = _WHOLE_ROUND_AI.policy(view) if isinstance(view, RedCliffsView) else Policy()
        samples = count()

        def sample(*_: object) -> SpielState:
            # Its first simulation tries no move, so it always gets a second.
            if next(samples) > 2 and time.process_time() > deadline:
                raise TimeoutError
            return SpielState(game, worlds.sample(rng), view.seat, referee, rng)

        dice = np.random.RandomState(seed)
        bot = ismcts.ISMCTSBot(game, RandomRollout(seed), 0.7, 10**9, random_state=dice)
        bot.set_resampler(sample)
        root = sample()
        try:
            bot.step(root)
        except TimeoutError:
            tried = bot.lookup_node(root).child_info
        # With so little time most moves have equal visits, so their results break the tie.
        return int(max(tried, key=lambda move: (tried[move].visits, tried[move].value())))


class _TrueWorlds(Worlds):
    def __init__(self, truth: State) -> None:
        self._truth = truth

    def sample(self, rng: Rng) -> State:
        if isinstance(self._truth, RedCliffsState):
            world = self._truth.copy()
            shuffle_draw_pile(world, "deal", rng)
            return world
        assert isinstance(self._truth, Battle)
        battle = counted(self._truth, DECK)
        rng.shuffle("deal", battle.draw_pile)
        return battle


class _AllSeeingAI(GameAI[Any]):
    def __init__(self, fair: GameAI[Any], truth: State) -> None:
        self._fair, self._truth = fair, truth

    def worlds(self, view: View, history: Sequence[Event]) -> Worlds:
        return _TrueWorlds(self._truth)

    def policy(self, view: View) -> Policy:
        return self._fair.policy(view)

    def greedy(self, view: View, moves: Sequence[int]) -> int:
        return self._fair.greedy(view, moves)

    def effort(self, view: View) -> float:
        return self._fair.effort(view)


@dataclass(frozen=True)
class AllSeeing:
    """Our own search, shown every card but for the order of the draw pile."""

    bot: Bot
    #: Set by `play_showing_hands`, since the arena shows no entrant the true state.
    playthrough: Playthrough | None = None

    @property
    def name(self) -> str:
        return f"all-seeing {self.bot.name}"

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        assert self.playthrough is not None
        seeds, state = count(seed), self.playthrough.state

        def choose(decision: Decision) -> int:
            game_ai = _AllSeeingAI(find_ai(decision.game.id).strongest(), state)
            budget = self.bot.budget(decision)
            return choose_within(self.bot.level, decision, next(seeds), budget, game_ai)

        return choose


def play_showing_hands(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    """As the arena's `play_scheduled`, but any `AllSeeing` entrant is shown the game itself."""
    playthrough = new_playthrough(match, scheduled)
    entrants = tuple(
        AllSeeing(entrant.bot, playthrough) if isinstance(entrant, AllSeeing) else entrant
        for entrant in match.entrants
    )
    return play_to_end(replace(match, entrants=entrants), scheduled, playthrough)
