"""The keys that the lessons name are those of the board."""

from battletable_tui.tutorial.screen import TutorialScreen
from tests.tui.harness import press, showing, until, until_shown


async def test_the_discard_lesson_is_done_with_the_keys_that_it_names():
    async with showing(lambda: TutorialScreen("red-cliffs", beat=0)) as pilot:
        await until_shown(pilot, "Lesson 1 of")
        await press(pilot, ">", ">")
        await until_shown(pilot, "pick it, then b or c twice")
        await until(pilot, lambda: pilot.app.screen.is_at_rest)
        await press(pilot, "1", "b", "b")
        await until_shown(pilot, "You could discard a second card")
