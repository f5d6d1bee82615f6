"""The hint key, at a table."""

import asyncio
from dataclasses import replace

import psutil
import pytest

from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.notation import format_move
from battletable_tui.coach.hints import find_options
from battletable_tui.coach.searchers import SearchError, Searchers, searchers_of
from tests.tui.battle_of.positions import scene_after
from tests.tui.coach.games import estimates, plausible, set_searches
from tests.tui.harness import (
    LocalGame,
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


async def test_a_hint_finds_the_only_card_that_is_sure_to_win_and_its_worker_ends_with_the_app():
    setting = {"hands": ("AS 2C 3S 10C", "3D 4C 4S 8C 10S"), "lines": ("- - 7H -", "- - 6H -")}
    source = Still(hinted("attack 3 3", "power 8C", active_seat=1, points=(8, 8), **setting))
    async with at_table(source) as pilot:
        await press(pilot, "h")
        await until_shown(pilot, ">99% Defend with 10C · 17 is sure: they have at most 16")
        [worker] = searchers_of(pilot.app.closers).processes
        await press(pilot, "h", "enter")
        await until(pilot, lambda: source.moves)
        assert format_move(source.moves[0]) == "power 10C"
    assert not psutil.pid_exists(worker.pid)


async def test_a_hint_names_a_whole_deployment(searchers):
    scene = await anext(LocalGame(BATTLE_OF).scenes())
    options = await find_options(searchers, scene)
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
async def test_the_marks_of_a_hint_agree_with_its_numbers(
    monkeypatch, searchers, losses, errors, marks
):
    def answer(decision, among):
        found = estimates(decision.moves, 0.27, losses)
        return [replace(e, loss_error=error) for e, error in zip(found, (0, *errors), strict=True)]

    set_searches(monkeypatch, answer)
    assert [option.as_good for option in await find_options(searchers, hinted())] == marks


async def test_keys_are_answered_while_the_search_runs_and_a_late_hint_is_dropped(monkeypatch):
    asked, answer = asyncio.Event(), asyncio.Event()
    set_searches(monkeypatch, plausible)
    at_once = Searchers.run

    async def slowly(*arguments):
        asked.set()
        await answer.wait()
        return await at_once(*arguments)

    monkeypatch.setattr(Searchers, "run", slowly)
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
        assert selection.choice.plan() == ()
        for move in scene.moves[:3]:
            await press(pilot, "h")
            assert selection.choice.plan() == (move,)
        await click(pilot, ("option", 1))
        assert selection.choice.plan() == (scene.moves[1],)
        await press(pilot, "h", "h")
        assert pilot.app.screen.panel is None


async def test_a_search_that_fails_says_so(monkeypatch):
    def fail(decision, among):
        raise SearchError("The search failed (its process ended).")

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
