"""Keeps a virtual environment on a Python that is new enough: `python3 -m tools.environment DIR`.

This runs on whichever Python the user has, back to 3.6, so it uses nothing newer.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)

_IDENTITY = f"import sys; assert sys.version_info >= {OLDEST}; print(sys.base_prefix, sys.version)"


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def command_to_make(environment: Path) -> "list[str] | None":
    """None, if it is already there and has the Python that would be chosen now."""
    for python in _candidates():
        identity = _identity(python)
        if identity:
            if identity == _identity([str(python_in(environment))]) and _has_pip(environment):
                return None
            return [*python, "-m", "venv", "--clear", str(environment)]
    needed = "{}.{}".format(*OLDEST)
    raise SystemExit(
        f"Battle Table needs Python {needed} or later. This is {sys.version.split()[0]}, and no "
        "newer one is on the PATH. Install one from https://www.python.org/downloads/ or with your "
        "package manager. To name one that is elsewhere: make play PYTHON=/path/to/python3"
    )


def _candidates() -> "list[list[str]]":
    # pyenv's commands on the path run only the version that is selected.
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    folders = [*map(Path, os.get_exec_path()), *sorted(pyenv.glob("versions/*/bin"))]
    found = [
        [str(path)]
        for folder in folders
        if os.access(folder, os.R_OK | os.X_OK)
        for path in sorted(folder.glob("python*"))
        if re.fullmatch(r"python(3(\.\d\d)?)?(\.exe)?", path.name)
    ]
    return [[sys.executable], *found, ["py", "-3"]]


def _identity(python: "list[str]") -> bytes:
    """Empty if it is too old, or does not run."""
    try:
        return subprocess.check_output([*python, "-I", "-c", _IDENTITY], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return b""


def _has_pip(environment: Path) -> bool:
    """Making an environment stops short of pip on Ctrl-C, and on Debian without python3-venv."""
    return any(python_in(environment).parent.glob("pip*"))


if __name__ == "__main__":
    command = command_to_make(Path(sys.argv[1]))
    sys.exit(subprocess.call(command) if command else 0)
