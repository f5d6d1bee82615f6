"""The servers that the TUI asks for."""

import asyncio
from pathlib import Path

from battletable_cli.processes.child import stop_child
from battletable_cli.processes.private_server import PrivateServer
from battletable_cli.processes.server_process import ServerProcess, start_server
from battletable_client.folders import data_folder
from battletable_tui.launcher import Launched


def server_folder() -> Path:
    """Where `serve`, and Host on the home screen, keep their games."""
    return data_folder() / "server"


class ProcessLauncher:
    def __init__(self, *, discovery: bool = True, host: str = "") -> None:
        self._discovery = discovery
        self._host = host
        self._private = PrivateServer(data_folder() / "private")
        self._hosting: ServerProcess | None = None

    async def start_private(self, server_id: str | None = None) -> Launched:
        return await self._private.reach(server_id)

    async def start_hosting(self, name: str, port: int, password: str | None) -> Launched:
        await self.stop_hosting()
        self._hosting = await start_server(
            server_folder(),
            self._host,
            port,
            password,
            name=name,
            discovery=self._discovery,
            web=True,
        )
        return self._hosting.launched

    async def stop_hosting(self) -> None:
        hosting, self._hosting = self._hosting, None
        if hosting is not None:
            await stop_child(hosting.process)

    async def stop(self) -> None:
        await asyncio.gather(self.stop_hosting(), self._private.stop())
