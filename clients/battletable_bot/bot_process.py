"""A user's bot in a process of its own, with its own imports, seed, output and clock.

This guards against accidents. It is no sandbox: the bot can do all that its user can.
"""

import json
import os
import pickle
import re
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, Queue
from typing import Any

from battletable.v1.update_pb2 import Update
from battletable_ai.arena.entrants import ForfeitError
from battletable_bot import bot_child
from battletable_bot.bot_child import SECONDS_TO_EXIT, end_descendants
from battletable_bot.own_function import is_users_file
from battletable_games.errors import SetupError

_SECONDS_TO_LOAD = 120
_LONGEST_WAIT = 10**6
_TICK_SECONDS = 0.25
_SPARE_SECONDS = 30
_MOST_OUTPUT = 1 << 20
#: How `faulthandler` begins its report.
_FAULT = re.compile(r"Timeout \(\d|Fatal Python error: |Windows fatal exception: ")


@dataclass(frozen=True)
class BotFile:
    """Equal ones share their processes, a seat at a time."""

    path: Path
    #: Of its function or class, if that is not a usual one.
    name: str | None
    #: Seconds for one decision.
    patience: float
    #: Keeps apart two entrants from one file, and a match from an earlier one on the same cluster.
    key: str = field(default_factory=secrets.token_hex)


class BotProcess:
    """Its calls block, and raise `ForfeitError` when the bot fails."""

    def __init__(self, file: BotFile) -> None:
        self.file = file
        #: The user's files that it imported; empty until it is loaded.
        self.sources: list[str] = []
        self._busy = False
        self._replies: Queue[dict[str, Any] | None] = Queue()
        self._output: deque[str] = deque()
        self._kept = self._left_out = 0
        self._printing = threading.Lock()
        marker = secrets.token_hex()
        self._process = subprocess.Popen(
            # -P keeps the current folder's files from being imported in place of ours.
            [sys.executable, "-P", "-u", "-m", bot_child.__name__, file.path, marker],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # The order of a set of strings is otherwise different in each process.
            env={"PYTHONHASHSEED": "0", **os.environ, "PYTHONIOENCODING": "utf-8:replace"},
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, args=(marker,), daemon=True)
        self._reader.start()
        self._send(sys.path)

    def load(self) -> None:
        """Raises `SetupError` if the file holds no bot that can be used."""
        if not self.sources:
            self.sources = self._call(
                max(self.file.patience, _SECONDS_TO_LOAD), "load", self.file.name
            )

    def sit(self, seed: int) -> None:
        self.load()
        self._call(_SECONDS_TO_LOAD, "sit", seed)

    def ask(self, seat: int, whole_update: Update) -> int:
        """The id of the option that the bot takes. Sets the prompt's `time_left`."""
        seconds, prompt = min(self.file.patience, _LONGEST_WAIT), whole_update.prompt
        if not prompt.HasField("time_left") or prompt.time_left.ToMilliseconds() > seconds * 1000:
            prompt.time_left.FromMilliseconds(round(seconds * 1000))
        return int(self._call(seconds, "ask", seat, whole_update.SerializeToString()))

    def game_over(self, seat: int, whole_update: Update) -> None:
        """A failure here changes no result, so it only adds to the output."""
        try:
            self._call(self.file.patience, "game_over", seat, whole_update.SerializeToString())
        except ForfeitError as error:
            self._keep(f"After the game: {error}\n{error.trace}")

    def take_output(self) -> str:
        with self._printing:
            note = f"[{self._left_out:,} earlier lines are left out]\n" if self._left_out else ""
            text = note + "".join(self._output)
            self._output.clear()
            self._kept = self._left_out = 0
        return text

    @property
    def is_ready(self) -> bool:
        return bool(self.sources) and not self._busy and self._process.poll() is None

    def stop(self) -> None:
        """End it and all that it started. An idle bot gets a moment to exit by itself."""
        process = self._process
        assert process.stdin is not None
        if process.stdin.closed:
            return
        with suppress(OSError):
            process.stdin.close()
        if not self._busy:
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_TO_EXIT)
        if process.poll() is None:
            end_descendants(process.pid)
            process.kill()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self._reader.join(SECONDS_TO_EXIT)

    def _call(self, seconds: float, method: str, *arguments: object) -> Any:
        self._busy, seconds = True, min(seconds, _LONGEST_WAIT)
        started = time.monotonic()  # Before the child's own clock starts.
        self._send((seconds, method, arguments))
        reply = self._wait(started, seconds)
        self._busy = False
        if "refusal" in reply:
            raise SetupError(reply["refusal"])
        if "reason" in reply:
            raise ForfeitError(reply["reason"], reply["trace"])
        return reply["result"]

    def _send(self, message: object) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # If it has ended, the wait for its reply tells how.
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _wait(self, started: float, seconds: float) -> dict[str, Any]:
        """The child keeps the time. These ticks are for one that cannot, and pause when we do."""
        for _ in range(round((seconds + _SPARE_SECONDS) / _TICK_SECONDS)):
            try:
                if (reply := self._replies.get(timeout=_TICK_SECONDS)) is not None:
                    return reply
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(SECONDS_TO_EXIT)
                break
            except Empty:
                if self._process.poll() is not None:  # Its own child may hold the pipe open.
                    break
        late = time.monotonic() - started >= seconds
        self.stop()
        ending = (
            f"did not answer within {seconds:g} s"
            if late
            else describe_exit(self._process.returncode)
        )
        raise ForfeitError(f"it {ending}.", self._take_fault_report())

    def _take_fault_report(self) -> str:
        """Where `faulthandler` found the bot when it crashed or ran out of time."""
        lines = self.take_output().splitlines(keepends=True)
        start = max((n for n, line in enumerate(lines) if _FAULT.search(line)), default=len(lines))
        self._keep("".join(lines[:start]))
        frames = [line for line in lines[start:] if line.startswith('  File "')]
        own = [line for line in frames if is_users_file(Path(line.split('"')[1]))]
        return "".join(["It was here (most recent call last):\n", *reversed(own)]) if own else ""

    def _read(self, marker: str) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe:
            while line := pipe.readline(_MOST_OUTPUT // 4).decode(errors="replace"):
                if line.startswith(marker):
                    with suppress(ValueError):
                        self._replies.put(json.loads(line.removeprefix(marker)))
                elif line.strip():
                    self._keep(line)
        self._replies.put(None)

    def _keep(self, text: str) -> None:
        with self._printing:
            self._output.append(text)
            self._kept += len(text)
            while self._kept > _MOST_OUTPUT and len(self._output) > 1:
                self._kept -= len(self._output.popleft())
                self._left_out += 1


def describe_exit(status: int) -> str:
    """Worded to follow "it"."""
    names = {-member.value: member.name for member in signal.Signals}
    return f"was ended by {names[status]}" if status in names else f"exited with status {status}"
