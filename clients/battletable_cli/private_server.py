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

from battletable_cli.child import stop_child
from battletable_cli.server_process import FolderInUseError, ServerProcess, start_server
from battletable_tui.launcher import Launched, LaunchError

_LOOPBACK = "127.0.0.1"
_TRIES = 10


class _Door(NamedTuple):
    server_id: str
    port: int
    #: Keeps this machine's other users out.
    password: str


class PrivateServer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._note = folder / "address.json"
        self._own: ServerProcess | None = None
        self._door: _Door | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._starting = asyncio.Lock()

    async def reach(self, server_id: str | None) -> Launched:
        async with self._starting:
            if self._door is None or not await self._is_open(self._door):
                self._door = await self._find_or_start()
            self._keeper = self._keeper or asyncio.create_task(self._keep_running())
        if server_id not in (None, self._door.server_id):
            raise LaunchError(f"That game is no longer in {self._folder}.")
        return Launched(f"{_LOOPBACK}:{self._door.port}", self._door.password)

    async def stop(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
            await asyncio.gather(self._keeper, return_exceptions=True)
        if self._own is not None:
            await stop_child(self._own.process)

    async def _find_or_start(self) -> _Door:
        for _ in range(_TRIES):
            noted = self._read_note()
            if noted is not None and await self._is_open(noted):
                return noted
            try:
                return await self._start_near(noted)
            except FolderInUseError:  # Another window is starting it, or stopping it.
                await asyncio.sleep(0.5)
        raise LaunchError(f"A server that does not answer has {self._folder}. Stop it first.")

    async def _start_near(self, noted: _Door | None) -> _Door:
        """At the last address if that is free, since other windows may be waiting there."""
        if noted is not None:
            try:
                return await self._start(noted.port, noted.password)
            except FolderInUseError:
                raise
            except LaunchError:
                pass
        return await self._start(0, secrets.token_urlsafe())

    async def _start(self, port: int, password: str) -> _Door:
        self._own = await start_server(
            self._folder, _LOOPBACK, port, password, name="This computer"
        )
        door = _Door(self._own.id, int(self._own.launched.address.rpartition(":")[2]), password)
        with suppress(OSError):  # Without the note, this window still works.
            self._note.touch(mode=0o600)
            self._note.write_text(json.dumps(door), encoding="utf-8")
        return door

    async def _keep_running(self) -> None:
        while True:
            await asyncio.sleep(1)
            async with self._starting:
                if self._door is not None and not await self._is_open(self._door):
                    with suppress(LaunchError):
                        self._door = await self._find_or_start()

    async def _is_open(self, door: _Door) -> bool:
        if self._own is not None and self._own.process.returncode is None:
            return True
        from battletable_client.address import Address
        from battletable_client.connection import connect
        from battletable_client.errors import ClientError

        try:
            connection = await connect([Address(_LOOPBACK, door.port)], server_id=door.server_id)
        except ClientError:
            return False
        await connection.close()
        return True

    def _read_note(self) -> _Door | None:
        try:
            server_id, port, password = json.loads(self._note.read_bytes())
            return _Door(str(server_id), int(port), str(password))
        except (OSError, ValueError, TypeError):
            return None
