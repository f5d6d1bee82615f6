"""Compile the rules and the search with mypyc while the wheel is built.

It compiles a copy in a temporary folder, so no extension is left in the checkout to hide a later
edit. Without a working C compiler it asks for Zig's, which pip installs for this build only.
BATTLETABLE_COMPILE chooses what happens: `auto` (the default) falls back to plain Python when
compiling fails, `require` fails the build instead, and `never` does not try.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("protos/battletable", "games/battletable_games", "ai/battletable_ai")
#: In the wheel, this file makes the product tell its user why the bots are slow.
FAILURE_FILE = "battletable_cli/compile_failure.txt"

_EXTENSIONS = (sys.executable, "-P", str(Path(__file__).resolve().with_name("extensions.py")))


class CompileError(Exception):
    """The message tells a user what to do about it."""


def modules_to_compile(root: Path, config: dict[str, Any]) -> list[str]:
    """Paths from the folder that holds the packages, such as `battletable_games/state.py`."""
    return sorted(
        Path(*path.relative_to(root).parts[1:]).as_posix()
        for pattern in config["compile"]
        for path in root.glob(pattern)
        if path.name != "__init__.py"
    )


def compile_copy(root: Path, out: Path, modules: Iterable[str]) -> list[Path]:
    """Copy the packages into `out`, compile `modules` there, and return the extensions."""
    if not _has_headers():
        raise CompileError("Add Python's headers (python3-dev or python3-devel) and install again.")
    for package in PACKAGES:
        shutil.copytree(
            root / package,
            out / Path(package).name,
            ignore=shutil.ignore_patterns("__pycache__"),
            dirs_exist_ok=True,
        )
    compiler = "system" if _has_compiler() else "zig"
    if subprocess.call([*_EXTENSIONS, compiler, *modules], cwd=out):
        raise CompileError("To see the compiler's errors, install again with `pip install -v`.")
    extensions = out.rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}")
    return [path for path in extensions if path.relative_to(out).parts[0] != "build"]


def _has_headers() -> bool:
    return Path(sysconfig.get_path("include"), "Python.h").exists()


@cache
def _has_compiler() -> bool:
    """Only trying tells: macOS has a `cc` that is no compiler, and MSVC is not on the path."""
    with tempfile.TemporaryDirectory() as folder:
        probe = subprocess.run([*_EXTENSIONS, "probe"], cwd=folder, capture_output=True)
    return probe.returncode == 0


def _mode() -> str:
    mode = os.environ.get("BATTLETABLE_COMPILE", "auto")
    if mode not in ("auto", "require", "never"):
        raise ValueError(f"BATTLETABLE_COMPILE is {mode!r}; use auto, require or never.")
    return mode


class MypycHook(BuildHookInterface[Any]):
    _scratch: Path | None = None

    def dependencies(self) -> list[str]:
        if _mode() == "never" or not _has_headers():
            return []
        return [*self.config["needs"], *([] if _has_compiler() else [self.config["compiler"]])]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if _mode() == "never" or version == "editable":
            return
        root = Path(self.root)
        self._scratch = Path(tempfile.mkdtemp(prefix="battletable-mypyc-"))
        try:
            extensions = compile_copy(root, self._scratch, modules_to_compile(root, self.config))
        except CompileError as error:
            if _mode() == "require":
                shutil.rmtree(self._scratch, ignore_errors=True)
                raise
            self.app.display_warning(f"The bots will run as plain Python. {error}")
            advice = self._scratch / "advice.txt"
            advice.write_text(str(error), encoding="utf-8")
            build_data["force_include"][str(advice)] = FAILURE_FILE
            return
        for path in extensions:
            build_data["force_include"][str(path)] = path.relative_to(self._scratch).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch is not None:
            shutil.rmtree(self._scratch, ignore_errors=True)
