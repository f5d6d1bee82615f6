"""A program on a real pseudo-terminal, seen as its user sees it."""

import os
import select
import subprocess
import time
from contextlib import contextmanager

import pyte
import pytest

from tests.support.commands import PATIENCE


class Terminal:
    def __init__(self, process, descriptor, columns, rows):
        self.process = process
        self.descriptor = descriptor
        #: Every byte that the program has written.
        self.output = b""
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def type(self, keys):
        os.write(self.descriptor, keys.encode() if isinstance(keys, str) else keys)

    def read(self, seconds):
        """Take in what is written within this time."""
        deadline = time.monotonic() + seconds
        while select.select([self.descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
            more = os.read(self.descriptor, 1 << 16)
            self.output += more
            self._stream.feed(more)

    def wait_until(self, condition, keys=(), patience=PATIENCE):
        """Meanwhile types `keys`, in turn and over again."""
        deadline, typed = time.monotonic() + patience, 0
        while not condition():
            assert time.monotonic() < deadline, f"it never happened:\n{self.text}"
            if keys:
                self.type(keys[typed % len(keys)])
                typed += 1
            self.read(0.15)

    def wait_for(self, text, keys=()):
        self.wait_until(lambda: text in self.text, keys)

    def exit_status(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read(0)
        return self.process.returncode


@contextmanager
def on_terminal(*command, columns=80, rows=24, env=None, **how):
    termios = pytest.importorskip("termios", reason="this system has no pseudo-terminals")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (rows, columns))
    size = {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)}
    process = subprocess.Popen(
        [str(part) for part in command],
        **{"stdin": theirs, "stdout": theirs, "stderr": theirs, **how},
        env=os.environ | size | (env or {}),
        start_new_session=True,
    )
    try:
        yield Terminal(process, ours, columns, rows)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
