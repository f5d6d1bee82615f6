"""What a review calls a mistake, and how one gets about in it."""

import itertools

import pytest

from battletable_ai import Budget
from battletable_games.messages import whole_update
from battletable_tui.coach.graph import Graph
from battletable_tui.coach.judging import MOST_MISTAKES, Findings, judge
from battletable_tui.coach.replay import ReplayScreen
from battletable_tui.coach.review import ReviewScreen
from battletable_tui.coach.searchers import SearchError
from battletable_tui.coach.searches import pooled, weigh
from battletable_tui.coach.timeline import Timeline
from battletable_tui.look.canvas import Canvas
from tests.tui.coach.games import estimates, plausible, recorded, set_searches
from tests.tui.harness import (
    HOSTILE,
    click,
    click_at,
    click_text,
    press,
    screen_text,
    showing,
    targets,
    until,
    until_shown,
)


async def findings_with(monkeypatch, searchers, first_look, second_look):
    """Each look gives a loss and its error to every move but the first."""

    def answer(decision, among):
        loss, error = second_look if among else first_look
        return estimates(among or decision.moves, 0.6, itertools.repeat(loss), error)

    set_searches(monkeypatch, answer)
    findings = Findings(Timeline(recorded("battle-of")), 0)
    await judge(findings, searchers, lambda: None)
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
    monkeypatch, searchers, first_look, second_look, mistakes
):
    findings = await findings_with(monkeypatch, searchers, first_look, second_look)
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


async def test_the_first_results_span_the_whole_game(monkeypatch, searchers):
    set_searches(monkeypatch, plausible)
    searchers.count = 1
    findings, early = Findings(Timeline(recorded("battle-of")), 0), []
    await judge(findings, searchers, lambda: early.append(sorted(findings.verdicts)))
    assert max(early[5]) > len(findings.moments) * 0.7


@pytest.mark.parametrize("mouse", [False, True])
async def test_a_mistake_opens_in_the_replay_with_the_better_move_picked(monkeypatch, mouse):
    set_searches(monkeypatch, plausible)
    async with showing(lambda: ReviewScreen(recorded("battle-of"), 0)) as pilot:
        await until_shown(pilot, "decisions judged")
        review = pilot.app.screen
        findings = review.sheet.findings
        second = findings.mistakes()[1]
        if mouse:
            await click(pilot, ("decision", second))
            await click_text(pilot, "See it in the replay")
        else:
            await press(pilot, "down", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, ReplayScreen))
        replay = pilot.app.screen
        await until(pilot, lambda: replay.panel and replay.panel.current == 0)
        assert replay.moment == findings.moments[second]
        assert replay.board.selection.choice.plan()[0] == findings.verdicts[second].best.move
        await press(pilot, "escape")
        assert pilot.app.screen is review


@pytest.mark.parametrize("first", [0, 100, 195])
def test_the_numbers_of_neighbouring_mistakes_stand_apart_on_the_graph(first):
    graph, points = Graph(Canvas(80, 8), 0, 0, 80, 8, 200), range(first, first + MOST_MISTAKES)
    columns = graph.label_columns(reversed(points))
    assert [columns[b] - columns[a] for a, b in itertools.pairwise(points)] == [2] * 4
    assert graph.column_of(0) <= columns[points[0]] <= graph.column_of(points[0])
    assert graph.column_of(points[-1]) <= columns[points[-1]] <= graph.column_of(199)


async def test_any_decision_is_chosen_on_the_graph_or_with_the_arrows(monkeypatch):
    set_searches(monkeypatch, plausible)
    async with showing(lambda: ReviewScreen(recorded("battle-of"), 0)) as pilot:
        await until_shown(pilot, "decisions judged")
        sheet = pilot.app.screen.sheet
        await click_at(pilot, *targets(pilot.app)["graph",])
        assert sheet.chosen == 0
        await press(pilot, "left", "right", "right")
        assert sheet.chosen == 2
        await click_at(pilot, 77, 5)
        assert sheet.chosen == len(sheet.findings.moments) - 1


async def test_a_search_that_fails_says_so(monkeypatch):
    def fail(decision, among):
        raise SearchError("The search failed (its process ended).")

    set_searches(monkeypatch, fail)
    async with showing(lambda: ReviewScreen(recorded("battle-of"), 0)) as pilot:
        await until_shown(pilot, "The search failed (its process ended).")


@pytest.mark.parametrize("names", [HOSTILE[:2], HOSTILE[2:4]])
async def test_names_stay_text(monkeypatch, names):
    set_searches(monkeypatch, plausible)
    record = recorded("battle-of", short=True, names=names)
    loser = 1 - record.winners[0]
    async with showing(lambda: ReviewScreen(record, loser)) as pilot:
        await until_shown(pilot, "decisions judged")
        assert f"lost to {names[1 - loser].lstrip(chr(27))}" in screen_text(pilot.app)
        await press(pilot, "r")
        await until_shown(pilot, f"[v {names[loser].lstrip(chr(27))[:4]}")
