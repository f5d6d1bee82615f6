"""Runs the real `battletable` command, as a process."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

BATTLETABLE = [sys.executable, "-m", "battletable_cli"]
PATIENCE = 120


def run(*arguments, command=BATTLETABLE, env=None, cwd=None):
    return subprocess.run(
        [*command, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        cwd=cwd,
        timeout=5 * PATIENCE,
    )


def refusal(*arguments, **how):
    """The one line with which the command fails."""
    done = run(*arguments, **how)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@dataclass
class Served:
    process: subprocess.Popen
    address: str
    log: Path

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@contextmanager
def served(folder, *arguments, command=BATTLETABLE, on=("--host", "127.0.0.1", "--no-discovery")):
    """`battletable serve`, by default on a free loopback port."""
    folder.mkdir(exist_ok=True)
    log = folder / "log.txt"
    where = ["--port", "0", "--data-dir", str(folder / "data"), *on]
    with log.open("a") as stderr:
        process = subprocess.Popen(
            [*command, "serve", *where, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )
    with process:
        try:
            lines = queue.Queue()
            threading.Thread(target=lambda: lines.put(process.stdout.readline())).start()
            first = lines.get(timeout=PATIENCE)
            assert first.startswith("Serving on "), log.read_text()
            yield Served(process, first.split()[-1], log)
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(30)
            finally:
                process.kill()
