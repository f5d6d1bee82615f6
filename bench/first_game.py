"""Times a fresh `make play` to its first screen, at some commits: `python -m bench.first_game A B`.

Each gets a new copy of its files, an empty home folder and no pip cache.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from bench.tui_terminal import on_terminal

_FULL_SCREEN = b"\x1b[?1049h"
_LONGEST_SILENCE = 1800


def seconds_to_first_screen(commit: str) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        os.environ.update(BATTLETABLE_HOME=f"{folder}/home", PIP_NO_CACHE_DIR="1", PYTHONPATH="")
        started, seen = time.monotonic(), b""
        with on_terminal(["sh", "-c", 'make -C "$0" play; echo It ended.', folder]) as terminal:
            try:
                while b"Red Cliffs" not in seen.partition(_FULL_SCREEN)[2]:
                    seen += (more := terminal.read(_LONGEST_SILENCE))
                    if not more or b"It ended." in seen:
                        sys.exit(f"{commit} showed no screen:\n{seen.decode(errors='replace')}")
                return time.monotonic() - started
            finally:
                # The background compile too, which would slow the next one.
                for child in psutil.Process().children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()


def main(commits: list[str]) -> None:
    times = []
    for commit in commits or ["HEAD"]:
        times.append(seconds_to_first_screen(commit))
        print(f"{commit:12} {times[-1]:6.1f} s  {times[-1] / times[0]:.2f} of the first")


if __name__ == "__main__":
    main(sys.argv[1:])
