"""Arguments as people type them, and files with a character that only looks right."""

import json
import os
import sys

import pytest
import trustme

from battletable_cli.commands.access import given_password
from battletable_cli.errors import CommandError
from battletable_games.errors import GameError
from battletable_games.house_rules.file import load_rules
from battletable_games.look_alikes import as_meant
from battletable_games.records.store import read_record
from battletable_games.registry import GAMES
from battletable_tui.preferences import PreferencesError, read_preferences
from tests.support.commands import refusal, run

READERS = {
    "settings": read_preferences,
    "rules": load_rules,
    "record": lambda path: read_record(path, GAMES),
    "password": given_password,
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u3000ＢＣ７２\u200b\r\n", "BC72"),
        ("ＢＣ７ー２Ｄ", "BC7-2D"),
        (" Zoë² ", "Zoë²"),
        ("Bob™", "Bob™"),
        ("ルーシー！", "ルーシー！"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_wide_forms_are_narrowed_and_real_text_is_left(typed, meant):
    assert as_meant(typed) == meant


def test_arguments_may_have_wide_forms_and_outer_spaces():
    assert json.loads(run("score", "Ｂ７\u3000Ｂ７", " G6 R8 B9\r", "--json").stdout)["total"] == 10
    assert 'game = "battle-of"' in run("rules", "--export", "--game", " ｂａｔｔｌｅーｏｆ").stdout
    assert "12" in refusal("play", "--seats", " １２")


@pytest.mark.skipif(sys.platform == "win32", reason="arguments are not bytes there")
@pytest.mark.parametrize("command", [(), ("play",), ("bot", "127.0.0.1:1", "--table", "BC72")])
def test_an_argument_that_is_not_utf_8_gets_one_line(command):
    said = refusal(*command, "--name", os.fsdecode(b"Jos\xe9"), env={"PYTHONUTF8": "1"})
    assert said == "battletable: 'Jos?' has a byte that is not UTF-8 (0xE9).\n"


@pytest.mark.parametrize(
    ("kind", "text", "named"),
    [
        ("settings", "name = “Ann”", 'Line 1 has “ (U+201C, left double quotation mark). Type "'),
        ("settings", 'name = "Ann’s"\nbell\u00a0= true', "Line 2 has an invisible character"),
        ("settings", 'theme = "dаrk"', "(U+0430, cyrillic small letter a). Type a instead."),
        ("rules", '# “mine”\ngame = "red–cliffs"', "Line 2 has – (U+2013, en dash). Type -"),
        ("rules", "format ＝ 1", "(U+FF1D, fullwidth equals sign)"),
        ("rules", "\u200bformat = 1", "(U+200B, zero width space). Delete it."),
        ("record", "battletable record: 1\ngame: red-cliffs\ntable: “AB”\nx: 1", "Line 3 has “"),
        ("record", "battletable\u00a0record: 1\ngame: red-cliffs\nx: 1", "Type an ordinary space."),
        ("password", "\nit’s me\n", "Line 2 has ’ (U+2019"),
    ],
)
def test_the_refusal_of_a_file_names_the_character(kind, text, named, tmp_path):
    assert named in refused(kind, text, tmp_path)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("settings", 'name = "Ann’s"\nbell = 3'),
        ("settings", "# “mine”\nbell = "),
        ("rules", "game = “red-cliffs”\nno_such_key = 1"),
        ("password", "café\n“a note”"),
    ],
)
def test_a_look_alike_that_is_not_the_cause_is_not_blamed(kind, text, tmp_path):
    assert "U+" not in refused(kind, text, tmp_path)


def test_a_version_in_quotes_is_not_called_another_version(tmp_path):
    assert "version must be a whole number" in refused("settings", 'version = "1"', tmp_path)


def test_python_names_a_look_alike_in_a_bots_file(tmp_path):
    (tmp_path / "bot.py").write_text("name = “mine”", encoding="utf-8")
    assert "U+201C" in refusal("arena", "--players", f"{tmp_path / 'bot.py'},random")


def refused(kind, text, folder):
    (folder / kind).write_text(text, encoding="utf-8")
    with pytest.raises((GameError, PreferencesError, CommandError)) as raised:
        READERS[kind](folder / kind)
    return str(raised.value)


def test_a_certificate_that_went_through_a_word_processor(tmp_path):
    issued, key, pem = trustme.CA().issue_cert("localhost"), tmp_path / "key", tmp_path / "pem"
    issued.private_key_pem.write_to_path(key)
    pem.write_bytes(issued.cert_chain_pems[0].bytes().replace(b"--", "—".encode()))
    serve = ("serve", "--host", "127.0.0.1", "--port", 0, "--tls-cert", pem, "--tls-key", key)
    for command in (serve, ("status", "127.0.0.1:1", "--tls-ca", pem)):
        said = refusal(*command)
        assert f"{pem} is not a PEM" in said and "Line 1 has — (U+2014, em dash)" in said
