"""However the client ends, the terminal is given back and the exit status is true."""

import os
import signal
import sys

import pytest

from tests.support.commands import BATTLETABLE, PATIENCE
from tests.support.terminal import on_terminal

termios = pytest.importorskip("termios")

CRASHING = """
from battletable_cli.main import main
from battletable_tui.app import BattleTableApp

async def fail(app):
    token = "-".join(["host", "token"])
    raise RuntimeError("a bug")

BattleTableApp.{} = fail
main()
"""


def is_given_back(terminal):
    echoes = termios.tcgetattr(terminal.descriptor)[3] & termios.ECHO
    modes = (b"\x1b[?1049", b"\x1b[?1003", b"\x1b[?2004")
    last = terminal.output.rfind
    return echoes and all(last(mode + b"l") > last(mode + b"h") >= 0 for mode in modes)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_gives_the_terminal_back(name):
    with on_terminal(*BATTLETABLE) as terminal:
        terminal.wait_for("Welcome")
        terminal.process.send_signal(signal.Signals[name])
        assert terminal.exit_status() == 128 + signal.Signals[name]
        assert is_given_back(terminal)


def test_the_client_ends_when_its_window_is_closed():
    with on_terminal(*BATTLETABLE) as terminal:
        terminal.wait_for("Welcome")
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.descriptor)
        assert terminal.process.wait(PATIENCE) != 0


def test_it_draws_on_the_terminal_when_errors_go_to_a_file(tmp_path):
    errors = tmp_path / "errors.txt"
    with errors.open("w") as file, on_terminal(*BATTLETABLE, stderr=file) as terminal:
        terminal.wait_for("Welcome")
        terminal.type("\x03")
        assert terminal.exit_status() == 0
    assert errors.read_text() == ""


@pytest.mark.parametrize("method", ["on_mount", "_first_flow"], ids=["handler", "worker"])
def test_a_crash_exits_non_zero_and_shows_no_local_variable(method):
    with on_terminal(sys.executable, "-c", CRASHING.format(method)) as terminal:
        assert terminal.exit_status() == 1
        assert "RuntimeError: a bug" in terminal.text and b"host-token" not in terminal.output
        assert is_given_back(terminal)
