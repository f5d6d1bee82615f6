"""What a hint lists, and which options it marks as about equal."""

from dataclasses import replace

import pytest

from battletable_coach.hints import find_options
from battletable_coach.timeline import Timeline
from tests.support.coaching import estimates, recorded, set_searches


def first_decision():
    timeline = Timeline(recorded("battle-of"))
    return timeline.scene(timeline.decisions(0)[0], 0, asking=True)


async def test_a_hint_names_a_whole_deployment(pool):
    scene = first_decision()
    options = await find_options(pool, scene)
    assert [len(option.moves) for option in options] == [4, 4, 4]
    assert all(len(option.name.split()) == 5 for option in options)


@pytest.mark.parametrize(
    ("losses", "errors", "marks"),
    [
        pytest.param((0.008, 0.012), (0.01, 0.001), [True, True, True], id="27 26 26"),
        pytest.param((0.008, 0.02), (0.001, 0.01), [True, True, True], id="27 26 25"),
        pytest.param((0.003, 0.05), (0.0001, 0.001), [True, True, False], id="27 27 22"),
        pytest.param((0.05, 0.05), (0.001, 0.001), [False, False, False], id="27 22 22"),
    ],
)
async def test_the_marks_of_a_hint_agree_with_its_numbers(monkeypatch, pool, losses, errors, marks):
    def answer(asked, among):
        found = estimates(asked.moves, 0.27, losses)
        return [replace(e, loss_error=error) for e, error in zip(found, (0, *errors), strict=True)]

    set_searches(monkeypatch, answer)
    assert [option.as_good for option in await find_options(pool, first_decision())] == marks
