"""How one gets about in a review."""

import itertools

import pytest

from battletable_ai.worker_pool import WorkerError
from battletable_coach.review import MOST_MISTAKES
from battletable_tui.look.canvas import Canvas
from battletable_tui.review.graph import Graph
from battletable_tui.review.replay import ReplayScreen
from battletable_tui.review.screen import ReviewScreen
from tests.support.coaching import plausible, recorded, set_searches
from tests.support.names import HOSTILE
from tests.tui.harness import (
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
        assert replay.board.selection.draft.plan()[0] == findings.judgements[second].best.move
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
        raise WorkerError("A worker process took too long.")

    set_searches(monkeypatch, fail)
    async with showing(lambda: ReviewScreen(recorded("battle-of"), 0)) as pilot:
        await until_shown(pilot, "The search failed (A worker process took too long).")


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
