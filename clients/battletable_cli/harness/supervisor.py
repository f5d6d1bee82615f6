"""Runs one command as a child, and ends it and all that it started.

It is a process of its own so that this happens however its parent ends, even if killed: its
standard input then closes. It prints one line of JSON, with the command's `status` or the `error`
that kept it from starting.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import psutil

_PR_SET_CHILD_SUBREAPER = 36


def supervise(command: list[str], with_stdout: bool) -> dict[str, int | str]:
    if sys.platform == "linux":
        # Orphans then become our children. Elsewhere we rely on the group, and on having seen them.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr if with_stdout else subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError as error:
        return {"error": error.strerror or str(error)}
    over = threading.Event()
    _then_set(child.wait, over)
    _then_set(lambda: os.read(sys.stdin.fileno(), 1), over)
    started: set[psutil.Process] = set()
    try:
        while not over.wait(1):
            started = {member for member in started if member.is_running()} | _descendants()
    finally:
        _end(child.pid, started)
    return {"status": child.wait()}


def _then_set(wait: Callable[[], object], event: threading.Event) -> None:
    def run() -> None:
        wait()
        event.set()

    threading.Thread(target=run, daemon=True).start()


def _descendants() -> set[psutil.Process]:
    return set(psutil.Process().children(recursive=True))


def _end(leader: int, started: set[psutil.Process]) -> None:
    started = started | _descendants()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
    # Again, for any that were started meanwhile.
    for _ in range(5):
        if not started:
            return
        for member in started:
            with suppress(psutil.Error):
                member.kill()
        psutil.wait_procs(started, timeout=1)
        started = _descendants()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        report = supervise(sys.argv[2:], with_stdout=sys.argv[1] == "with-stdout")
        os.write(sys.stdout.fileno(), f"{json.dumps(report)}\n".encode())
