"""Keys and pastes, as bytes on a real pseudo-terminal. One client serves many, to be quick."""

import base64
import re

import pytest

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_tui.terminal.layouts import meant_key
from tests.release.seats import calls_to
from tests.support.commands import BATTLETABLE, served
from tests.support.terminal import on_terminal

ESCAPE, CTRL_C = "\x1b", "\x03"


def pasted(text):
    return b"\x1b[200~" + (text if isinstance(text, bytes) else text.encode()) + b"\x1b[201~"


def wide(text):
    return "".join("。" if each == "." else chr(ord(each) + 0xFEE0) for each in text)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(
        tmp_path_factory.mktemp("server"), "--limit", "chat_lines_per_minute=1000"
    ) as running:
        yield running


@pytest.fixture(scope="module")
def table(server, tmp_path_factory):
    """A terminal at a table where nothing happens, since the move is its own."""
    with calls_to(server) as calls:
        request = CreateTableRequest(game="battle-of", seats=2, bots=["random"])
        request.timers.decision.seconds = 0
        table_id = calls.lobby.CreateTable(request).table.id
    join = ("join", f" {wide(server.address)} ", "--table", wide(table_id), "--name", " Ann\r")
    home = {"BATTLETABLE_HOME": str(tmp_path_factory.mktemp("home"))}
    with on_terminal(*BATTLETABLE, *join, columns=140, rows=40, env=home) as terminal:
        terminal.wait_for("[ Sit down ]")
        terminal.type("\r")
        terminal.wait_for("Deploy:")
        yield terminal


@pytest.mark.parametrize("key", ["l", "L", "д", "Д", "λ", "ｌ", "ㅣ"])
def test_a_key_works_with_caps_lock_and_in_other_layouts(table, key):
    table.type(key)
    table.wait_for("[ Close ]")
    table.type(ESCAPE)
    table.wait_until(lambda: "[ Close ]" not in table.text)


def test_signs_and_digits_of_other_keyboards_are_ours():
    assert "".join(map(meant_key, "？؟１٣《 é日")) == "??13< é日"


def test_a_key_that_we_cannot_place_says_so(table):
    table.type("日本")
    table.wait_for("Latin letters")


def test_the_terminal_is_not_asked_for_kittys_keyboard_protocol(table):
    assert not re.search(rb"\x1b\[>\d+u", table.output)


@pytest.mark.parametrize(
    ("keys", "said", "note"),
    [
        ("hello, all", "hello, all", ""),
        ("wrng\x7f\x7fong", "wrong", ""),
        ("我们开始吧", "我们开始吧", ""),
        ("\x1b[0;;20320:20204:24320:22987:21543u", "你们开始吧", ""),
        ("one\u3000two\u00a0three", "one\u3000two\u00a0three", ""),
        ("no\x1b[999~\x1bOz\x1bx\x1b[?62;4c stray", "no stray", ""),
        (b"caf\xe9a", "cafa", "not UTF-8 (0xE9)"),
        (pasted("back soon\nkeep my seat"), "back soon keep my seat", ""),
        (pasted("\r\n  ready\tnow \r\n"), "ready now", ""),
        (pasted(b"na\xefve"), "nave", "not UTF-8 (0xEF)"),
    ],
)
def test_chat_arrives_as_meant_or_the_screen_says_what_was_left_out(table, keys, said, note):
    table.type(b"t" + (keys if isinstance(keys, bytes) else keys.encode()) + b"\r")
    table.wait_for(note)
    table.wait_until(lambda: re.search(f"Ann: {said} +│", table.text))


def test_a_paste_that_is_too_long_is_cut_and_the_rest_is_shown(table):
    table.type(b"t" + pasted("word " * 39 + "final overflowed") + b"\r")
    table.wait_for("Left out: overflowed")
    table.wait_until(lambda: re.search("final +│", table.text))


def test_a_paste_outside_a_field_presses_no_key_and_says_so(table):
    table.type(pasted("l"))
    table.wait_for("Nothing was pasted")
    assert "[ Close ]" not in table.text


def copied(terminal):
    return [
        base64.b64decode(each) for each in re.findall(rb"\x1b\]52;c;(.*?)\x07", terminal.output)
    ]


def test_ctrl_c_copies_a_selection_and_otherwise_quits():
    with on_terminal(*BATTLETABLE, "join") as terminal:
        terminal.wait_for("Or type an address")
        terminal.type("den.local\x1b[1;2D\x1b[1;2D" + CTRL_C)
        terminal.wait_for("Copied")
        row, line = next(
            (n, line) for n, line in enumerate(terminal.text.splitlines(), 1) if "Discovery" in line
        )
        column = line.index("Discovery") + 1
        terminal.type(f"\x1b[<0;{column};{row}M\x1b[<32;{column + 8};{row}M")
        terminal.type(f"\x1b[<0;{column + 8};{row}m")
        terminal.read(1)
        terminal.type(CTRL_C)
        terminal.wait_until(lambda: len(copied(terminal)) == 2)
        assert copied(terminal) == [b"al", b"Discovery"]
        terminal.type(b"\xe9\x1b[200~a paste that never ends" + CTRL_C.encode())
        assert terminal.exit_status() == 0


def test_fields_take_wide_forms_and_outer_spaces(tmp_path):
    (tmp_path / "password").write_text("sesame")
    with (
        served(tmp_path, "--password-file", tmp_path / "password") as server,
        on_terminal(*BATTLETABLE, "join") as terminal,
    ):
        terminal.wait_for("Or type an address")
        terminal.type(f"\u3000{wide(server.address)} \r")
        terminal.wait_for("[ OK ]")
        terminal.type(pasted(f" {wide('sesame')} \nSee you at eight\n"))
        terminal.wait_for("Only the first line")
        terminal.type("\r")
        terminal.wait_for("call you?")
        terminal.type("x" * 25)
        terminal.wait_for("Only 24 characters")
        assert b"eight" not in terminal.output
