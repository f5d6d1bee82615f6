"""The board in the real frame."""

import re
from dataclasses import replace

import pytest

from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import SceneBuilder
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Action, Effect
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.notation import format_move, parse_card, parse_move
from battletable_games.red_cliffs.position import position
from battletable_tui import held_keys
from tests.support.names import NAMES
from tests.support.red_cliffs_scenes import HAND, HOSTILE_NAMES, LAVISH, scene_of, table
from tests.tui.harness import (
    LARGE,
    SMALL,
    Still,
    at_table,
    click,
    click_at,
    press,
    screen_text,
    targets,
    until,
    until_shown,
)


def round_end_and_next_turn(**changes):
    """Ann ends the round, and is the first to move in the next."""
    state, chance = table("B3 R4", 2, last_lap=True, starter=1), SeededChance(0)
    stage = SceneBuilder(RED_CLIFFS, state.book.rules, NAMES[:2], 0)
    scored = stage.scene(state, state.play(0, parse_move("end"), chance))
    return scored, replace(stage.scene(state, state.proceed(chance)), **changes)


async def test_resizing_keeps_the_selection():
    source = Still(scene_of(table(HAND)))
    async with at_table(source) as pilot:
        await press(pilot, "2", "3", "b", "down")
        await pilot.resize_terminal(*LARGE)
        await until_shown(pilot, "7 cards in hand")
        assert "►Keep B3" in screen_text(pilot.app)
        await press(pilot, "enter")
        await until(pilot, lambda: source.moves)
        assert format_move(*source.moves) == "set B3 R4 B5 from B keep B3"


async def test_the_board_outlasts_a_terminal_that_is_too_small():
    async with at_table(Still(scene_of(table(HAND)))) as pilot:
        await press(pilot, "2")
        for size in ((5, 3), (80, 6), (130, 12)):
            await pilot.resize_terminal(*size)
            pilot.app.screen.board.drawn()
        await pilot.resize_terminal(*SMALL)
        await until_shown(pilot, "B3 can join 6 sets")


async def test_escape_backs_out_and_an_illegal_pick_is_answered_in_the_prompt_line():
    source = Still(scene_of(table(HAND)))
    async with at_table(source) as pilot:
        await press(pilot, "2", "3", "6")
        await until_shown(pilot, "✗ Numbers and Beauties do not mix in a set.")
        await press(pilot, "b", "escape")
        await until_shown(pilot, "Pick three cards for a set")
        assert "✓" not in screen_text(pilot.app)
        assert not source.moves


async def test_a_double_click_on_a_set_does_not_choose_the_card_to_keep():
    source = Still(scene_of(table(HAND)))
    async with at_table(source) as pilot:
        pilot.app.CLICK_CHAIN_TIME_THRESHOLD = 600
        spot = next(cell for target, cell in targets(pilot.app).items() if target[0] == "set")
        await click_at(pilot, *spot)
        await until_shown(pilot, "Which card do you keep")
        await click_at(pilot, *spot)
        assert not source.moves
        await click_at(pilot, *spot)
        await until(pilot, lambda: source.moves)


async def test_neither_a_held_key_nor_a_double_click_confirms_a_discard(monkeypatch):
    monkeypatch.setattr(held_keys, "FIRST_REPEAT", 600)
    monkeypatch.setattr(held_keys, "NEXT_REPEAT", 600)
    source = Still(scene_of(position("R1 R9", "W1", b="B2", c="Gma")))
    async with at_table(source) as pilot:
        pilot.app.held_keys = held_keys.HeldKeys()
        pilot.app.CLICK_CHAIN_TIME_THRESHOLD = 600
        await press(pilot, "1", "b", "b", "b")
        await until_shown(pilot, "Discard R1 to B? Press b again")
        for _ in range(2):
            await click(pilot, ("pile", 2))
        await until_shown(pilot, "Discard R1 to C?")
        assert not source.moves
        await press(pilot, "c")
        await until(pilot, lambda: source.moves)
        assert format_move(source.moves[0]) == "discard R1 C"


