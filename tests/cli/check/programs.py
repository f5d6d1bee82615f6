"""Outside programs for tests, and a clock that runs out as soon as one of them hangs."""

import sys
from pathlib import Path

import psutil

from battletable_cli.harness.conduct import Conduct
from tests.support.commands import is_alive

FAULTY_CLIENT = Path(__file__).with_name("faulty_client.py")

# Starts a child in its own group and one that has left it, notes all three, and then acts on argv.
_BREEDER = """
import os, subprocess, sys, time
sleep = [sys.executable, "-c", "import time; time.sleep(600)"]
children = [subprocess.Popen(sleep), subprocess.Popen(sleep, start_new_session=True)]
with open(f"{sys.argv[1]}.{os.getpid()}", "w") as file:
    print(os.getpid(), *(child.pid for child in children), file=file)
os.replace(f"{sys.argv[1]}.{os.getpid()}", sys.argv[1])
time.sleep(float(sys.argv[2]))
"""


def faulty(fault="none"):
    return [sys.executable, str(FAULTY_CLIENT), fault]


def breeder(pid_file, lives_for):
    return [sys.executable, "-c", _BREEDER, str(pid_file), str(lives_for)]


def survivors(pid_file):
    pids = [int(word) for word in pid_file.read_text().split()]
    assert len(pids) == 3
    return [pid for pid in pids if _is_running(pid)]


def _is_running(pid):
    try:
        return is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return False


def hurry_once_it_exists(marker, monkeypatch):
    """Tests can then give a generous time-out, and still not wait for it."""
    count_time = Conduct.count_time
    monkeypatch.setenv("HANGING", str(marker))
    monkeypatch.setattr(
        Conduct,
        "count_time",
        lambda conduct, seconds: count_time(conduct, seconds * (1000 if marker.exists() else 1)),
    )
