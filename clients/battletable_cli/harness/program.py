"""One run of an outside program. Its command comes only ever from the local command line."""

import asyncio
import json
import os
import shutil
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from battletable_cli.errors import CommandError
from battletable_cli.processes.child import stop_child
from battletable_games.plain_text import clean_text

_KEPT_BYTES = 8192


def find_program(name: str) -> str | None:
    """Before Python 3.12, `which` tries Windows' suffixes only on a name without a folder."""
    suffixes = os.environ.get("PATHEXT", "").split(";") if os.name == "nt" else []
    return next(filter(None, (shutil.which(name + end) for end in (*suffixes, ""))), None)


def require_runnable(command: Sequence[str]) -> None:
    name = command[0]
    if find_program(name):
        return
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        advice = "Make it executable, or put its interpreter first, as in `python bot.py`."
        if os.access(name, os.X_OK):
            advice = f"Give it with its folder: {os.curdir}{os.sep}{Path(name).name}"
    elif " " in name:
        advice = "There is no such program. Do not quote the command and its arguments as one."
    else:
        advice = "There is no such program."
    raise CommandError(f"Cannot run {name[:200]!r}. {advice}")


class Program:
    def __init__(self, name: str, supervisor: asyncio.subprocess.Process) -> None:
        self._name = name
        self._supervisor = supervisor
        self._output = b""
        self.reading = asyncio.create_task(self._read_output())
        #: Gives its exit status, which is negative after a signal.
        self.exit = asyncio.create_task(self._wait())

    def last_output(self) -> list[str]:
        lines = self._output.decode(errors="replace").expandtabs(4).splitlines()
        return [clean_text(line, 200) for line in lines if line.strip()]

    async def _read_output(self) -> None:
        while self._supervisor.stderr and (more := await self._supervisor.stderr.read(1 << 16)):
            self._output = (self._output + more)[-_KEPT_BYTES:]

    async def _wait(self) -> int:
        assert self._supervisor.stdout is not None
        report = json.loads(await self._supervisor.stdout.readline() or '{"status": 1}')
        if "error" in report:
            raise CommandError(f"Cannot run {self._name!r}: {report['error']}.")
        return int(report["status"])


@asynccontextmanager
async def running(
    command: Sequence[str], address: str, table_id: str, *, keep_output: bool
) -> AsyncIterator[Program]:
    """The program, until the block ends. Unless its output is kept, its stderr is ours."""
    environment = {**os.environ, "BATTLETABLE_ADDRESS": address, "BATTLETABLE_TABLE": table_id}
    environment.pop("BATTLETABLE_PASSWORD", None)
    environment.pop("BATTLETABLE_TLS_CA", None)
    # gRPC sends even loopback calls through a proxy that is meant for the web.
    environment["no_grpc_proxy"] = "127.0.0.1"
    supervisor = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "battletable_cli.harness.supervisor"),
        "with-stdout" if keep_output else "without-stdout",
        # Windows starts the likes of npm.cmd only by their full name.
        find_program(command[0]) or command[0],
        *command[1:],
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE if keep_output else None,
        env=environment,
        # Ctrl-C, or a closed terminal, must not end the supervisor before it has done its job.
        start_new_session=True,
    )
    program = Program(command[0], supervisor)
    try:
        yield program
    finally:
        await stop_child(supervisor)
        await asyncio.gather(program.reading, program.exit, return_exceptions=True)
