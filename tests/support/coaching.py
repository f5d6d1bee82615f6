"""Short recorded games, and searches whose answers are set."""

import itertools
import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import pytest

from battletable.v1.update_pb2 import Update
from battletable_ai import Budget, Estimate
from battletable_ai.worker_pool import WorkerPool
from battletable_coach import hints, review
from battletable_coach.searches import Advice, weigh
from battletable_coach.service import advice, answers
from battletable_coach.timeline import Timeline
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import GameError
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.messages import read_decision, whole_update
from battletable_games.records.record import Record
from battletable_games.registry import GAMES, find_game
from battletable_games.steps import end_pause, make_move
from tests.support.names import NAMES

every_game = pytest.mark.parametrize("game_id", GAMES)

_SHORT = {"battle-of": {"points_to_win": 2}, "red-cliffs": {"max_rounds": 1}}
_LONGER = {"battle-of": {}, "red-cliffs": {"max_rounds": 2}}


@cache
def recorded(game_id, *, short=False, names=NAMES, seed=1):
    """Moves are random, so that the record outlives any tuning of the bots."""
    game = find_game(game_id)
    rules = replace(game.default_rules, **(_SHORT if short else _LONGER)[game_id])
    setup = Setup(Shape(2) if short else game.usual_shape, rules)
    state, steps = game.new_state(setup), []
    chance, choices = SeededChance(seed), random.Random(seed)
    while not state.is_over():
        if owing := state.owing():
            made = make_move(game, state, owing[0], choices.choice(state.moves(owing[0])), chance)
        else:
            made = end_pause(game, state, chance)
        state = made.state
        steps.append(made.step)
    names, finished = names[: state.seats], datetime(2030, 1, 31, tzinfo=UTC)
    return Record(game, setup, names, tuple(steps), tuple(state.winners()), "t", "", finished)


@cache
def twins(game_id):
    """Two games that seat 0 cannot tell apart, although seat 1 held another card all along."""
    for seed in range(20):
        record = recorded(game_id, short=True, seed=seed)
        known = knowledge(record, 0), knowledge(record, 1)
        for twin in _redealt(record):
            try:
                if knowledge(twin, 0) == known[0] and knowledge(twin, 1)[0] != known[1][0]:
                    return record, twin
            except GameError:
                continue
    raise AssertionError("no twin was found")


def knowledge(record, seat):
    timeline = Timeline(record)
    moments = [*timeline.decisions(seat), timeline.last]
    return [whole_update(timeline.scene(moment, seat, asking=True)) for moment in moments]


def _redealt(record):
    """With a card from near the top of the deck, which is dealt, swapped for the bottom one."""
    first = record.steps[0]
    for (number, draw), depth in itertools.product(enumerate(first.draws), range(1, 16)):
        if len(items := list(draw.items)) > 40:
            items[0], items[-depth] = items[-depth], items[0]
            draws = list(first.draws)
            draws[number] = replace(draw, items=tuple(items))
            yield replace(record, steps=(replace(first, draws=tuple(draws)), *record.steps[1:]))


def estimates(moves, chance, losses, error=0.005):
    losses = itertools.chain([0.0], losses)
    return [
        Estimate(move, 100, chance - loss, error, loss, error if rank else 0.0)
        for rank, (move, loss) in enumerate(zip(moves, losses, strict=False))
    ]


def use_small_budgets(monkeypatch):
    """With no clock, a search gives the same answer however busy the machine is."""
    monkeypatch.setattr(hints, "BUDGET", Budget(60))
    monkeypatch.setattr(hints, "LATER_MOVE_BUDGET", Budget(10))
    monkeypatch.setattr(review, "FIRST_LOOK", Budget(20))
    monkeypatch.setattr(review, "SECOND_LOOK", Budget(40))


async def run_here(function, *arguments):
    return function(*arguments)


class LocalCoach:
    """A server's coach with no workers, which would take a second to start for each server."""

    async def answer(self, request, *, update=b"", fresh=0, record=""):
        return answers.answer(request, update, fresh, record)

    async def hint(self, update):
        return await advice.hint(run_here, 1, update)

    async def close(self):
        pass


def set_searches(monkeypatch, answer):
    """In place of a worker, `answer(decision, among)` gives each search's estimates."""

    async def run(self, function, update, budget, among):
        update = Update.FromString(update)
        return answer(read_decision(find_game(update.table.game), update), among)

    async def advise(run, idle_workers, update, budget, later_move):
        return [Advice((each.move,), each) for each in (await run(weigh, update, budget, ()))[:3]]

    monkeypatch.setattr(hints, "advise", advise)
    monkeypatch.setattr(WorkerPool, "run", run)


def plausible(decision, among):
    """Estimates that drift over a game, by which a few decisions matter and most do not."""
    told = len(decision.history)
    chance = 0.5 + 0.2 * (abs(told % 160 - 80) / 40 - 1) + told % 7 / 100
    step = 0.01 + told % 5 / 25 if told % 9 == 0 else 0.004
    found = estimates(
        decision.moves, chance, itertools.chain([step], itertools.repeat(step + 0.012))
    )
    return [each for each in found if not among or each.move in among]
