"""Wrong moves, being shown, skipping and leaving, tried on the lessons of Red Cliffs."""

import random
from contextlib import asynccontextmanager

from battletable_games.red_cliffs.notation import parse_move
from battletable_tui.tutorial.screen import TutorialScreen
from tests.tui.harness import click, press, screen_text, showing, targets, until, until_shown
from tests.tui.red_cliffs.driver import by_keys


@asynccontextmanager
async def in_lesson(number, beat=0):
    async with showing(lambda: TutorialScreen("red-cliffs", beat=beat)) as pilot:
        await until(pilot, lambda: pilot.app.screen.is_at_rest and pilot.app.screen.board.has_focus)
        await press(pilot, *">" * (number - 1))
        await until_shown(pilot, f"Lesson {number} of 6")
        yield pilot


async def test_a_wrong_move_is_answered_with_a_reason_and_can_be_tried_again():
    async with in_lesson(5) as pilot:
        await press(pilot, "enter")
        await until_shown(pilot, "keep the one that adds the most")
        await by_keys(pilot, parse_move("set R9 B9 G9 keep R9"))
        await until_shown(pilot, "✗ R9 adds 6")
        assert "keep the one that adds the most" in screen_text(pilot.app)
        await press(pilot, "up", "enter")
        await until_shown(pilot, "Now they are worth 10")


async def test_a_learner_who_is_stuck_is_shown_the_move_and_still_makes_it():
    async with in_lesson(3) as pilot:
        await press(pilot, "h")
        await until_shown(pilot, "►b Discard R1 to B◄")
        await press(pilot, "enter")
        await until_shown(pilot, "You could discard a second card")


async def test_a_lesson_can_be_started_again_and_the_one_before_it_reopened():
    async with in_lesson(3) as pilot:
        await press(pilot, "h", "enter")
        await until_shown(pilot, "You could discard a second card")
        await press(pilot, "<")
        await until_shown(pilot, "You have drawn a seventh card")
        await click(pilot, ("key", "less_than_sign"))
        await until_shown(pilot, "Lesson 2 of 6 ‹ ●●○○○○ ›")


async def test_the_others_moves_are_shown_one_at_a_time_and_the_wait_can_be_skipped():
    async with in_lesson(4, beat=600) as pilot:
        await press(pilot, "enter")
        await until_shown(pilot, "Cao Cao discarded G7 to B")
        assert "P E N G !" not in screen_text(pilot.app)
        await press(pilot, "f")
        await until_shown(pilot, "P E N G !")


async def test_the_scores_of_one_lesson_do_not_cover_the_next():
    async with in_lesson(5) as pilot:
        await press(pilot, "enter")
        await until_shown(pilot, "keep the one that adds the most")
        await press(pilot, "m", "enter")
        await until_shown(pilot, "Now they are worth 10")
        await press(pilot, "e")
        await until_shown(pilot, "13 falls to 10")
        await press(pilot, "enter")
        await until_shown(pilot, "Pick the blue Zero")
        assert "YOUR TURN" in screen_text(pilot.app)


async def test_the_offer_of_a_game_can_be_turned_down_and_the_tutorial_left():
    async with in_lesson(6) as pilot:
        await press(pilot, ">")
        await until_shown(pilot, "Play against easy")
        assert "[ Leave ]" in screen_text(pilot.app)
        await press(pilot, "escape")
        await until_shown(pilot, "Lesson 6 of 6")
        screen = pilot.app.screen
        await press(pilot, "q")
        await until(pilot, lambda: screen not in pilot.app.screen_stack)


async def test_random_keys_and_clicks_never_strand_the_learner():
    rng = random.Random(3)
    keys = [*"1234567bcdeimnopszhf<>", *["enter", "h"] * 6, "escape", "left", "up", "down"]
    async with in_lesson(1) as pilot:
        screen = pilot.app.screen
        for _ in range(150):
            if pilot.app.screen is not screen:
                await press(pilot, "escape")
            elif rng.random() < 0.2:
                shown = [target for target in targets(pilot.app) if target[0] != "key"]
                await click(pilot, rng.choice(shown), button=rng.choice([1, 1, 3]))
            else:
                await press(pilot, rng.choice(keys))
        while pilot.app.screen is not screen:
            await press(pilot, "escape")
        await press(pilot, *"<" * 7)
        await until_shown(pilot, "You score by making sets")
