"""A user's own function as a bot. Only a local command line or program ever names one."""

import asyncio
import importlib.util
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeAlias

from battletable.v1.update_pb2 import Prompt, PromptOption, Update
from battletable_bot.view import View
from battletable_client.table_client import SeatClient
from battletable_games.errors import SetupError

Choose: TypeAlias = Callable[[View, Prompt], PromptOption]


class NotAnOptionError(SetupError):
    """The function returned something that the prompt did not offer."""


class OwnFunction:
    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self._one_at_a_time = threading.Lock()

    def ask(self, seat: int, whole_update: Update) -> int:
        """The id of the option that the function takes."""
        offered = [option.id for option in whole_update.prompt.options]
        with self._one_at_a_time:
            option: object = self._choose(View(seat, whole_update), whole_update.prompt)
        if not (isinstance(option, PromptOption) and option.id in offered):
            shown = " ".join(repr(option).split())[:60]
            raise NotAnOptionError(f"The bot must return one of `prompt.options`, not {shown}.")
        return option.id

    async def decide(self, player: SeatClient) -> int:
        assert player.seat is not None
        # In a thread, so that a slow function does not stop the stream from being read.
        return await asyncio.to_thread(self.ask, player.seat, player.whole_update())


def is_function_name(text: str) -> bool:
    return text.endswith(".py") or ".py:" in text


def split_function_name(text: str) -> tuple[Path, str]:
    """From `FILE.py:FUNCTION`, or `FILE.py` for its function `choose`."""
    file, function = (text, "choose") if text.endswith(".py") else text.rsplit(":", 1)
    return Path(file).resolve(), function


@cache
def load_function(path: Path, name: str) -> OwnFunction:
    if not path.is_file():
        raise SetupError(f"There is no file {path}.")
    spec = importlib.util.spec_from_file_location(f"own_bot_{len(sys.modules)}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # Its neighbours can be imported, as when it is run.
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise SetupError(f"{path} cannot be loaded: {describe_failure(error, path)}") from None
    function = getattr(module, name, None)
    if not callable(function):
        raise SetupError(f"{path} has no function {name!r}. Name it as FILE.py:FUNCTION.")
    return OwnFunction(function)


def describe_failure(error: Exception, path: Path) -> str:
    """The error on one line, with the last line of the user's file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" (line {frame.lineno})" for frame in frames if Path(frame.filename) == path]
    return f"{type(error).__name__}: {' '.join(str(error).split())}{''.join(lines[-1:])}"
