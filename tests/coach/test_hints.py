"""What a hint lists, and which options it marks as about equal."""

import asyncio
from dataclasses import replace

import pytest

from battletable_ai import Budget
from battletable_coach.hints import find_options
from battletable_coach.searches import advise, viewers_update
from battletable_coach.timeline import Timeline
from tests.support.coaching import estimates, recorded, run_here, set_searches


def first_decision():
    timeline = Timeline(recorded("battle-of"))
    return timeline.scene(timeline.decisions(0)[0], 0, asking=True)


async def test_a_hint_names_a_whole_deployment(pool):
    scene = first_decision()
    options = await find_options(pool, scene)
    assert [len(option.moves) for option in options] == [4, 4, 4]
    assert all(len(option.name.split()) == 5 for option in options)


@pytest.mark.parametrize(("idle", "seconds"), [(0, 100), (1, 100), (2, 200), (4, 300), (8, 600)])
async def test_idle_workers_give_a_hints_searches_more_time_side_by_side(idle, seconds):
    running, together = [], []

    async def run(function, update, budget, *more):
        running.append(budget)
        await asyncio.sleep(0)
        together[:] = max(together, running, key=len)
        running.remove(budget)
        return function(update, budget, *more)

    update = await viewers_update(first_decision())
    advice = await advise(run, idle, update, Budget(60, 1000), Budget(10))
    assert [budget.seconds for budget in together] == pytest.approx([seconds] * 6)
    assert advice == await advise(run_here, 1, update, Budget(60), Budget(10))


@pytest.mark.parametrize(
    ("losses", "errors", "marks"),
    [
        pytest.param((0.008, 0.012), (0.01, 0.001), [True, True, True], id="27 26 26"),
        pytest.param((0.008, 0.02), (0.001, 0.01), [True, True, True], id="27 26 25"),
        pytest.param((0.003, 0.05), (0.0001, 0.001), [True, True, False], id="27 27 22"),
        pytest.param((0.05, 0.05), (0.001, 0.001), [False, False, False], id="27 22 22"),
        pytest.param((0.02, 0.08), (0.01, 0.04), [True, True, False], id="27 25 19, all unsure"),
    ],
)
async def test_the_marks_of_a_hint_agree_with_its_numbers(monkeypatch, pool, losses, errors, marks):
    def answer(asked, among):
        found = estimates(asked.moves, 0.27, losses)
        return [replace(e, loss_error=error) for e, error in zip(found, (0, *errors), strict=True)]

    set_searches(monkeypatch, answer)
    assert [option.as_good for option in await find_options(pool, first_decision())] == marks
