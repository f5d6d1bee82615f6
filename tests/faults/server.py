"""A real `battletable serve`, with all that a test needs to break it and bring it back."""

import asyncio
import fcntl
import os
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.commands import BATTLETABLE, PATIENCE

CONNECTIONS = 40
_FLAGS = (
    *("--host=127.0.0.1", "--no-discovery", "--no-web", "--log-level=debug"),
    *("--limit=calls_per_minute=200", f"--limit=connections={CONNECTIONS}"),
)


def children(process):
    """psutil would read about every process of the machine, while the players wait."""
    with suppress(OSError, psutil.NoSuchProcess):
        listed = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        return [psutil.Process(int(pid)) for pid in listed.split()]
    return []


def family(process):
    return [process, *(each for child in children(process) for each in family(child))]


class BreakableServer:
    """It comes back on the same port. Its log goes through a small pipe, which can be blocked."""

    def __init__(self, data_dir):
        self.data_dir, self.port, self.log_path = data_dir, 0, data_dir.with_name("log.txt")
        self.log = self.log_path.open("wb", buffering=0)
        self.journal = data_dir / "journal.sqlite3"
        self._log_out, self._log_in = os.pipe()
        fcntl.fcntl(self._log_in, fcntl.F_SETPIPE_SZ, 4096)
        self._suspended = []

    async def __aenter__(self):
        self.read_log()
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()
        self.block_log()
        os.close(self._log_in)
        os.close(self._log_out)
        self.log.close()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    async def start(self):
        self._child = await asyncio.create_subprocess_exec(
            *(*BATTLETABLE, "serve", *_FLAGS, f"--port={self.port}", "--data-dir", self.data_dir),
            stdout=asyncio.subprocess.PIPE,
            stderr=self._log_in,
        )
        self.process = psutil.Process(self._child.pid)
        first = await asyncio.wait_for(self._child.stdout.readline(), PATIENCE)
        assert first.startswith(b"Serving on "), self.log_path
        self.port = int(first.rpartition(b":")[2])

    async def kill(self):
        for process in (*family(self.process), *self._suspended):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._suspended.clear()
        await self._child.wait()

    def suspend(self, process):
        """It may lose its parent, and would then be left behind."""
        self._suspended.append(process)
        process.suspend()

    def read_log(self):
        asyncio.get_running_loop().add_reader(
            self._log_out, lambda: self.log.write(os.read(self._log_out, 4096))
        )

    def block_log(self):
        asyncio.get_running_loop().remove_reader(self._log_out)
