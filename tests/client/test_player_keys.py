import os

from battletable_client.folders import state_folder
from battletable_client.player_keys import player_key


def test_a_key_stays_the_same_for_one_name_on_one_server_and_differs_otherwise(
    monkeypatch, tmp_path
):
    key = player_key("den", "Zoë")
    assert len(key) == 32 and key == player_key("den", " ZOE\u0308")
    assert len({key, player_key("den", "Ada"), player_key("attic", "Zoë")}) == 3
    assert os.name == "nt" or (state_folder() / "player.key").stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("BATTLETABLE_HOME", str(tmp_path))
    assert player_key("den", "Zoë") not in (key, "")


def test_without_a_name_or_a_place_to_keep_it_there_is_no_key():
    state_folder().write_text("a file")
    assert player_key("den", "Ada") == ""
    state_folder().unlink()
    assert player_key("den", " ") == ""
