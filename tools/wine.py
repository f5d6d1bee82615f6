"""Installs the product on Windows' Python under Wine, and tests it: `python -m tools.wine [TESTS]`.

It needs Wine, micromamba, and MinGW's linker (Debian: wine64 wine binutils-mingw-w64-x86-64).
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "build" / "wine"
PYTHON, PREFIX, COPY = FOLDER / "python", FOLDER / "prefix", FOLDER / "checkout"
TESTS = (
    "tests/install/test_commands.py",
    "tests/cli/test_arena_programs.py::test_a_program_in_a_folder_needs_no_exe_after_its_name",
    "tests/cli/test_text_as_sent.py::test_arguments_may_have_wide_forms_and_outer_spaces",
    "tests/tui/live/test_whole_games.py::test_a_whole_game[set_by_keys-by_keys-battle-of]",
)

_LINKER = "x86_64-w64-mingw32-ld"
_TEST_TOOLS = ("hypothesis", "pyte", "pytest", "pytest-asyncio", "pytest-timeout", "trustme")
_SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Zig cannot write its cache under Wine 8.
    "BATTLETABLE_COMPILE": "never",
    # Or Wine offers to download .NET and a browser.
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
}


def wine(*command: str | Path) -> None:
    # Python under Wine cannot start with a file as its output, so `cat` stands between.
    relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE).stdin
    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": relay, "stderr": relay}
    subprocess.run(["wine", *command], cwd=COPY, env=os.environ | _SETTINGS, check=True, **streams)


def set_up_windows() -> None:
    create = ("create", "-q", "-y", "--platform", "win-64", "-c", "conda-forge", "python=3.11")
    subprocess.run(["micromamba", *create, "-p", PYTHON], check=True)
    # micromamba puts pip where Linux has it, and Wine would take that folder for Lib.
    shutil.rmtree(PYTHON / "lib")
    wine("winecfg", "-v", "win10")
    # pydantic-core needs this function, which Wine 8 has only under its older name.
    exports = FOLDER / "forward.def"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    subprocess.run([_LINKER, "--shared", "-e", "0", "-o", library, exports], check=True)


def copy_checkout(root: Path, copy: Path) -> None:
    """All that git does not ignore. The copy's own build folder is kept."""
    for entry in copy.glob("*"):
        if entry.is_dir() and entry.name != "build":
            shutil.rmtree(entry)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=root, text=True).split("\0"):
        if (root / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name)


def main() -> None:
    for program in ("wine", "micromamba", _LINKER):
        if not shutil.which(program):
            sys.exit(f"{program} is not installed. See docs/contributing.md.")
    copy_checkout(ROOT, COPY)
    if not (FOLDER / "forward.def").exists():
        set_up_windows()
    wine(PYTHON / "python.exe", "-m", "tools.play", "--help")
    installed = COPY / "build/play/Scripts/python.exe"
    wine(installed, "-m", "pip", "install", "--quiet", "--no-compile", *_TEST_TOOLS)
    wine(installed, "-m", "battletable_cli", "--version")
    wine(installed, "-m", "pytest", "-q", "-m", "", *(sys.argv[1:] or TESTS))


if __name__ == "__main__":
    main()
