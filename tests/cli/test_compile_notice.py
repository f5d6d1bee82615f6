import os

from battletable_cli import compile_notice
from battletable_cli.compile_notice import take_compile_notice
from tests.support.commands import BATTLETABLE, run
from tests.support.terminal import on_terminal

COMPILING = {"BATTLETABLE_COMPILING": "1"}


def test_a_failure_is_told_once_for_each_install(tmp_path, monkeypatch):
    failure = tmp_path / "failure.txt"
    monkeypatch.setattr(compile_notice, "FAILURE_FILE", failure)
    assert take_compile_notice() == ""
    failure.write_text("Add the headers.")
    assert take_compile_notice().endswith("slower, and are weaker. Add the headers.")
    assert take_compile_notice() == ""
    later = failure.stat().st_mtime + 3600
    os.utime(failure, (later, later))
    assert "Compiling failed" in take_compile_notice()


def test_the_screen_says_that_the_bots_are_being_compiled():
    with on_terminal(*BATTLETABLE, env=COMPILING) as terminal:
        terminal.wait_for("Compiling the bots")


def test_only_commands_that_run_bots_say_so_and_not_in_their_output():
    arena = run("arena", "--players", "random,random", "--games", 2, "--json", env=COMPILING)
    assert "Compiling the bots" in arena.stderr and arena.stdout.startswith("{")
    assert run("score", "B7 B7 G6 R8 B9", env=COMPILING).stderr == ""
