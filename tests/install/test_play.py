"""`make play` in a fresh copy of the checkout, on machines that lack what it would like.

BATTLETABLE_OLD_PYTHON names an interpreter that is too old for the product.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from tests.install.installed import BROKEN, ROOT, plays
from tests.support.commands import run, wait_until
from tests.support.terminal import on_terminal
from tools.wine import copy_checkout

pytestmark = pytest.mark.long

VENV = Path("checkout/build/play")
PYTHON = Path(sys.executable).resolve()
needs_old_python = pytest.mark.skipif(
    "BATTLETABLE_OLD_PYTHON" not in os.environ, reason="BATTLETABLE_OLD_PYTHON is not set"
)
OLD = os.environ.get("BATTLETABLE_OLD_PYTHON")


@pytest.fixture
def machine(tmp_path):
    """Gives the variables of a machine whose path has these Pythons, and no compiler."""
    copy_checkout(ROOT, tmp_path / "checkout")
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("make", "find"):
        (folder / name).symlink_to(shutil.which(name))

    def with_pythons(pythons):
        for name, python in pythons.items():
            (folder / name).symlink_to(python)
        return {"PATH": str(folder), "PYENV_ROOT": str(folder), "BATTLETABLE_COMPILE": "auto"}

    return with_pythons


def first_screen(env, words):
    """Starts a game, waits for these words, and quits. Returns all that was written."""
    with on_terminal("make", "play", columns=200, env=env, cwd="checkout") as terminal:
        terminal.wait_until(
            lambda: b"\x1b[?1049h" in terminal.output or terminal.process.poll(), patience=1200
        )
        terminal.wait_for(words)
        terminal.wait_until(lambda: terminal.process.poll() is not None, keys=["\x03"])
        return terminal.output.decode()


def wait_for_the_compiler():
    wait_until(Path("checkout/build/compile.log").exists)  # It is begun under the lock.
    with FileLock("checkout/build/compile.lock"):
        pass


def version_in(venv):
    return subprocess.check_output([venv / "bin" / "python", "--version"])


@needs_old_python
def test_an_old_default_python_and_no_compiler_still_give_compiled_bots(machine):
    env = machine({"python3": OLD, "python3.99": PYTHON})
    output = first_screen(env, "Compiling the bots")
    assert " s  Collecting " in output
    assert run("--version", command=[VENV / "bin/battletable"]).stdout.endswith("(interpreted)\n")
    wait_for_the_compiler()
    assert "ziglang" not in run("list", command=[VENV / "bin/pip"]).stdout
    plays(VENV.resolve(), "compiled")
    again = first_screen(env, "Red Cliffs")
    assert "Installing" not in again and "Compiling the bots" not in again


def test_a_failed_compile_is_told_once_and_the_game_still_plays(machine):
    env = machine({"python3": PYTHON}) | BROKEN
    first_screen(env, "Compiling the bots")
    wait_for_the_compiler()
    assert "--no-such-flag" in Path("checkout/build/compile.log").read_text()
    first_screen(env, "Compiling failed")
    wait_for_the_compiler()
    assert "plain Python" not in plays(VENV.resolve(), "interpreted")


@needs_old_python
def test_with_only_an_old_python_it_says_what_is_needed_and_then_takes_a_new_one(machine):
    env = machine({"python3": OLD}) | {"BATTLETABLE_COMPILE": "never"}
    subprocess.run([OLD, "-m", "venv", VENV], check=True)  # as an earlier try left it
    refused = run("play", command=["make"], env=env, cwd="checkout")
    assert refused.returncode != 0 and "needs Python 3.11 or later" in refused.stderr
    named = run("play", f"PYTHON={PYTHON}", "ARGS=-h", command=["make"], env=env, cwd="checkout")
    assert "Play against bots" in named.stdout, named.stderr
    assert version_in(VENV) == subprocess.check_output([PYTHON, "--version"])
