"""Random keys, clicks and resizes never crash the app, and never leave it with no way home."""

import asyncio
import random

import pytest
from textual.screen import Screen

from battletable_tui.app import BattleTableApp
from battletable_tui.dialogs import BusyDialog, Question
from battletable_tui.home.screen import HomeScreen
from battletable_tui.key_bar import live_bindings
from battletable_tui.lobby import joining
from tests.tui.harness import SMALL, at_home, click_at, press, screen_text, settle, targets, until
from tests.tui.serving import LocalLauncher

KEYS = [*"abcdefghijklmnoprstuvwxyz123456?[/", "tab", "shift+tab", "backspace", "ctrl+p", "end"]
KEYS += ["enter", "space", "up", "down", "left", "right"] * 4
SIZES = [SMALL, SMALL, (140, 40), (100, 34), (116, 24), (79, 30), (20, 5), (200, 60)]
OPENINGS = {
    "home": [],
    "red-cliffs": ["p"],
    "battle-of": ["up", "up", "up", "right", "p"],
    "lobby": ["h", "enter"],
    "waiting-room": ["h", "enter", "n", "enter"],
}


@pytest.fixture(autouse=True)
def no_way_out(monkeypatch):
    """The run neither quits nor calls an address that it happened to type."""

    async def stay(*_):
        pass

    monkeypatch.setattr(BattleTableApp, "action_quit", stay)
    monkeypatch.setattr(joining, "_visit_server", stay)


async def run_wild(tmp_path, opening, seed, steps):
    rng = random.Random(seed)
    async with at_home(launcher=LocalLauncher(tmp_path)) as pilot:
        for key in OPENINGS[opening]:
            await press(pilot, key)
            await until(pilot, lambda: not isinstance(pilot.app.screen, BusyDialog))
        for _ in range(steps):
            await _random_input(pilot, rng)
        await pilot.resize_terminal(*SMALL)
        await _go_home(pilot)


async def _random_input(pilot, rng):
    app, roll = pilot.app, rng.random()
    offered = [b.key for b in live_bindings(app.screen) if b.key not in ("q", "escape")]
    if roll < 0.04 or (roll < 0.4 and app.size.width < 80):
        await pilot.resize_terminal(*rng.choice(SIZES))
    elif roll < 0.08:
        await press(pilot, rng.choice(["q", "escape"]))
    elif roll < 0.18:
        await click_at(pilot, *map(rng.randrange, app.size), button=rng.choice([1, 1, 3]))
    elif roll < 0.4 and (shown := list(targets(app).values())):
        await click_at(pilot, *rng.choice(shown))
    elif roll < 0.5:  # faster than the app can keep up with
        for key in rng.choices(KEYS + offered, k=3):
            app.simulate_key(key)
    else:
        await press(pilot, rng.choice(offered if offered and roll < 0.75 else KEYS))


async def _go_home(pilot):
    """By Escape and q, agreeing to leave when asked."""
    for _ in range(100):
        if isinstance(screen := pilot.app.screen, HomeScreen):
            return
        leaving = screen.query("#keep, #stop, #leave") if isinstance(screen, Question) else ()
        if leaving:
            leaving.first().press()
        else:
            await press(pilot, "escape")
            if pilot.app.screen is screen:
                await press(pilot, "q")
        await asyncio.sleep(0.05)
        await settle(pilot)
    raise AssertionError(f"stranded at:\n{screen_text(pilot.app)}")


@pytest.mark.parametrize("opening", OPENINGS)
async def test_a_short_run(tmp_path, opening):
    await run_wild(tmp_path, opening, seed=1, steps=80)


@pytest.mark.parametrize("opening", ["red-cliffs", "waiting-room"])
async def test_a_key_comes_while_each_page_is_being_built(tmp_path, monkeypatch, opening):
    build = Screen._pre_process

    async def build_slowly(screen):
        screen.app.simulate_key("f9")
        await asyncio.sleep(0.05)
        return await build(screen)

    monkeypatch.setattr(Screen, "_pre_process", build_slowly)
    await run_wild(tmp_path, opening, seed=1, steps=10)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 5))
@pytest.mark.parametrize("opening", OPENINGS)
async def test_a_long_run(tmp_path, opening, seed):
    await run_wild(tmp_path, opening, seed, steps=400)
