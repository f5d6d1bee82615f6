"""A real `battletable serve` in a process of its own, with its bot host."""

import asyncio
import sys
from contextlib import asynccontextmanager, suppress

import psutil

from tests.server.wire import PATIENCE


class ServerProcess:
    def __init__(self, data_dir, flags):
        self.data_dir, self.flags = data_dir, flags
        self.log_file = data_dir.with_suffix(".log")
        self.port = 0
        self.child = None

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    async def start(self):
        """After the first time, on the same port."""
        with self.log_file.open("ab") as log:
            self.child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "battletable_cli", "serve", "--no-discovery"),
                *("--host", "127.0.0.1", "--port", str(self.port)),
                *("--data-dir", str(self.data_dir), *self.flags),
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        line = (await asyncio.wait_for(self.child.stdout.readline(), PATIENCE)).decode()
        assert line.startswith("Serving on"), self.log_file.read_text()
        self.port = int(line.rpartition(":")[2])
        self.process = psutil.Process(self.child.pid)

    async def kill(self):
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await self.child.wait()


@asynccontextmanager
async def server_process(data_dir, *flags):
    server = ServerProcess(data_dir, flags)
    await server.start()
    try:
        yield server
    finally:
        if server.child.returncode is None:
            await server.kill()
