"""What a review calls a mistake."""

import itertools

import pytest

from battletable_ai import Budget
from battletable_ai.analysis import pooled
from battletable_ai.worker_pool import WorkerPool
from battletable_coach.review import MOST_MISTAKES, Findings, Grade, judge
from battletable_coach.searches import weigh
from battletable_coach.timeline import Timeline
from battletable_games.messages import whole_update
from tests.support.coaching import estimates, plausible, recorded, set_searches


async def findings_with(monkeypatch, pool, first_look, second_look):
    """Each look gives a loss and its error to every move but the first."""

    def answer(decision, among):
        loss, error = second_look if among else first_look
        return estimates(among or decision.moves, 0.6, itertools.repeat(loss), error)

    set_searches(monkeypatch, answer)
    findings = Findings(Timeline(recorded("battle-of")), 0)
    await judge(findings, pool, lambda: None)
    return findings


@pytest.mark.parametrize(
    ("first_look", "second_look", "mistakes"),
    [
        pytest.param((0.3, 0.01), (0.2, 0.01), MOST_MISTAKES, id="found twice"),
        pytest.param((0.05, 0.04), (0.05, 0.01), MOST_MISTAKES, id="suspected, then found"),
        pytest.param((0.3, 0.01), (0.0, 0.01), 0, id="not found again"),
        pytest.param((0.3, 0.01), (0.2, 0.1), 0, id="within the noise"),
        pytest.param((0.3, 0.01), (0.01, 0.001), 0, id="too small to matter"),
    ],
)
async def test_only_a_loss_that_a_second_search_is_sure_of_is_a_mistake(
    monkeypatch, pool, first_look, second_look, mistakes
):
    findings = await findings_with(monkeypatch, pool, first_look, second_look)
    assert len(findings.mistakes()) == mistakes


@pytest.mark.parametrize(
    ("losses", "error", "sure"),
    [
        pytest.param((0.05, 0.06, 0.04, 0.05), 0.001, True, id="the searches agree"),
        pytest.param((0.15, 0.0, 0.04, 0.01), 0.001, False, id="each is sure, of something else"),
        pytest.param((0.05, 0.05, 0.05, 0.05), 0.04, False, id="they agree by luck"),
    ],
)
def test_the_spread_between_searches_counts_as_noise(losses, error, sure):
    best, other = pooled([estimates([1, 2], 0.6, [loss], error) for loss in losses])
    assert (best.move, best.loss, other.loss) == (1, 0, pytest.approx(0.05))
    assert other.is_surely_worse == sure


def test_the_best_move_is_the_best_on_average():
    runs = [estimates([1, 2], 0.6, [0.01]), estimates([2, 1], 0.6, [0.09])]
    assert [(each.move, round(each.loss, 2)) for each in pooled(runs)] == [(2, 0), (1, 0.04)]


def test_the_second_look_is_taken_in_other_worlds():
    timeline = Timeline(recorded("battle-of"))
    scene = timeline.scene(timeline.decisions(0)[6], 0, asking=True)
    update, budget = whole_update(scene).SerializeToString(), Budget(40)
    assert weigh(update, budget) == weigh(update, budget)
    assert weigh(update, budget, scene.moves) != weigh(update, budget)


async def test_the_first_results_span_the_whole_game(monkeypatch):
    set_searches(monkeypatch, plausible)
    findings, early = Findings(Timeline(recorded("battle-of")), 0), []
    await judge(findings, WorkerPool(1), lambda: early.append(sorted(findings.judgements)))
    assert max(early[5]) > len(findings.moments) * 0.7


@pytest.mark.parametrize(
    ("loss", "grade"), [(0.05, Grade.SLIP), (0.06, Grade.MISTAKE), (0.15, Grade.BLUNDER)]
)
async def test_a_mistake_is_graded_by_what_it_cost(monkeypatch, pool, loss, grade):
    findings = await findings_with(monkeypatch, pool, (loss, 0.001), (loss, 0.001))
    worst = findings.judgements[findings.mistakes()[0]]
    assert (worst.grade, worst.points_lost) == (grade, round(100 * loss))
