"""Installs the product outside the checkout, in each way that the docs offer, and plays from it.

`make test-install` runs these. BATTLETABLE_NEWEST_PYTHON names a second interpreter to try.
"""

import os
import sys
import zipfile
from pathlib import Path

import pytest

from tests.install.installed import BIN, BROKEN, ROOT, call, plays

pytestmark = pytest.mark.long

NEWEST = os.environ.get("BATTLETABLE_NEWEST_PYTHON", sys.executable)
COMPILER = {"BATTLETABLE_COMPILE": "require"}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT, env=COMPILER)
    return {path.suffix: path for path in folder.iterdir()}


def test_the_wheel_holds_its_data_and_nothing_of_the_checkouts_own(dist):
    names = zipfile.ZipFile(dist[".whl"]).namelist()
    assert {"battletable/v1/table.proto", "battletable_bot/py.typed"} <= set(names)
    assert "battletable_server/transports/http/page/index.html" in names
    assert all(name.startswith("battletable") for name in names)
    built = {name.partition(".")[0] for name in names if name.endswith((".so", ".pyd"))}
    assert {name.removesuffix(".c") for name in names if name.endswith(".c")} <= built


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


def test_a_git_url_with_pipx_where_compiling_fails(tmp_path):
    folders = {f"PIPX_{name}": str(tmp_path / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    install = ("install", "--python", NEWEST, "--pip-args=--no-cache-dir", f"git+{ROOT.as_uri()}")
    failing = BROKEN | {"BATTLETABLE_COMPILE": "auto"}
    call(sys.executable, "-m", "pipx", *install, env=failing | folders)
    log = plays(tmp_path / "HOME" / "venvs" / "battletable", "interpreted")
    assert log.count("plain Python") == 1 and "pip install -v" in log
