import pytest

from battletable_client.folders import config_folder
from battletable_tui.preferences import (
    LastTable,
    Preferences,
    PreferencesError,
    read_preferences,
    write_preferences,
)
from tests.tui.harness import at_home, press, screen_text, until_shown

#: As version 1 wrote it. Every later version must read it.
VERSION_1 = """version = 1
name = "Zoë"
theme = "light"
ascii = true
bell = true
tutorial_offered = true
last_address = "den.local:20808"

[last_table]
game = "battle-of"
seats = 2
team_size = 1
level = "hard"
"""
MEANT = Preferences(
    "Zoë", "light", True, True, True, "den.local:20808", LastTable("battle-of", 2, 1, "hard")
)


@pytest.fixture
def path():
    config_folder().mkdir()
    return config_folder() / "settings.toml"


def test_no_file_gives_the_defaults(path):
    assert read_preferences(path) == Preferences()


@pytest.mark.parametrize(
    "data",
    [
        VERSION_1.encode(),
        VERSION_1.encode("utf-8-sig"),
        VERSION_1.encode("utf-16"),
        VERSION_1.encode("cp1252"),
        VERSION_1.replace("\n", "\r\n").encode(),
        VERSION_1.replace("\n", "\r").encode(),
        VERSION_1.replace('theme = "light"', 'Theme = " Light"').encode(),
    ],
    ids=["plain", "bom", "utf-16", "cp1252", "crlf", "cr", "case"],
)
def test_a_file_reads_the_same_however_it_was_saved(path, data):
    path.write_bytes(data)
    assert read_preferences(path) == MEANT


@pytest.mark.parametrize("name", ['a"b', "a\\b", "赤壁 𠀀", "[/]", "a\u200db"])
def test_any_name_is_read_back(path, name):
    write_preferences(path, Preferences(name=name))
    assert read_preferences(path).name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = ", "end of document"),
        ("version = 2", "version 2"),
        ("them = 'dark'", "did you mean theme"),
        ("theme = 'pink'", "dark, light"),
        ("bell = 1", "true or false"),
        ("last_table = 3", "section"),
        ("[last_table]\ngame = 'chess'", "red-cliffs"),
        ('name = "\\u001b[2J"', "control character"),
        ("a = " + "[" * 5000, "cannot be used"),
        ("#" * 100_000, "over the limit"),
    ],
    ids=range(10),
)
def test_a_fault_names_the_file_and_the_cause(path, text, cause):
    path.write_text(text)
    with pytest.raises(PreferencesError, match=cause) as raised:
        read_preferences(path)
    assert str(path) in str(raised.value)


async def test_a_damaged_file_is_named_and_left_as_it_is(path):
    path.write_text("theme = [")
    async with at_home(first_launch=True) as pilot:
        await until_shown(pilot, "Settings")
        assert str(path) in next(iter(pilot.app._notifications)).message
        await press(pilot, "s", "down", "right")
        assert pilot.app.theme == "light"
        assert "Changes are not saved" in screen_text(pilot.app)
    assert path.read_text() == "theme = ["


async def test_a_folder_that_cannot_be_written_is_said_once(path):
    async with at_home() as pilot:
        path.unlink()
        path.mkdir()
        await press(pilot, "s", "down", "right", "right")
        assert [toast.title for toast in pilot.app._notifications] == ["Settings"]


async def test_changes_take_effect_at_once_and_are_remembered(path):
    async with at_home(name=None) as pilot:
        await press(pilot, "s", *"Bo", "down", "right", "down", "right", "down", "right")
        assert screen_text(pilot.app).isascii()
        await press(pilot, "escape")
        assert screen_text(pilot.app).isascii()
    assert read_preferences(path) == Preferences("Bo", "light", True, False, True)
