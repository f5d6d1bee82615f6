"""Learning by trying: taking a move back, and playing on from a finished game."""

from dataclasses import replace

import pytest

from battletable_coach.timeline import Timeline
from battletable_games.messages import whole_update
from battletable_games.records.record import Mover
from battletable_tui.review.replay import ReplayScreen
from battletable_tui.review.screen import ReviewScreen
from battletable_tui.start import OpenGame, OpenReplay
from tests.support.coaching import every_game, plausible, recorded, set_searches
from tests.tui.harness import at_home, click_text, press, showing, until, until_shown
from tests.tui.serving import (
    LocalLauncher,
    at_live_table,
    on_page,
    play_to_the_end,
    quick_move,
    short_game,
)


@every_game
async def test_a_move_is_taken_back_and_the_game_is_marked(game_id, tmp_path):
    start = OpenGame(short_game(game_id))
    async with at_home(launcher=LocalLauncher(tmp_path), start=start) as pilot:
        table = await at_live_table(pilot)
        before = await until(pilot, lambda: table.scene.prompt and table.scene)
        table.board.choose(quick_move(before.game, whole_update(before)))
        await until(pilot, lambda: table.scene.prompt_id not in (None, before.prompt_id))
        after = table.scene
        await press(pilot, "u")
        await click_text(pilot, "[ Take it back ]")
        await until(pilot, lambda: table.scene.prompt_id == before.prompt_id)
        # A bot's move that came in just before the user's is kept.
        scene, told = table.scene, [entry.text for entry in table.scene.history]
        assert (scene.moves, list(scene.view.hand)) == (before.moves, list(before.view.hand))
        assert told == [entry.text for entry in after.history[: len(told)]]
        assert len(before.history) <= len(told)
        assert list(after.view.hand) != list(before.view.hand)
        await until_shown(pilot, "Ann took a move back")
        assert (await play_to_the_end(pilot)).session.record.practice


@pytest.mark.parametrize("from_review", [False, True])
async def test_playing_on_starts_at_the_position_on_show(from_review, tmp_path, monkeypatch):
    set_searches(monkeypatch, plausible)
    record = recorded("battle-of", short=True)
    timeline = Timeline(record)
    moment = timeline.decisions(1)[3]
    async with at_home(launcher=LocalLauncher(tmp_path), start=OpenReplay(record)) as pilot:
        await until_shown(pilot, "Spectator")
        await press(pilot, "g")
        await until_shown(pilot, "Take a seat's view first")
        page = ReviewScreen(record, 1) if from_review else ReplayScreen(record, 1, moment)
        pilot.app.push_screen(page)
        await until_shown(pilot, "decisions judged" if from_review else "g Play on")
        if from_review:
            await until_shown(pilot, "g Play on")
            page.sheet.choose(3)
        await press(pilot, "g")
        await until_shown(pilot, "[ Against normal ]    [ Against easy ]    [ Against hard ]")
        await click_text(pilot, "[ Against easy ]")
        table = await at_live_table(pilot)
        await until(pilot, lambda: table.scene.prompt)
        shown = timeline.scene(moment, 1, asking=True)
        assert (table.scene.all_events, table.scene.moves) == (shown.all_events, shown.moves)
        assert table.scene.seats[0].level == "easy"
        await play_to_the_end(pilot)
        await until_shown(pilot, "practice game")
        await press(pilot, "q")
        await on_page(pilot, type(page))


async def test_a_player_who_made_no_move_is_given_no_slip():
    record = recorded("battle-of", short=True)
    movers = {n: Mover("A bot", True) for n, step in enumerate(record.steps) if step.seat == 0}
    async with showing(lambda: ReviewScreen(replace(record, other_movers=movers), 0)) as pilot:
        await until_shown(pilot, "Ann made no decision in this game")
        await press(pilot, "enter")
        await until_shown(pilot, "There is no decision to look at")
