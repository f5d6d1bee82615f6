"""Single measurements of the search. Each can run in a process of its own, which prints it."""

import asyncio
import json
import logging
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from types import SimpleNamespace
from typing import cast

import psutil

from battletable_ai.bots import choose, level_seconds
from battletable_ai.game_ai import AnyGameAI, find_ai
from battletable_ai.red_cliffs import GAME_AI, Horizon, RedCliffsAI
from battletable_ai.search.race import Race
from battletable_ai.search.rng import Rng
from battletable_bot.search_pool import SearchPool
from battletable_client.table_client import SeatClient
from battletable_games.chance_sources import SeededChance
from battletable_games.decision import Decision
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.messages import WholeUpdates
from battletable_games.playthrough import Playthrough
from battletable_games.red_cliffs.position import position
from battletable_games.registry import GAMES
from battletable_games.state import State

PENG_MINIMUM = 1.5
_SHAPES = {"red-cliffs": Shape(4), "battle-of": Shape(2)}


def _decisions(game_id: str, seed: int, level: str) -> Iterator[tuple[Decision, float]]:
    """Each decision of a game between bots of this level, and the CPU time that it took."""
    game = GAMES[game_id]
    state = game.new_state(Setup(_SHAPES[game_id], game.default_rules))
    playthrough = Playthrough(game, state, SeededChance(seed))
    while (seat := playthrough.next_seat()) is not None:
        decision = playthrough.decision(seat)
        started = time.process_time()
        move = choose(level, decision, seed, level_seconds(level, game_id))
        yield decision, time.process_time() - started
        playthrough.play(seat, move)


def _first_turn(game_id: str, seed: int) -> Decision:
    return next(
        decision
        for decision, _ in _decisions(game_id, seed, "greedy")
        if decision.view.turn >= 1 and len(decision.moves) > 1
    )


def _race(game_ai: AnyGameAI, decision: Decision, simulations: int) -> Race:
    view = decision.view
    worlds = game_ai.worlds(view, decision.history)
    race = Race(worlds, game_ai.policy(view), view.seat, list(decision.moves), Rng(1))
    race.run(simulations, lambda: 0.0, True)
    return race


def rate(game_id: str, search: str, seeds: list[int], simulations: int) -> float:
    """Simulations a CPU second, from the first turn of each seed's deal."""
    game_ai = {
        "whole round": RedCliffsAI(GAME_AI.weights, Horizon.ROUND),
        "normal": find_ai(game_id),
        "hard": find_ai(game_id).strongest(),
    }[search]
    decisions = [_first_turn(game_id, seed) for seed in seeds]
    _race(game_ai, decisions[0], 1)
    started = time.process_time()
    done = sum(int(_race(game_ai, decision, simulations).simulations) for decision in decisions)
    return done / (time.process_time() - started)


def openspiel_rate(name: str, seeds: list[int], simulations: int) -> float:
    """The same for the C++ `ISMCTSBot` with one random rollout, from the first decision."""
    import pyspiel

    spent = 0.0
    for seed in seeds:
        state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.ISMCTSBot(
            seed, rollouts, 2.0, simulations, allow_inconsistent_action_sets=True
        )
        started = time.process_time()
        bot.step(state)
        spent += time.process_time() - started
    return len(seeds) * simulations / spent


def megabytes(game_id: str, times_hard: int) -> float:
    """Resident, with a worker's imports, while the finished search is still held."""
    game_ai = find_ai(game_id).strongest()
    race = _race(game_ai, _first_turn(game_id, 1), times_hard * game_ai.simulations["hard"])
    resident = psutil.Process().memory_info().rss / 1e6
    del race
    return float(resident)


def turn_seconds(game_id: str, level: str, turns: int) -> list[float]:
    """What one seat spends on one turn, for each of a game's first turns, from the shortest."""
    spent: dict[tuple[int, int], Counter[int]] = {}
    for decision, seconds in _decisions(game_id, 1, level):
        turn = decision.view.round, decision.view.turn
        if turn not in spent and len(spent) == turns:
            break
        spent.setdefault(turn, Counter())[decision.view.seat] += round(seconds * 1000)
    return sorted(max(by_seat.values()) / 1000 for by_seat in spent.values())


def peng_window() -> tuple[float, int]:
    """Eight `hard` bots can all Peng, on two workers: the last answer, and how many searched."""
    pairs = ["R7", "R7", "B7", "B7", "R5", "R5", "B5", "B5"]
    others = ["R1 B2 G3", "B1 G2 R3", "G1 R2 B3", "R4 B6 G8"] * 2
    hands = [f"TZQ {card} {more}" for card, more in zip(pairs, others, strict=True)]
    state = position("W1 W2 W9", *hands, b="G7", c="G5", team_size=3, peng=True)
    players = [_waiting_player(state, seat) for seat in state.owing()]
    assert len(players) == 8
    gave_up: list[logging.LogRecord] = []
    log = logging.getLogger(SearchPool.__module__)
    log.setLevel(logging.DEBUG)
    log.addFilter(lambda record: bool(gave_up.append(record)))  # type: ignore[func-returns-value]

    async def answer_all() -> float:
        async with SearchPool(2) as search_pool:
            # As on a host that has been running: both workers have started.
            warm_up = _waiting_player(state, 1, timed=False)
            await asyncio.gather(*(search_pool.decide("hard", warm_up) for _ in range(4)))
            started = time.monotonic()
            await asyncio.gather(*(search_pool.decide("hard", player) for player in players))
            return time.monotonic() - started

    return asyncio.run(answer_all()), len(players) - len(gave_up)


def _waiting_player(state: State, seat: int, timed: bool = True) -> SeatClient:
    decision = Playthrough(GAMES["red-cliffs"], state, SeededChance(0)).decision(seat)
    update = WholeUpdates(["Bot"] * state.seats, state.sides).write(decision)
    if timed:
        update.prompt.free_time.FromMilliseconds(round(PENG_MINIMUM * 1000))
    return cast(SeatClient, SimpleNamespace(update=update, whole_update=lambda: update))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
