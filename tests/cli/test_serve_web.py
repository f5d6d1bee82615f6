"""`serve`'s web port and its invitation."""

import io
import re
import socket
import sys

import pytest
from rich.text import Text

from battletable.invitation import qr_lines
from battletable_cli.commands.serve import _invitation
from tests.support.commands import refusal, served

URL = "http://192.0.2.7:20809/"


def printed(monkeypatch, for_others=True, terminal=True, encoding="utf-8", no_color=""):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(output, "isatty", lambda: terminal)
    monkeypatch.setattr(sys, "stdout", output)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm-256color")
    return _invitation(URL, for_others)


def test_the_code_is_drawn_in_colours_of_its_own_under_the_link(monkeypatch):
    link, *code = printed(monkeypatch)
    assert link == f"In a browser: {URL}"
    assert all("\x1b[38;" in line and ";48;" in line for line in code)
    assert [re.sub(r"\x1b.*?m", "", line)[2:] for line in code] == [
        Text.from_markup(line).plain for line in qr_lines(URL)
    ]


@pytest.mark.parametrize(
    "how", [{"for_others": False}, {"terminal": False}, {"encoding": "ascii"}, {"no_color": "1"}]
)
def test_where_no_phone_could_use_a_code_there_is_only_the_link(monkeypatch, how):
    assert printed(monkeypatch, **how) == [f"In a browser: {URL}"]


def test_no_web_prints_no_link(tmp_path):
    with served(tmp_path, "--no-web") as server:
        assert server.process.stdout.readline().startswith("To play")
        assert server.process.stdout.readline().startswith("Games are kept")


def test_a_web_port_that_cannot_be_had_is_one_line(tmp_path):
    serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    assert "Leave one out" in refusal(*serve, "--no-web", "--web-port", 0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "it is in use" in refusal(*serve, "--web-port", taken.getsockname()[1])
