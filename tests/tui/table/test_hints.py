"""The hint key, at a table."""

import asyncio
from dataclasses import replace

import psutil
import pytest

from battletable_ai.worker_pool import WorkerError, WorkerPool
from battletable_games.battle_of.notation import format_move
from tests.support.battle_of_scenes import scene_after
from tests.support.coaching import plausible, set_searches, use_small_budgets
from tests.tui.harness import (
    Still,
    at_table,
    click,
    press,
    screen_text,
    until,
    until_shown,
)


def hinted(*moves, **setting):
    return replace(scene_after(*moves, **setting), hints=True)


async def test_a_hint_finds_the_only_card_that_is_sure_to_win_and_its_workers_end_with_the_app(
    monkeypatch,
):
    use_small_budgets(monkeypatch)
    setting = {"hands": ("AS 2C 3S 10C", "3D 4C 4S 8C 10S"), "lines": ("- - 7H -", "- - 6H -")}
    source = Still(hinted("attack 3 3", "power 8C", active_seat=1, points=(8, 8), **setting))
    async with at_table(source) as pilot:
        await press(pilot, "h")
        await until_shown(
            pilot, ">99% Defend with 10C · is sure to win with 17, though it spends 10C"
        )
        workers = pilot.app.search_pool.processes
        await press(pilot, "h", "enter")
        await until(pilot, lambda: source.moves)
        assert format_move(source.moves[0]) == "power 10C"
    assert workers and not any(psutil.pid_exists(worker.pid) for worker in workers)


async def test_keys_are_answered_while_the_search_runs_and_a_late_hint_is_dropped(monkeypatch):
    asked, answer = asyncio.Event(), asyncio.Event()
    set_searches(monkeypatch, plausible)
    at_once = WorkerPool.run

    async def slowly(*arguments):
        asked.set()
        await answer.wait()
        return await at_once(*arguments)

    monkeypatch.setattr(WorkerPool, "run", slowly)
    source = Still(first := hinted())
    async with at_table(source) as pilot:
        await press(pilot, "h")
        await asked.wait()
        await press(pilot, "1")
        assert "Thinking…" in screen_text(pilot.app)
        assert "Attack 5S with 9D" in screen_text(pilot.app)
        source.push(
            replace(following := hinted("attack 1 1"), prompt=replace(following.prompt, id=2))
        )
        await until(pilot, lambda: pilot.app.screen.scene is not first)
        answer.set()
        await until(pilot, lambda: not any(work.group == "hint" for work in pilot.app.workers))
        assert pilot.app.screen.panel is None


async def test_a_hint_picks_nothing_until_asked_and_then_each_option_in_turn(monkeypatch):
    set_searches(monkeypatch, plausible)
    async with at_table(Still(scene := hinted())) as pilot:
        selection = pilot.app.screen.board.selection
        await press(pilot, "h")
        await until_shown(pilot, "Chance to win")
        assert selection.draft.plan() == ()
        for move in scene.moves[:3]:
            await press(pilot, "h")
            assert selection.draft.plan() == (move,)
        await click(pilot, ("option", 1))
        assert selection.draft.plan() == (scene.moves[1],)
        await press(pilot, "h", "h")
        assert pilot.app.screen.panel is None


async def test_a_search_that_fails_says_so(monkeypatch):
    def fail(decision, among):
        raise WorkerError("A worker process took too long.")

    set_searches(monkeypatch, fail)
    async with at_table(Still(hinted())) as pilot:
        await press(pilot, "h")
        await until_shown(pilot, "The search failed")
        assert pilot.app.screen.panel is None


@pytest.mark.parametrize("hints", [False, True])
async def test_the_key_works_only_where_the_table_allows_hints(hints, monkeypatch):
    set_searches(monkeypatch, plausible)
    async with at_table(Still(replace(scene_after(), hints=hints))) as pilot:
        await press(pilot, "h")
        assert (pilot.app.screen.panel is not None) == hints
