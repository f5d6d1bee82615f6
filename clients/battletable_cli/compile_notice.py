"""Tells the user why the bots are slow: they are still being compiled, or that failed."""

import os
from contextlib import suppress
from pathlib import Path

#: The build leaves its advice here when it cannot compile.
FAILURE_FILE = Path(__file__).with_name("compile_failure.txt")


def take_compile_notice() -> str:
    """Empty if there is nothing to tell. A failure is told once for each install."""
    if FAILURE_FILE.exists():
        return _failure_notice()
    if "BATTLETABLE_COMPILING" in os.environ:
        return (
            "Compiling the bots takes a few minutes, in the background. You can play meanwhile. "
            "They think faster as soon as that is done."
        )
    return ""


def _failure_notice() -> str:
    from battletable_client.folders import state_folder

    told, installed = state_folder() / "compile-failure-told", FAILURE_FILE.stat().st_mtime
    with suppress(OSError):  # Where nothing can be noted, it is told each time.
        if told.exists() and told.stat().st_mtime >= installed:
            return ""
        told.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        told.touch()
    return (
        "Compiling failed, so the bots run as plain Python. Everything works, but bots and hints "
        f"search about 100 times slower, and are weaker. {FAILURE_FILE.read_text('utf-8')}"
    )
