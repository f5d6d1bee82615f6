"""Starts a server in a process of its own, and waits for its report."""

import asyncio
import json
from pathlib import Path
from typing import IO, Any, NamedTuple

from battletable_cli.processes.child import start_child, stop_child
from battletable_tui.launcher import Launched, LaunchError

_LONGEST_LOG = 1 << 20


class ServerAlreadyRunningError(LaunchError):
    """Another server has the data folder."""


class ServerProcess(NamedTuple):
    process: asyncio.subprocess.Process
    launched: Launched
    id: str


async def start_server(
    folder: Path,
    host: str,
    port: int,
    password: str | None,
    *,
    name: str,
    discovery: bool = False,
    web: bool = False,
) -> ServerProcess:
    settings = {
        "data_dir": str(folder),
        "host": host,
        "port": port,
        "name": name,
        "password": password or "",
        "discovery": discovery,
        "web": web,
    }
    log = folder / "server.log"
    try:
        with _open_log(log) as stderr:
            process = await start_child(
                "battletable_cli.processes.own_server",
                settings,
                stdout=asyncio.subprocess.PIPE,
                stderr=stderr,
            )
    except OSError as error:
        raise LaunchError(f"Cannot start a server in {folder}: {error.strerror}.") from None
    try:
        report = await _read_report(process, log)
    except BaseException:
        await stop_child(process)
        raise
    shared, warnings = tuple(report["shared_addresses"]), tuple(report["warnings"])
    return ServerProcess(
        process, Launched(report["address"], password, shared, warnings), report["id"]
    )


def _open_log(log: Path) -> IO[bytes]:
    log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    too_long = log.exists() and log.stat().st_size > _LONGEST_LOG
    return log.open("wb" if too_long else "ab")


async def _read_report(process: asyncio.subprocess.Process, log: Path) -> dict[str, Any]:
    assert process.stdout is not None
    line = await process.stdout.readline()
    if not line:
        raise LaunchError(f"The server ended as it started. Its log is {log}.")
    report: dict[str, Any] = json.loads(line)
    if "error" in report:
        raise (ServerAlreadyRunningError if report["folder_in_use"] else LaunchError)(
            report["error"]
        )
    return report
