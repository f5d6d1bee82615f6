"""The loopback server for games against bots, which all of a user's open windows share.

The first window starts it, and leaves its address in the data folder for the others. If it ends,
a window that is left starts it again at the same address, and the games there reconnect.
"""

import asyncio
import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from battletable_cli.processes.child import stop_child
from battletable_cli.processes.server_process import (
    ServerAlreadyRunningError,
    ServerProcess,
    start_server,
)
from battletable_tui.launcher import Launched, LaunchError

_LOOPBACK = "127.0.0.1"
_TRIES = 10


class _Endpoint(NamedTuple):
    server_id: str
    port: int
    #: Keeps this machine's other users out.
    password: str


class PrivateServer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._note = folder / "address.json"
        self._own: ServerProcess | None = None
        self._endpoint: _Endpoint | None = None
        self._restarter: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()

    async def reach(self, server_id: str | None) -> Launched:
        async with self._starting:
            if self._endpoint is None or not await self._is_open(self._endpoint):
                self._endpoint = await self._find_or_start()
            self._restarter = self._restarter or asyncio.create_task(self._keep_running())
        if server_id not in (None, self._endpoint.server_id):
            raise LaunchError(f"That game is no longer in {self._folder}.")
        return Launched(f"{_LOOPBACK}:{self._endpoint.port}", self._endpoint.password)

    async def stop(self) -> None:
        if self._restarter is not None:
            self._restarter.cancel()
            await asyncio.gather(self._restarter, return_exceptions=True)
        if self._own is not None:
            await stop_child(self._own.process)

    async def _find_or_start(self) -> _Endpoint:
        for _ in range(_TRIES):
            noted = self._read_note()
            if noted is not None and await self._is_open(noted):
                return noted
            try:
                return await self._start_near(noted)
            except ServerAlreadyRunningError:  # Another window is starting it, or stopping it.
                await asyncio.sleep(0.5)
        raise LaunchError(f"A server that does not answer has {self._folder}. Stop it first.")

    async def _start_near(self, noted: _Endpoint | None) -> _Endpoint:
        """At the last address if that is free, since other windows may be waiting there."""
        if noted is not None:
            try:
                return await self._start(noted.port, noted.password)
            except ServerAlreadyRunningError:
                raise
            except LaunchError:
                pass
        return await self._start(0, secrets.token_urlsafe())

    async def _start(self, port: int, password: str) -> _Endpoint:
        self._own = await start_server(
            self._folder, _LOOPBACK, port, password, name="This computer"
        )
        endpoint = _Endpoint(
            self._own.id, int(self._own.launched.address.rpartition(":")[2]), password
        )
        with suppress(OSError):  # Without the note, this window still works.
            self._note.touch(mode=0o600)
            self._note.write_text(json.dumps(endpoint), encoding="utf-8")
        return endpoint

    async def _keep_running(self) -> None:
        while True:
            await asyncio.sleep(1)
            async with self._starting:
                if self._endpoint is not None and not await self._is_open(self._endpoint):
                    with suppress(LaunchError):
                        self._endpoint = await self._find_or_start()

    async def _is_open(self, endpoint: _Endpoint) -> bool:
        if self._own is not None and self._own.process.returncode is None:
            return True
        from battletable_client.address import Address
        from battletable_client.connection import connect
        from battletable_client.errors import ClientError

        try:
            connection = await connect(
                [Address(_LOOPBACK, endpoint.port)], server_id=endpoint.server_id
            )
        except ClientError:
            return False
        await connection.close()
        return True

    def _read_note(self) -> _Endpoint | None:
        try:
            server_id, port, password = json.loads(self._note.read_bytes())
            return _Endpoint(str(server_id), int(port), str(password))
        except (OSError, ValueError, TypeError):
            return None
