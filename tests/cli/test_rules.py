import pytest

from battletable_games.house_rules.file import parse_rules
from battletable_games.registry import GAMES
from tests.support.commands import refusal, run


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_export_is_the_defaults(game):
    exported = run("rules", "--game", game.id, "--export").stdout
    assert parse_rules(exported) == (game, game.default_rules)


def test_the_rules_to_read_follow_a_file_on_an_ascii_terminal(tmp_path):
    file = tmp_path / "short.toml"
    file.write_text("points_to_win = 5")
    done = run("rules", "--rules", file, env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout.startswith("# The Battle Of...")
    assert "5 points" in done.stdout


def test_an_exported_name_survives_any_encoding(tmp_path):
    file = tmp_path / "names.toml"
    file.write_text('event.name = "東風"', encoding="utf-8")
    done = run("rules", "--rules", file, "--export", env={"PYTHONIOENCODING": "cp1252"})
    assert parse_rules(done.stdout).rules.event_name == "東風"


def test_a_misspelt_key_is_named_with_the_nearest_right_one(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text("stright = [7, 10, 15]")
    assert refusal("rules", "--rules", file) == (
        f"battletable: {file}: there is no key 'stright'. Did you mean 'straight'?\n"
    )
