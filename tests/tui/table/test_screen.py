"""The frame, around a board that does nothing but answer."""

import asyncio
import time
from dataclasses import replace

import pytest
from textual import events
from textual.widgets import Static

from battletable_coach.battle_of import GAME_COACH
from battletable_games.registry import GAMES
from battletable_games.scene import LogEntry
from battletable_tui.battle_of.painting import paint
from battletable_tui.board import Board
from battletable_tui.kits import Kit
from battletable_tui.table import screen
from battletable_tui.table.source import MoveRefusedError
from tests.tui.harness import (
    LARGE,
    LocalGame,
    Still,
    at_table,
    click,
    click_text,
    press,
    screen_text,
    settle,
    showing,
    until,
    until_shown,
)


class BareBoard(Board):
    BINDINGS = [("enter", "first", "First"), ("x", "wrong", "Wrong")]  # noqa: RUF012

    def draw(self, canvas):
        canvas.put(0, 0, "the board", ("first",))

    def least_rows(self):
        return 16

    def clicked(self, target):
        self.action_first()

    def action_first(self):
        if self.scene.moves:
            self.choose(self.scene.moves[0])

    def action_wrong(self):
        self.refuse("Not [that] one")


@pytest.fixture(autouse=True)
def bare_board(monkeypatch):
    kit = Kit(
        board=BareBoard,
        painter=paint,
        coach=replace(
            GAME_COACH, guide=lambda rules: [("Winning", f"{rules.points_to_win} points")]
        ),
    )
    monkeypatch.setattr(screen, "kit_for", lambda game_id: kit)


@pytest.fixture
async def scene():
    return await anext(LocalGame(GAMES["battle-of"]).scenes())


def asking(scene, **changes):
    return replace(scene, prompt=replace(scene.prompt, **changes))


@pytest.mark.parametrize(
    ("size", "room"), [((80, 24), (80, 20)), ((116, 24), (80, 20)), (LARGE, (104, 36))]
)
async def test_the_board_gets_the_room_that_it_is_promised(scene, size, room):
    async with at_table(Still(scene), size) as pilot:
        assert pilot.app.screen.board.size == room


async def test_a_panel_takes_rows_that_the_board_can_spare_and_else_covers_it(scene):
    async with at_table(Still(scene)) as pilot:
        table = pilot.app.screen
        for rows, left, top in ((6, 16, 17), (7, 20, 0)):
            await table.show_panel(Static("panel"), rows)
            await until(pilot, lambda: table.panel.size.height)
            assert (table.board.size.height, table.panel.region.y) == (left, top)


@pytest.mark.parametrize("keys", [(), ("q",)], ids=["quit", "leave"])
async def test_scenes_that_arrive_as_the_screen_goes_do_no_harm(scene, keys):
    class Hurried(Still):
        async def scenes(self):
            while True:
                yield scene
                await asyncio.sleep(0)

    async with showing(lambda: screen.TableScreen(Hurried())) as pilot:
        await until(pilot, lambda: pilot.app.screen.board)
        await press(pilot, *keys)
    assert pilot.app._exception is None


async def test_a_prompt_is_answered_once(scene):
    source = Still(scene)
    async with at_table(source) as pilot:
        await click(pilot, ("first",))
        await press(pilot, "enter")
        await click(pilot, ("key", "enter"))
        assert source.moves == [scene.moves[0]]


async def test_a_refused_move_says_why_and_can_be_made_again(scene):
    class Refusing(Still):
        async def answer(self, prompt, move):
            await super().answer(prompt, move)
            raise MoveRefusedError("The disk is [full]")

    source = Refusing(scene)
    async with at_table(source) as pilot:
        await press(pilot, "enter")
        await until_shown(pilot, "✗ The disk is [full]")
        await press(pilot, "enter")
        assert len(source.moves) == 2


async def test_a_fault_stays_until_the_next_key(scene):
    async with at_table(Still(asking(scene, text="Well?"))) as pilot:
        await press(pilot, "x")
        await until_shown(pilot, "Not [that] one")
        await press(pilot, "z")
        await until_shown(pilot, "► Well?")


async def test_a_held_key_does_not_answer_the_next_prompt_but_a_new_press_does(scene):
    source = Still(scene)

    def enter_at(*moments):
        for moment in moments:
            key = events.Key("enter", None)
            key.time = moment
            pilot.app.post_message(key)

    async with at_table(source, guard=True) as pilot:
        await asyncio.sleep(screen.SETTLING_SECONDS)
        enter_at(100.0)
        await until(pilot, lambda: source.moves)
        source.push(asking(scene, id=2, text="Second?"))
        await until_shown(pilot, "Second?")
        enter_at(100.5, 100.53, 100.56, 100.59)
        await asyncio.sleep(0.3)
        await settle(pilot)
        assert len(source.moves) == 1
        enter_at(100.9)
        await until(pilot, lambda: len(source.moves) == 2)


async def test_a_prompt_that_has_only_just_appeared_is_not_answered(scene, monkeypatch):
    monkeypatch.setattr(screen, "SETTLING_SECONDS", 1000)
    source = Still(replace(scene, prompt=None), scene)
    async with at_table(source, guard=True) as pilot:
        await until(pilot, lambda: pilot.app.screen.scene.prompt)
        await press(pilot, "enter")
        assert not source.moves


async def test_a_log_line_that_does_not_fit_keeps_its_start(scene):
    history = (LogEntry(None, "Ann " + "and so on " * 12), LogEntry(None, "Bo passes."))
    async with at_table(Still(replace(scene, history=history, fresh=1))) as pilot:
        older, newer = screen_text(pilot.app).splitlines()[-3:-1]
        assert (older[:8], older[-1], newer) == (" Ann and", "…", " Bo passes.")


async def test_the_countdown_runs_out(scene):
    soon = asking(scene, interrupt=True, deadline=time.monotonic() + 1.5)
    async with at_table(Still(soon)) as pilot:
        await until_shown(pilot, "░░░░░░░░░░  0s")


async def test_the_bell_rings_only_when_a_wait_ends(scene):
    source, rings = Still(replace(scene, prompt=None)), []
    async with at_table(source) as pilot:
        pilot.app.preferences.bell = True
        pilot.app.bell = lambda: rings.append(pilot.app.screen.scene.prompt_id)
        source.push(scene)
        source.push(asking(scene, id=2, text="Second?"))
        await until_shown(pilot, "Second?")
        assert rings == [1]


async def test_help_has_the_boards_keys_and_the_tables_rules(scene):
    scene.view.rules = replace(scene.rules, points_to_win=4)
    async with at_table(Still(scene)) as pilot:
        await click_text(pilot, "Help")
        await until_shown(pilot, "4 points")
        assert "Wrong" in screen_text(pilot.app)


async def test_a_small_terminal_gets_a_message_and_keys_do_nothing(scene):
    source = Still(scene)
    async with at_table(source) as pilot:
        await pilot.resize_terminal(60, 20)
        await until_shown(pilot, "It is 60×20")
        await press(pilot, "enter")
        await pilot.resize_terminal(80, 24)
        await until_shown(pilot, "the board")
        assert not source.moves
