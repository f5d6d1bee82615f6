"""What every installed copy must be able to do."""

import json
import os
import subprocess
from pathlib import Path

from tests.support.commands import run, served

ROOT = Path(__file__).parents[2]
BIN = "Scripts" if os.name == "nt" else "bin"
USE = Path(__file__).with_name("use_installed.py")
#: No compiler takes this, the system's or Zig's.
BROKEN = {"CFLAGS": "--no-such-flag"}


def call(*command, env=None, cwd=None):
    subprocess.run(
        [str(part) for part in command], check=True, env=os.environ | (env or {}), cwd=cwd
    )


def plays(venv, build):
    """Returns the server's log."""
    command = [str(venv / BIN / "battletable")]
    assert run("--version", command=command).stdout.endswith(f"({build})\n")
    assert (
        json.loads(run("score", "B7 B7 G6 R8 B9", "--json", command=command).stdout)["total"] == 10
    )
    Path("mine.toml").write_text(run("rules", "--export", command=command).stdout, encoding="utf-8")
    assert run("protos", "protos", command=command).returncode == 0
    assert Path("protos/battletable/v1/table.proto").is_file()
    with served(Path("server").resolve(), "--rules", "mine.toml", command=command) as server:
        call(venv / BIN / "python", "-P", USE, server.address)
    assert "ERROR" not in server.log.read_text()
    return server.log.read_text()
