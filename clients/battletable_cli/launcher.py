"""Starts the servers that the TUI asks for, each in a process of its own."""

import asyncio
import itertools
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from battletable_cli.child import start_child, stop_child
from battletable_client.folders import data_folder
from battletable_tui.launcher import Launched, LaunchError

_LONGEST_LOG = 1 << 20


class _FolderInUseError(LaunchError):
    pass


@dataclass(frozen=True)
class _Running:
    process: asyncio.subprocess.Process
    launched: Launched
    id: str


def server_folder() -> Path:
    """Where `serve`, and Host on the home screen, keep their games."""
    return data_folder() / "server"


class ProcessLauncher:
    def __init__(self, *, discovery: bool = True, host: str = "") -> None:
        self._discovery = discovery
        self._host = host
        self._private: list[_Running] = []
        self._hosting: _Running | None = None
        self._starting = asyncio.Lock()

    async def start_private(self, server_id: str | None = None) -> Launched:
        async with self._starting:
            for running in self._private:
                if running.process.returncode is None and server_id in (None, running.id):
                    return running.launched
            running = await (_start_any_private() if server_id is None else _reopen(server_id))
            self._private.append(running)
            return running.launched

    async def start_hosting(self, name: str, port: int, password: str | None) -> Launched:
        await self.stop_hosting()
        self._hosting = await _start(
            server_folder(), self._host, port, password, name=name, discovery=self._discovery
        )
        return self._hosting.launched

    async def stop_hosting(self) -> None:
        hosting, self._hosting = self._hosting, None
        if hosting is not None:
            await stop_child(hosting.process)

    async def stop(self) -> None:
        stopping = [stop_child(running.process) for running in self._private]
        await asyncio.gather(self.stop_hosting(), *stopping)


async def _start_any_private() -> _Running:
    # Two servers cannot share a folder, so each window that is open at once takes the next.
    for number in itertools.count(1):
        with suppress(_FolderInUseError):
            return await _start_private(data_folder() / "private" / str(number))
    raise AssertionError("the count never ends")


async def _reopen(server_id: str) -> _Running:
    for note in (data_folder() / "private").glob("*/server-id"):
        if note.read_text(encoding="utf-8", errors="replace") == server_id:
            try:
                return await _start_private(note.parent)
            except _FolderInUseError:
                raise LaunchError(
                    "Another Battle Table window has that game. Continue it there, or close it."
                ) from None
    raise LaunchError(f"That game is no longer in {data_folder() / 'private'}.")


async def _start_private(folder: Path) -> _Running:
    # The password keeps this machine's other users out.
    running = await _start(folder, "127.0.0.1", 0, secrets.token_urlsafe(), name="This computer")
    with suppress(OSError):
        (folder / "server-id").write_text(running.id, encoding="utf-8")
    return running


async def _start(
    folder: Path, host: str, port: int, password: str | None, *, name: str, discovery: bool = False
) -> _Running:
    settings = {
        "data_dir": str(folder),
        "host": host,
        "port": port,
        "name": name,
        "password": password or "",
        "discovery": discovery,
    }
    log = folder / "server.log"
    try:
        with _open_log(log) as stderr:
            process = await start_child(
                "battletable_cli.own_server",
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
    return _Running(process, Launched(report["address"], password, shared, warnings), report["id"])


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
        raise (_FolderInUseError if report["folder_in_use"] else LaunchError)(report["error"])
    return report
