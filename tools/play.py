"""Installs Battle Table in build/play, and starts a game: `python3 -m tools.play [OPTIONS]`.

The first game runs as plain Python, while `tools.play_compile` works in the background. This runs
on whichever Python the user has, back to 3.6, so it uses nothing newer.
"""

import hashlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tools.environment import command_to_make, python_in

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "build" / "play"
#: Holds the fingerprint of the source that is installed.
INSTALLED = ENVIRONMENT / "installed"
#: Holds the compiled copy, in a folder named by that fingerprint.
COMPILED = ENVIRONMENT / "compiled"
PIP_INSTALL = [str(python_in(ENVIRONMENT)), "-m", "pip", "install", "--disable-pip-version-check"]

_LOG = ROOT / "build" / "install.log"
_SOURCES = ("pyproject.toml", "tools/build_hook.py", "tools/extensions.py")
_PACKAGES = ("protos/*", "games/*", "ai/*", "server/*", "clients/battletable_*")
_COMPILE = os.environ.get("BATTLETABLE_COMPILE") != "never"
# The variable names the folder that the compiled copy will have.
_COMPILING = "import os; os.environ['BATTLETABLE_COMPILING'] = {!a}"


def _site_packages() -> Path:
    return next(ENVIRONMENT.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"))


def set_startup_line(line: str) -> None:
    """Python runs this line whenever it starts in the environment, however it is started."""
    draft = ENVIRONMENT / "startup.new"
    draft.write_text(f"{line}\n", encoding="ascii")
    draft.replace(_site_packages() / "battletable_play.pth")


def failure_file() -> Path:
    """Makes the product tell its user why the bots are slow."""
    return _site_packages() / "battletable_cli" / "compile_failure.txt"


def installed_fingerprint() -> str:
    return INSTALLED.read_text() if INSTALLED.exists() else ""


def _source_fingerprint() -> str:
    paths = [ROOT / name for name in _SOURCES]
    paths += sorted(path for package in _PACKAGES for path in ROOT.glob(f"{package}/**/*"))
    digest = hashlib.sha256(bytes([_COMPILE]))
    for path in paths:
        if path.is_file() and "__pycache__" not in path.parts:
            # Whole paths, since the installed command breaks when the checkout is moved.
            digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()[:12]


def _run_showing_progress(title: str, command: "list[str]") -> None:
    """On a terminal, one line shows the seconds so far and the command's latest output."""
    print(title, flush=True)
    started, environment = time.monotonic(), dict(os.environ, BATTLETABLE_COMPILE="never")
    with _LOG.open("wb") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
    width = shutil.get_terminal_size().columns - 1
    for spinner in itertools.cycle("|/-\\"):
        time.sleep(0.1)
        ended = process.poll() is not None
        lines = _LOG.read_bytes().decode("ascii", "ignore").strip().splitlines() or [""]
        if sys.stdout.isatty():
            status = f"  {spinner} {time.monotonic() - started:.0f} s  {lines[-1].strip()}"
            print(("" if ended else status)[:width].ljust(width), end="\r", flush=True)
        if ended:
            break
    if process.returncode:
        sys.exit("\n".join([*lines[-15:], f"That failed. All of the output is in {_LOG}."]))


def _install(fingerprint: str) -> None:
    INSTALLED.write_text("")
    set_startup_line(_COMPILING.format(str(COMPILED / fingerprint)) if _COMPILE else "")
    shutil.rmtree(COMPILED, ignore_errors=True)
    with suppress(FileNotFoundError):
        failure_file().unlink()
    # Writing every module's bytecode now would only add to the wait.
    command = [*PIP_INSTALL, "--no-compile", str(ROOT)]
    _run_showing_progress("Installing Battle Table and its libraries. This happens once.", command)
    INSTALLED.write_text(fingerprint)


def _start_compiling() -> None:
    """It goes on after the game is closed."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    subprocess.Popen(
        [str(python_in(ENVIRONMENT)), "-m", "tools.play_compile"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )


def main() -> None:
    ENVIRONMENT.mkdir(parents=True, exist_ok=True)
    make_environment = command_to_make(ENVIRONMENT)
    if make_environment:
        _run_showing_progress(f"Setting up {make_environment[0]} in build/play.", make_environment)
    fingerprint = _source_fingerprint()
    if fingerprint != installed_fingerprint():
        _install(fingerprint)
    if _COMPILE and not (COMPILED / fingerprint).exists():
        _start_compiling()
    game = [str(python_in(ENVIRONMENT).with_name("battletable")), "play", *sys.argv[1:]]
    if sys.platform == "win32":  # There, exec would hand the console back to the shell.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(game))
    os.execv(game[0], game)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command carries on from here.")
