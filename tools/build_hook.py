"""Compile the rules and the search with mypyc while the wheel is built.

It compiles a copy in a temporary folder, so no extension is left in the checkout to hide a later
edit. BATTLETABLE_COMPILE chooses what happens: `auto` (the default) falls back to plain Python
when compiling fails, `require` fails the build instead, and `never` does not try.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("protos/battletable", "games/battletable_games", "ai/battletable_ai")

_SETUP = """
from mypyc.build import mypycify
from setuptools import setup

setup(
    name="battletable",
    packages=[],
    ext_modules=mypycify({arguments!r}, opt_level="3", debug_level="0", group_name="battletable"),
)
"""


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
    for package in PACKAGES:
        shutil.copytree(
            root / package,
            out / Path(package).name,
            ignore=shutil.ignore_patterns("__pycache__"),
            dirs_exist_ok=True,
        )
    # The build environment lacks the run-time dependencies, which no compiled module calls.
    arguments = ["--ignore-missing-imports", "--follow-imports=silent", *modules]
    (out / "setup.py").write_text(_SETUP.format(arguments=arguments), encoding="utf-8")
    command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
    subprocess.run(command, cwd=out, check=True)
    extensions = out.rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}")
    return [path for path in extensions if path.relative_to(out).parts[0] != "build"]


class MypycHook(BuildHookInterface[Any]):
    _scratch: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        mode = os.environ.get("BATTLETABLE_COMPILE", "auto")
        if mode not in ("auto", "require", "never"):
            raise ValueError(f"BATTLETABLE_COMPILE is {mode!r}; use auto, require or never.")
        if version == "editable" or mode == "never":
            return
        root = Path(self.root)
        self._scratch = Path(tempfile.mkdtemp(prefix="battletable-mypyc-"))
        try:
            extensions = compile_copy(root, self._scratch, modules_to_compile(root, self.config))
        except subprocess.CalledProcessError:
            if mode == "require":
                raise
            self.app.display_warning("Compiling failed, so the bots will run as plain Python.")
            return
        for path in extensions:
            build_data["force_include"][str(path)] = path.relative_to(self._scratch).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch is not None:
            shutil.rmtree(self._scratch, ignore_errors=True)
