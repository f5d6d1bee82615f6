"""Compiles the copy that `tools.play` installed, while its user plays.

The result goes in a folder of its own. Replacing the installed files would give a running game a
mix of plain and compiled modules, which cannot work together.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from tools.play import (
    COMPILED,
    PIP_INSTALL,
    ROOT,
    failure_file,
    installed_fingerprint,
    set_startup_line,
)

_LOG = ROOT / "build" / "compile.log"
# A game that began before the end has the variable, and only its search workers change over.
_USE = "import os, sys; 'BATTLETABLE_COMPILING' in os.environ or sys.path.insert(0, {!a})"


def _compile(fingerprint: str) -> None:
    with tempfile.TemporaryDirectory(dir=_LOG.parent) as scratch, _LOG.open("wb") as log:
        draft = Path(scratch, "compiled")
        command = [*PIP_INSTALL, "--no-deps", "--target", str(draft), str(ROOT)]
        environment = os.environ | {"BATTLETABLE_COMPILE": "require"}
        failed = subprocess.call(command, stdout=log, stderr=log, env=environment)
        if fingerprint != installed_fingerprint():
            return
        if failed and not failure_file().exists():
            advice = f"The cause is in {_LOG}. `make play` tries again each time."
            failure_file().write_text(advice, encoding="utf-8")
        elif not failed:
            set_startup_line(_USE.format(str(COMPILED / fingerprint)))
            COMPILED.mkdir(exist_ok=True)
            draft.rename(COMPILED / fingerprint)


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    with FileLock(_LOG.with_suffix(".lock")):
        fingerprint = installed_fingerprint()
        if not (COMPILED / fingerprint).exists():
            _compile(fingerprint)


if __name__ == "__main__":
    main()