async def test_cards_seats_and_piles_are_explained_from_the_tables_own_rules():
    rules = replace(DEFAULT_RULES, actions=(Action(Effect.MUSTER, 5),) * 8)
    async with at_table(Still(scene_of(table(HAND, rules=rules)))) as pilot:
        await click(pilot, ("hand", parse_card("R0"), 0), button=3)
        await until_shown(pilot, "Draw five cards.")
        await press(pilot, "escape", "up", "up", "up", "up", "i")
        await until_shown(pilot, "Command card: Banner")
        assert "Any Beauties         4" in screen_text(pilot.app)
        await press(pilot, "escape", "a")
        await until_shown(pilot, "From the top: B5 G8 R2")


async def test_the_scores_stay_until_they_are_read_and_can_be_called_up_again():
    async with at_table(Still(*round_end_and_next_turn())) as pilot:
        await until_shown(pilot, "It is your move.")
        assert "10 +  8 = 18 falls to 15" in screen_text(pilot.app)
        await press(pilot, "enter")
        await until_shown(pilot, "YOUR TURN")
        await click(pilot, ("do", "scores"))
        await until_shown(pilot, "ROUND 2 SCORES")


async def test_a_peng_or_a_replays_next_step_takes_the_scores_away():
    scored, following = round_end_and_next_turn()
    peng = scene_of(table("R7 B7", 2, peng=True))
    for scene in (replace(peng, history=scored.history), replace(following, replayed=True)):
        source = Still(scored)
        async with at_table(source) as pilot:
            await until_shown(pilot, "ROUND 2 SCORES")
            source.push(scene)
            await until_shown(pilot, "YOUR TURN")


async def test_a_peng_by_another_seat_is_announced():
    state = position("R1 R9", "R7 B7 W5", b="G7", peng=True, draw="Bwa")
    stage, chance = SceneBuilder(RED_CLIFFS, DEFAULT_RULES, NAMES[:2], 0), SeededChance(0)
    state.play(1, parse_move("peng R7 B7 G7 from B keep B7"), chance)
    async with at_table(Still(stage.scene(state, state.proceed(chance)))) as pilot:
        assert "PENG!  Cao Cao claimed G7 from B, kept B7" in screen_text(pilot.app)
        assert "3 new" in screen_text(pilot.app)


async def test_while_waiting_the_last_moves_show_and_a_raid_stays_in_the_headline():
    state = position("R1 R9", "R0 B3 B4 B5 W9", active_seat=1, draw="Bwa Gwa G1 W2 W7")
    scene = scene_of(state, "play R0", "set B3 B4 B5 keep B4", "end")
    async with at_table(Still(scene)) as pilot:
        text = screen_text(pilot.app)
        assert re.search(r"Earlier: Cao Cao took R[19] from you", text.splitlines()[0])
        assert "Cao Cao made B3 B4 B5, kept B4" in text
        await press(pilot, "enter")
        assert pilot.app.screen.board.has_focus
        await press(pilot, "right")
        await until_shown(pilot, "has no partner for a set in your hand")


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_names_from_players_and_rules_files_stay_text(size):
    commands = dict(enumerate(LAVISH.commands * 2))
    state = table(HAND, rules=LAVISH, commands=commands)
    async with at_table(Still(scene_of(state, "play R0", names=HOSTILE_NAMES)), size) as pilot:
        text = screen_text(pilot.app)
        assert all(part in text for part in ("[/]", "[@click=ap", "[b]連環計", "赤壁之戰"))
        assert "\x1b" not in text
        await click(pilot, ("seat", 1), button=3)
        await until_shown(pilot, "Command card: [@click=app.quit]x[/]")
        await press(pilot, "escape", "?")
        assert pilot.app.is_running


async def test_ascii_mode_keeps_every_state_of_a_card_apart():
    async with at_table(Still(scene_of(table(HAND))), colour=False, ascii_only=True) as pilot:
        await press(pilot, "2", "right")
        text = screen_text(pilot.app)
        assert text.isascii()
        assert "+=+=+  #=*=#  +=+=+  ....." in text
        assert "+^^^+" in text
