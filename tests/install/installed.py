"""What every installed copy must be able to do."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from battletable.v1.lobby_service_pb2 import GetServerRequest
from tests.release.seats import calls_to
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


def serves_the_page(server):
    with calls_to(server) as calls:
        port = calls.lobby.GetServer(GetServerRequest()).web_port

    def fetch(path):
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}") as answer:
            return answer.headers.get_content_type(), answer.read()

    kind, page = fetch("")
    assert kind == "text/html" and b"Battle Table" in page
    parts = [fetch(path) for path in re.findall(r'(?:src|href)="/?([^"]+)"', page.decode())]
    assert {"text/javascript", "text/css"} <= {kind for kind, content in parts if content}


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
        serves_the_page(server)
        call(venv / BIN / "python", "-P", USE, server.address)
    assert "ERROR" not in server.log.read_text()
    return server.log.read_text()
