"""The inside of a `BotProcess`: it loads one user's bot, and answers for one seat at a time.

Requests come as pickles on standard input. All that the bot prints goes to one pipe, and so does
each reply, as a line of JSON after a marker. So a reply follows the output that led to it.
"""

import atexit
import faulthandler
import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from queue import Queue
from typing import IO, Any

import psutil

from battletable.v1.update_pb2 import Update
from battletable_bot.own_function import (
    OwnFunction,
    describe_failure,
    is_users_file,
    load_function,
)
from battletable_games.errors import SetupError

SECONDS_TO_EXIT = 3


class _Bot:
    """Each method but the first is a request."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seeds_itself = False

    def load(self, name: str | None) -> list[str]:
        """Gives the user's files that were imported."""
        seed = random.seed

        def noting(*arguments: Any, **named: Any) -> None:
            self._seeds_itself = True
            seed(*arguments, **named)

        seed(0)
        random.seed = noting
        self._function = load_function(self._path, name)
        random.seed = seed
        files = (
            getattr(each, "__dict__", {}).get("__file__") for each in list(sys.modules.values())
        )
        folder = self._path.parent
        beside = {Path(file) for file in files if file and Path(file).is_relative_to(folder)}
        return sorted(map(str, {self._path, *filter(is_users_file, beside)}))

    def sit(self, seed: int) -> None:
        self._function = OwnFunction(self._function.bot)
        if not self._seeds_itself:
            random.seed(seed)

    def ask(self, seat: int, update: bytes) -> int:
        return self._function.ask(seat, Update.FromString(update))

    def game_over(self, seat: int, update: bytes) -> None:
        self._function.game_over(seat, Update.FromString(update))


def _reply(bot: _Bot, path: Path, method: str, arguments: tuple[object, ...]) -> dict[str, object]:
    try:
        return {"result": getattr(bot, method)(*arguments)}
    except BaseException as error:
        if isinstance(error, SetupError) and method == "load":
            return {"refusal": str(error)}
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
            frames = frames.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return {"reason": describe_failure(error, path), "trace": trace[-8000:]}


def _read(source: IO[bytes], requests: Queue[Any]) -> None:
    """The input closes however the parent ends, and then even a busy bot must end too."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(source))
    if not requests.unfinished_tasks:
        requests.put(None)
        time.sleep(SECONDS_TO_EXIT)  # An idle bot exits by itself, and so writes out its files.
    end_descendants(os.getpid())
    os._exit(1)


def end_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def main(file: str, marker: str) -> None:
    # The pipes get descriptors of their own, which the bot cannot read or redirect by accident.
    source, pipe = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    atexit.register(end_descendants, os.getpid())
    faulthandler.enable(pipe)
    sys.path[:], sys.argv[:] = pickle.load(source), [file]
    requests: Queue[Any] = Queue()
    threading.Thread(target=_read, args=(source, requests), daemon=True).start()
    bot = _Bot(Path(file))
    while request := requests.get():
        seconds, method, arguments = request
        # This clock runs outside the interpreter, so it also stops a loop in an extension module.
        faulthandler.dump_traceback_later(seconds, file=pipe, exit=True)
        reply = _reply(bot, Path(file), method, arguments)
        faulthandler.cancel_dump_traceback_later()
        requests.task_done()
        with suppress(BrokenPipeError):
            os.write(pipe, f"\n{marker}{json.dumps(reply)}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
