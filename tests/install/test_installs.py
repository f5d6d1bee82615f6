"""Installs the product outside the checkout, in each way that the docs offer, and plays from it.

`make test-install` runs these. BATTLETABLE_NEWEST_PYTHON names a second interpreter to try.
"""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.commands import run, served

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
BIN = "Scripts" if os.name == "nt" else "bin"
NEWEST = os.environ.get("BATTLETABLE_NEWEST_PYTHON", sys.executable)
COMPILER = {"BATTLETABLE_COMPILE": "require"}
NO_COMPILER = {"BATTLETABLE_COMPILE": "auto", "CC": "no-such-compiler"}
USE = Path(__file__).with_name("use_installed.py")


def call(*command, env=None, cwd=None):
    subprocess.run(
        [str(part) for part in command], check=True, env=os.environ | (env or {}), cwd=cwd
    )


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT, env=COMPILER)
    return {path.suffix: path for path in folder.iterdir()}


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def plays(venv, build):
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


def test_the_wheel_holds_its_data_and_nothing_of_the_checkouts_own(dist):
    names = zipfile.ZipFile(dist[".whl"]).namelist()
    assert {"battletable/v1/table.proto", "battletable_bot/py.typed"} <= set(names)
    assert all(name.startswith("battletable") for name in names)


def test_the_wheel_with_pip(dist, tmp_path):
    call(sys.executable, "-m", "venv", "venv")
    call(Path("venv", BIN, "python"), "-m", "pip", "install", "--quiet", dist[".whl"])
    plays(tmp_path / "venv", "compiled")


def test_the_wheel_with_uv_at_the_lowest_versions_that_we_declare(dist, tmp_path):
    uv = (sys.executable, "-m", "uv", "--quiet")
    call(*uv, "venv", "--python", sys.executable, "venv")
    with zipfile.ZipFile(dist[".whl"]) as wheel:
        [metadata] = [name for name in wheel.namelist() if name.endswith("METADATA")]
        lines = wheel.read(metadata).decode().splitlines()
    declared = [
        line.split()[1] for line in lines if line.startswith("Requires-Dist") and ";" not in line
    ]
    lowest = ("--resolution", "lowest-direct", *declared)
    call(*uv, "pip", "install", "--python", "venv", *lowest, dist[".whl"])
    plays(tmp_path / "venv", "compiled")


def test_the_sdist_with_uv_on_the_newest_python(dist, tmp_path):
    folders = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = ("tool", "install", "--no-cache", "--python", NEWEST, dist[".gz"])
    call(sys.executable, "-m", "uv", "--quiet", *install, env=COMPILER | folders)
    plays(tmp_path / "tools" / "battletable", "compiled")


def test_a_git_url_with_pipx_and_no_compiler(tmp_path):
    folders = {f"PIPX_{name}": str(tmp_path / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    install = ("install", "--python", NEWEST, "--pip-args=--no-cache-dir", f"git+{ROOT.as_uri()}")
    call(sys.executable, "-m", "pipx", *install, env=NO_COMPILER | folders)
    plays(tmp_path / "HOME" / "venvs" / "battletable", "interpreted")
