"""A program on a pseudo-terminal, seen as its user sees it. Windows has no such terminals."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_PATIENCE = 60


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def type(self, keys: bytes) -> None:
        os.write(self._descriptor, keys)

    def wait_for(self, text: bytes) -> None:
        seen, deadline = b"", time.monotonic() + _PATIENCE
        while text not in seen:
            if not (more := self.read(deadline - time.monotonic())):
                raise TimeoutError(f"{text!r} did not appear")
            seen += more

    def wait_for_quiet(self, seconds: float) -> None:
        while self.read(seconds):
            pass

    def read(self, patience: float = _PATIENCE) -> bytes:
        ready, _, _ = select.select([self._descriptor], [], [], max(0, patience))
        return os.read(self._descriptor, 1 << 16) if ready else b""


@contextmanager
def on_terminal(command: Sequence[str]) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
    )
    try:
        yield Terminal(ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
