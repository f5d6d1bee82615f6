"""A folder that cannot be entered gets one line, and never a traceback."""

import os
import shutil

import pytest

from tests.support.commands import BATTLETABLE, refusal
from tests.support.terminal import on_terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")


@pytest.fixture
def command():
    """Root enters any folder, unless it gives up that right."""
    if os.geteuid():
        return BATTLETABLE
    if not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be kept out of a folder")
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *BATTLETABLE]


@pytest.fixture
def shut(tmp_path):
    (folder := tmp_path / "shut").mkdir(mode=0)
    yield folder
    folder.chmod(0o700)


def after(script, command):
    return ["sh", "-c", f'{script} && exec "$@"', "sh", *command]


def test_a_file_in_such_a_folder(command, shut):
    assert refusal("replay", shut / "game.txt", command=command).endswith("Permission denied.\n")


def test_a_current_folder_that_was_deleted(tmp_path):
    command = after("mkdir gone && cd gone && rmdir ../gone", BATTLETABLE)
    said = refusal("arena", "--players", "mine.py,random", command=command, cwd=tmp_path)
    assert said == "battletable: the current folder: No such file or directory.\n"


@pytest.mark.parametrize("arguments", [(), ("play",)])
def test_the_tui_when_its_own_folder_cannot_be_entered(command, shut, arguments):
    with on_terminal(*command, *arguments, env={"BATTLETABLE_HOME": str(shut)}) as terminal:
        assert terminal.exit_status() == 1
        [line] = terminal.output.rpartition(b"\x1b[?1049l")[2].decode().splitlines()
        assert str(shut) in line and "Permission denied" in line


@pytest.mark.parametrize("script", ["chmod 0 .", "rmdir ../here"])
def test_a_game_needs_no_current_folder(command, tmp_path, script):
    (here := tmp_path / "here").mkdir()
    with on_terminal(*after(script, command), "play", "--game", "battle-of", cwd=here) as terminal:
        terminal.wait_for("[ Just play ]")
        terminal.type("\x1b")
        terminal.wait_for("Deploy:")
