"""Bots' processes between games, kept because a bot may be slow to load."""

import atexit
import threading

from battletable_ai.arena.entrants import ForfeitError
from battletable_bot.bot_process import BotFile, BotProcess
from battletable_games.errors import SetupError

_MOST = 12

#: The last one used is last.
_idle: list[BotProcess] = []
_lock = threading.Lock()


def take_process(file: BotFile) -> BotProcess:
    """Give it back with `put_back`, whatever becomes of it."""
    with _lock:
        for process in reversed(_idle):
            if process.file == file and process.is_ready:
                _idle.remove(process)
                return process
    return BotProcess(file)


def put_back(process: BotProcess) -> None:
    if process.is_ready:
        with _lock:
            _idle.append(process)
            if len(_idle) <= _MOST:
                return
            process = _idle.pop(0)
    process.stop()


def try_loading(file: BotFile) -> list[str]:
    """The user's files that the bot imports. Raises `SetupError` if it cannot be loaded."""
    process = take_process(file)
    try:
        process.load()
    except ForfeitError as error:
        raise SetupError(f"{file.path} cannot be loaded: {error}") from None
    finally:
        put_back(process)
    return process.sources


@atexit.register
def stop_idle() -> None:
    with _lock:
        processes, _idle[:] = _idle.copy(), []
    for process in processes:
        process.stop()
