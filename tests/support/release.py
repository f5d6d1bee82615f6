"""The last release, installed from this repository's history."""

import io
import os
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[2]
#: It has version 1 of the protocol and of every stored format.
RELEASE = "e4ca4fc"


@cache
def released_python():
    """The command of a Python that imports the release, uncompiled, ahead of today's code."""
    folder = ROOT / "build" / f"release-{RELEASE}"
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "installed").exists():
            _install(folder)
    return ["env", f"PYTHONPATH={folder / 'packages'}", sys.executable, "-P"]


def released_command():
    return [*released_python(), "-m", "battletable_cli"]


def _install(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone lacks the release's commit, {RELEASE}: fetch the whole history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "source", filter="data")
    options = ["--quiet", "--no-build-isolation", "--no-deps", "--upgrade", "--target"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, folder / "packages", folder / "source"],
        env=os.environ | {"BATTLETABLE_COMPILE": "never"},
        check=True,
    )
    (folder / "installed").touch()
