"""From the home screen to the result, against the real server and bots in their own processes."""

from importlib import import_module

import pytest

from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.folders import records_folder, rules_folder
from battletable_client.saved_seats import saved_seats
from battletable_games.records.store import read_record
from battletable_games.registry import GAMES
from battletable_tui.home.screen import HomeScreen
from battletable_tui.lobby.new_table import NewTableForm
from tests.tui.harness import at_home, click, click_text, press, until_shown
from tests.tui.serving import on_page, play_to_the_end

SHORT = {"red-cliffs": "max_rounds = 2", "battle-of": "points_to_win = 4"}


async def set_by_keys(pilot, game_id):
    await press(pilot, "o")
    await on_page(pilot, NewTableForm)
    await press(pilot, *["right"] * list(GAMES).index(game_id), "down")
    await press(pilot, "left", "left", "down", "left", "left", "down", "down", "7")
    await press(pilot, "down", "right", "down", *["down"] * (game_id == "red-cliffs"), "right")
    await press(pilot, "enter")


async def set_by_mouse(pilot, game_id):
    await click_text(pilot, "[ Options ]")
    await on_page(pilot, NewTableForm)
    for _ in range(list(GAMES).index(game_id)):
        await click(pilot, ("step", "Game", 1))
    for label in ("Seats", "Seats", "Bots' level", "Bots' level", "Pace", "Rules file"):
        await click(pilot, ("step", label, -1))
    await click_text(pilot, "Set the table]")


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize(
    ("set_table", "way"), [(set_by_keys, "by_keys"), (set_by_mouse, "by_mouse")]
)
async def test_a_whole_game(game_id, set_table, way):
    driver = import_module(f"tests.tui.{game_id.replace('-', '_')}.driver")
    rules_folder().mkdir(parents=True)
    (rules_folder() / "short.toml").write_text(f'game = "{game_id}"\n{SHORT[game_id]}')
    async with at_home(launcher=ProcessLauncher(discovery=False)) as pilot:
        await set_table(pilot, game_id)
        table = await play_to_the_end(pilot, getattr(driver, way))
        assert [seat.level for seat in table.scene.seats] == ["", "greedy"]
        await until_shown(pilot, "Rematch]")
        await (press(pilot, "q") if way == "by_keys" else click_text(pilot, "Leave]"))
        await on_page(pilot, HomeScreen)
    (path,) = records_folder().iterdir()
    record = read_record(path, GAMES)
    assert (record.game.id, record.winners) == (game_id, table.scene.winners)
    assert not saved_seats()
