"""Runs the real app around one page, and drives it by keys and clicks."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from unittest import mock

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key
from textual.widgets import Input

from battletable_client.folders import config_folder
from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.playthrough import SceneBuilder
from battletable_tui.app import BattleTableApp
from battletable_tui.look.ascii_filter import STAND_INS
from battletable_tui.preferences import Preferences, write_preferences
from battletable_tui.start import OpenHome
from battletable_tui.table.screen import TableScreen
from tests.support.names import NAMES

SMALL, LARGE = (80, 24), (140, 40)
PATIENCE = float(os.environ.get("TUI_PATIENCE", 60))


class NoLauncher:
    async def stop(self):
        pass


class PageApp(BattleTableApp):
    CSS_PATH = Path(__file__).parents[2] / "clients/battletable_tui/app.tcss"

    def __init__(self, page, **options):
        super().__init__(NoLauncher(), OpenHome(), discovery=False, name="Ann", **options)
        self._page = page

    def open_first_page(self):
        self.push_screen(self._page())


@asynccontextmanager
async def running(make_app, size=SMALL, *, colour=True, theme="dark", guard=False):
    """Tests press keys faster than a held key repeats, so the guard is off unless asked for."""
    with mock.patch.dict(os.environ):
        os.environ.pop("NO_COLOR", None)
        if not colour:
            os.environ["NO_COLOR"] = "1"
        app = make_app()
        app.theme = theme
        app.animation_level = "none"
        Input.cursor_blink._default = False
        if not guard:
            app.held_keys = None
        async with app.run_test(size=size, notifications=True) as pilot:
            await until(pilot, lambda: len(app.screen_stack) > 1 or app.return_code is not None)
            try:
                yield pilot
            finally:
                app.exit(return_code=app.return_code or 0)


def showing(page, size=SMALL, *, ascii_only=False, **options):
    """`async with showing(lambda: SomePage(...)) as pilot`."""
    return running(lambda: PageApp(page, ascii_only=ascii_only), size, **options)


def at_home(size=SMALL, *, start=None, launcher=None, name="Ann", first_launch=False, **options):
    """The whole app, as the command line starts it."""

    def make_app():
        path = config_folder() / "settings.toml"
        if not (first_launch or path.exists()):
            write_preferences(path, Preferences(tutorial_offered=True))
        return BattleTableApp(launcher or NoLauncher(), start or OpenHome(), name=name)

    return running(make_app, size, **options)


@asynccontextmanager
async def at_table(source, size=SMALL, **options):
    """The frame and its board. `pilot.app.screen` has `.board` and `.scene`."""
    async with showing(lambda: TableScreen(source), size, **options) as pilot:
        await until(pilot, lambda: pilot.app.screen.board and pilot.app.screen.board.has_focus)
        yield pilot


class Still:
    """A source that shows the scenes it is given, and notes the moves made."""

    def __init__(self, *scenes):
        self.moves = []
        self._queue = asyncio.Queue()
        for scene in scenes:
            self.push(scene)

    def push(self, scene):
        self._queue.put_nowait(scene)

    async def scenes(self):
        while True:
            yield await self._queue.get()

    async def answer(self, prompt, move):
        self.moves.append(move)

    async def skip_wait(self):
        pass


class LocalGame(Still):
    """A source that plays a real game, showing only the viewer's decisions and the end.

    The other seats play `others(state, seat)`, by default at random.
    """

    def __init__(self, game, shape=None, *, seed=1, seat=0, rules=None, state=None, **options):
        super().__init__()
        rules = rules or game.default_rules
        self.state = state or game.new_state(Setup(shape or game.usual_shape, rules))
        self.stage = SceneBuilder(
            game, rules, options.get("names", NAMES)[: self.state.seats], seat
        )
        self._chance = SeededChance(seed)
        self._others = options.get("others") or self._at_random
        self._play_on([])

    async def answer(self, prompt, move):
        self.moves.append(move)
        self._play_on(self.state.play(self.stage.viewer, move, self._chance))

    def _at_random(self, state, seat):
        return self._chance.pick("others", state.moves(seat))

    def _play_on(self, notices):
        state = self.state
        while not state.is_over() and self.stage.viewer not in state.owing():
            if owing := state.owing():
                notices += state.play(owing[0], self._others(state, owing[0]), self._chance)
            else:
                notices += state.proceed(self._chance)
        self.push(self.stage.scene(state, notices))


async def settle(pilot):
    """Let every queued message be handled. `pilot.pause()` also waits for an idle processor."""
    with pilot.app._context():  # a test may drive several apps
        for _ in range(3):
            await pilot.pause(0)


async def until(pilot, condition, timeout=PATIENCE):
    try:
        async with asyncio.timeout(timeout):
            while not (outcome := condition()):
                if pilot.app._exception:
                    raise pilot.app._exception
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"waited in vain, at:\n{screen_text(pilot.app)}") from None
    await settle(pilot)
    return outcome


async def until_shown(pilot, text):
    await until(pilot, lambda: text in screen_text(pilot.app))


async def press(pilot, *keys):
    """As `pilot.press`, without its waits for an idle processor."""
    for key in keys:
        typed = key if len(key) == 1 else " " if key == "space" else None
        pilot.app.post_message(events.Key(_character_to_key(typed) if typed else key, typed))
        await settle(pilot)


def strips(app):
    with app._context():
        return app.screen._compositor.render_strips()


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in strips(app))


def targets(app):
    """Every target on the screen, and a cell that shows it."""
    found = {}
    for y, strip in enumerate(strips(app)):
        x = 0
        for segment in strip:
            if segment.style and (target := segment.style.meta.get("target")) and segment.text:
                found.setdefault(target, (x, y))
            x += segment.cell_length
    return found


async def click_at(pilot, x, y, button=1):
    for kind in (events.MouseDown, events.MouseUp):
        pilot.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
    await settle(pilot)


async def click(pilot, target, button=1):
    """Click what was drawn with this target. The footer's keys are `("key", "q")`."""
    shown = targets(pilot.app)
    assert target in shown, f"{target} is not on the screen:\n{screen_text(pilot.app)}"
    await click_at(pilot, *shown[target], button)


async def click_text(pilot, text):
    """Click the last place where this text shows."""
    await until_shown(pilot, text)
    lines = screen_text(pilot.app).splitlines()
    y = max(y for y, line in enumerate(lines) if text in line)
    await click_at(pilot, cell_len(lines[y][: lines[y].rindex(text)]), y)


def strange_glyphs(app):
    """What is on the screen that ASCII mode has no stand-in for. It must be users' text only."""
    return {glyph for glyph in screen_text(app) if not glyph.isascii()} - set(STAND_INS)


def save_picture(app, path):
    """A PNG of the screen, to look at."""
    svg = app.export_screenshot().replace("Fira Code", "DejaVu Sans Mono")
    svg = svg.replace("font-size: 20px", "font-size: 20.265px")  # its cells are narrower
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    subprocess.run(["rsvg-convert", "-o", str(path)], input=svg.encode(), check=True)
