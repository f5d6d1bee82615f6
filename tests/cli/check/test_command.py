"""`battletable check`, given commands that are no clients at all."""

import signal
import subprocess
import sys

import pytest

from battletable_cli.check.checks import CHECKS
from battletable_cli.check.running import run_checks
from tests.cli.check.programs import breeder, faulty, hurry_once_it_exists, survivors
from tests.support.commands import BATTLETABLE, PATIENCE, refusal, run, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")


def test_a_command_that_does_not_exist_is_named():
    assert "Cannot run 'no-such-bot'. There is no such" in refusal("check", "--", "no-such-bot")


@posix_only
def test_a_file_that_is_no_program_is_explained(tmp_path):
    script = tmp_path / "bot.py"
    script.write_text("print()")
    assert "put its interpreter first" in refusal("check", script)
    script.chmod(0o755)
    assert "./bot.py" in refusal("check", "bot.py", cwd=tmp_path)
    assert f"Cannot run '{script}': Exec format error" in refusal("check", script)


def test_an_unknown_check_lists_the_known():
    assert "The checks are battle-of, " in refusal("check", "--only", "pong", sys.executable)


def test_a_command_that_exits_at_once_fails_once_and_its_output_is_shown_as_text():
    done = run("check", "--", sys.executable, "-c", r"print('\x1b[2Jno stubs'); exit(4)")
    assert done.returncode == 1
    assert "It exited with status 4 before joining." in done.stdout
    assert "BATTLETABLE_ADDRESS" in done.stdout
    assert "| [2Jno stubs" in done.stdout
    assert done.stdout.endswith("0 passed, 1 failed, 7 skipped\n")
    assert done.stderr == ""


@pytest.mark.long
def test_an_uncapped_back_off_is_a_warning_and_no_failure():
    done = run("check", "--only", "back-off", "--timeout", PATIENCE, "--", *faulty("backs-off"))
    assert done.returncode == 0
    assert done.stdout.startswith("WARN  back-off") and "between two tries" in done.stdout
    assert "grpc.max_reconnect_backoff_ms" in done.stdout
    assert done.stdout.endswith("0 passed, 0 failed, 1 with a warning\n")


@pytest.mark.parametrize(("lives_for", "detail"), [(600, "did not join"), (0, "exited")])
async def test_no_process_is_left_behind(lives_for, detail, tmp_path, monkeypatch):
    pids = tmp_path / "pids"
    if lives_for:
        hurry_once_it_exists(pids, monkeypatch)
    elif sys.platform != "linux":
        pytest.skip("only Linux can find a child that leaves its group as its parent exits")
    (result,) = [each async for each in run_checks(CHECKS[:1], breeder(pids, lives_for), PATIENCE)]
    assert detail in result.detail
    assert survivors(pids) == []


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_is_left_when_check_itself_is_ended(name, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pids = tmp_path / "pids"
    command = [*BATTLETABLE, "check", "--timeout", "600", "--", *breeder(pids, 600)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as check:
        try:
            wait_until(pids.exists)
        finally:
            check.send_signal(getattr(signal, name))
        assert "Traceback" not in check.communicate(timeout=PATIENCE)[1]
    assert check.returncode != 0
    wait_until(lambda: not survivors(pids))
