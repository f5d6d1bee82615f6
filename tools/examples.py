"""Build the example clients, have them play at a real server, and `check` each of them."""

import argparse
import asyncio
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import trustme

from battletable.v1.lobby_service_pb2 import CreateTableRequest, GetTableRequest
from battletable.v1.table_pb2 import PACE_FAST, TABLE_STATUS_FINISHED
from battletable_cli.processes.hosting import hosted, product_config
from battletable_client.channel import Access
from battletable_client.connection import connect

FOLDER = Path(__file__).resolve().parent.parent / "clients" / "examples"
GAME_SECONDS = 600

_VENV_PYTHON = FOLDER / "python/.venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@dataclass(frozen=True)
class Example:
    name: str
    toolchain: str
    programs: Sequence[str]
    build: Sequence[Sequence[str]]
    command: Sequence[str]


EXAMPLES = (
    Example(
        "node",
        "Node.js 20 or later",
        ["node", "npm"],
        [["npm", "ci", "--no-audit", "--no-fund"], ["npm", "run", "build"]],
        ["node", str(FOLDER / "node/dist/main.js")],
    ),
    Example(
        "go",
        "Go 1.26 or later",
        ["go"],
        [["go", "generate"], ["go", "vet"], ["go", "build"]],
        [str(FOLDER / "go" / ("example.exe" if os.name == "nt" else "example"))],
    ),
    Example(
        "java",
        "JDK 17 or later and Maven",
        ["java", "javac", "mvn"],
        [["mvn", "--batch-mode", "--quiet", "clean", "package"]],
        ["java", "-jar", str(FOLDER / "java/target/example.jar")],
    ),
    Example(
        "python",
        "Python",
        [],
        [
            [sys.executable, "-m", "venv", ".venv"],
            [str(_VENV_PYTHON), "-m", "pip", "install", "--quiet", "-r", "requirements.txt"],
            [str(_VENV_PYTHON), "generate.py"],
        ],
        # -E: on its own stubs, whatever PYTHONPATH holds.
        [str(_VENV_PYTHON), "-E", str(FOLDER / "python/main.py")],
    ),
)


def missing_toolchains(examples: Sequence[Example]) -> list[str]:
    return [
        f"The {example.name} example needs {example.toolchain}: {', '.join(absent)} not found."
        for example in examples
        if (absent := [program for program in example.programs if not shutil.which(program)])
    ]


def build(example: Example) -> None:
    for program, *arguments in example.build:
        line = " ".join([Path(program).name, *arguments])
        print(f"{example.name}: {line}", flush=True)
        if subprocess.call(
            [shutil.which(program) or program, *arguments], cwd=FOLDER / example.name
        ):
            sys.exit(f"The {example.name} example, which needs {example.toolchain}, failed: {line}")


async def play_games(examples: Sequence[Example], folder: Path) -> dict[str, bool]:
    """All at one Red Cliffs table, then each at a lane battle of its own making."""
    password = secrets.token_urlsafe()
    authority, certificate, key = _make_certificate(folder)
    config = product_config(
        data_dir=folder,
        host="127.0.0.1",
        port=0,
        password=password,
        tls_certificate=certificate,
        tls_key=key,
    )
    async with (
        hosted(config) as server,
        await connect([server.local_address], Access(password)) as connection,
    ):
        settings = {
            "BATTLETABLE_ADDRESS": f"127.0.0.1:{server.port}",
            "BATTLETABLE_PASSWORD": password,
            "BATTLETABLE_TLS_CA": str(authority),
        }
        bots = ["greedy"] * (len(examples) == 1)
        request = CreateTableRequest(
            game="red-cliffs", seats=len(examples) + len(bots), bots=bots, pace=PACE_FAST
        )
        table_id = (await connection.call(connection.lobby.CreateTable, request)).table.id
        together = await _all_finish(examples, [], {**settings, "BATTLETABLE_TABLE": table_id})
        after = await connection.call(connection.lobby.GetTable, GetTableRequest(table_id=table_id))
        passed = {"Red Cliffs together": together and after.table.status == TABLE_STATUS_FINISHED}
        for example in examples:
            passed[f"{example.name}: a lane battle"] = await _all_finish(
                [example], ["battle-of"], {**settings, "BATTLETABLE_TABLE": ""}
            )
        return passed


def _make_certificate(folder: Path) -> list[Path]:
    """The files of an authority, of a certificate from it, and of that one's key."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    files = [folder / name for name in ("authority.pem", "certificate.pem", "key.pem")]
    contents = authority.cert_pem, issued.cert_chain_pems[0], issued.private_key_pem
    for file, content in zip(files, contents, strict=True):
        content.write_to_path(file)
    return files


async def _all_finish(
    examples: Sequence[Example], arguments: list[str], settings: dict[str, str]
) -> bool:
    try:
        async with asyncio.TaskGroup() as group:
            for example in examples:
                group.create_task(_finish(example, arguments, settings))
    except* ChildProcessError as failures:
        print(*failures.exceptions, sep="\n", flush=True)
    else:
        return True
    return False


async def _finish(example: Example, arguments: list[str], settings: dict[str, str]) -> None:
    client = await asyncio.create_subprocess_exec(
        *example.command, *arguments, env=os.environ | settings, stdout=subprocess.PIPE
    )
    try:
        output, _ = await asyncio.wait_for(client.communicate(), GAME_SECONDS)
    except TimeoutError:
        raise ChildProcessError(f"{example.name}: no result in {GAME_SECONDS} s") from None
    finally:
        if client.returncode is None:
            client.kill()
            await client.wait()
    ending = output.decode(errors="replace").splitlines()[-2:]
    if client.returncode or ending[-1:] not in (["I won."], ["I did not win."]):
        raise ChildProcessError(f"{example.name}: exit status {client.returncode}, after {ending}")
    print(f"{example.name}: {' '.join(ending)}", flush=True)


def passes_check(example: Example) -> bool:
    print(f"\n{example.name}: battletable check", flush=True)
    check = [sys.executable, "-m", "battletable_cli", "check", "--timeout", "120"]
    done = subprocess.run([*check, "--", *example.command], stdout=subprocess.PIPE, check=False)
    print(done.stdout.decode(errors="replace"), end="", flush=True)
    return not done.returncode and b"WARN" not in done.stdout


def main() -> None:
    names = [example.name for example in EXAMPLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=names, help="may be repeated")
    parser.add_argument("--no-build", action="store_true", help="use what was built before")
    options = parser.parse_args()
    examples = [example for example in EXAMPLES if example.name in (options.only or names)]
    if missing := missing_toolchains(examples):
        sys.exit("\n".join(missing))
    for example in () if options.no_build else examples:
        build(example)
    with tempfile.TemporaryDirectory() as folder:
        passed = asyncio.run(play_games(examples, Path(folder)))
    passed |= {f"{example.name}: check": passes_check(example) for example in examples}
    failed = [name for name in passed if not passed[name]]
    print(f"\nexamples: {len(passed) - len(failed)} passed, {len(failed)} failed")
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
