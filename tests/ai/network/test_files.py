import numpy as np
import pytest

from battletable_ai.network import files
from battletable_ai.network.layers import random_layers
from battletable_ai.training.course import find_course
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.game import GAME
from battletable_games.registry import GAMES

SIZES = (9, 64, 32)


@pytest.mark.parametrize("game_id", GAMES)
def test_each_game_ships_a_small_network_with_the_command_that_made_it(game_id):
    file = files.shipped_file(GAMES[game_id])
    assert file.stat().st_size < 3_000_000
    assert files.read_layers(file, find_course(game_id).sizes)
    with np.load(file) as arrays:
        assert str(arrays["command"]).startswith(f"battletable train --game {game_id} ")


def test_a_table_takes_the_network_for_its_rules_or_else_the_one_for_all(tmp_path, monkeypatch):
    short, other = BattleRules(points_to_win=3), BattleRules(points_to_win=4)
    assert files.chosen_file(GAME, short) is None
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    for_short, for_all = (tmp_path / files.file_name(GAME, rules) for rules in (short, None))
    for_short.touch()
    assert [files.chosen_file(GAME, rules) for rules in (short, other)] == [for_short, None]
    for_all.touch()
    assert [files.chosen_file(GAME, rules) for rules in (short, other)] == [for_short, for_all]
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path / "typo"))
    with pytest.raises(files.NetworkFileError, match="typo, which is not a folder"):
        files.chosen_file(GAME, short)


@pytest.mark.parametrize("kept", [0, 10, 5000, None], ids=["empty", "stub", "cut", "other sizes"])
def test_a_file_that_is_no_such_network_is_named(tmp_path, kept):
    file = tmp_path / "battle-of.npz"
    files.write_layers(file, random_layers(SIZES if kept is not None else (8, 64, 32), 1), "")
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(files.NetworkFileError, match=r"battle-of\.npz is damaged"):
        files.read_layers(file, SIZES)
