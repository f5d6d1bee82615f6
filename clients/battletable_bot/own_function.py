"""A user's own function or class as a bot. Only a local command line or program ever names one."""

import asyncio
import importlib.util
import os
import site
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Protocol, TypeAlias, cast

from battletable.v1.update_pb2 import Prompt, PromptOption, Update
from battletable_ai.search.simulation import Option
from battletable_bot.seat import play_seats
from battletable_bot.view import View
from battletable_client.table_client import SeatClient
from battletable_games.errors import SetupError

Choose: TypeAlias = Callable[[View, Prompt], PromptOption]

#: The names that a file's bot may have when none is given, in the order in which they are tried.
_USUAL_NAMES = ("choose", "Bot")


class BotWithMemory(Protocol):
    """It may also have `game_over(view, winners)`."""

    def choose(self, view: View, prompt: Prompt) -> PromptOption: ...


class NotAnOptionError(SetupError):
    """The function returned something that the prompt did not offer."""


class OwnFunction:
    """Plays any seats of one game. A class is made once for each."""

    def __init__(self, bot: Choose | type[BotWithMemory]) -> None:
        self.bot = bot
        self._made: dict[int, BotWithMemory] = {}
        self._one_at_a_time = threading.Lock()

    def ask(self, seat: int, whole_update: Update) -> int:
        """The id of the option that the bot takes."""
        offered = {option.id: option for option in whole_update.prompt.options}
        with self._one_at_a_time:
            if isinstance(self.bot, type) and seat not in self._made:
                self._made[seat] = self.bot()
            choose = self._made[seat].choose if seat in self._made else cast(Choose, self.bot)
            option: object = choose(View(seat, whole_update), whole_update.prompt)
        return _offered_id(option, offered)

    def game_over(self, seat: int, whole_update: Update) -> None:
        with self._one_at_a_time:
            if tell := getattr(self._made.pop(seat, None), "game_over", None):
                tell(View(seat, whole_update), list(whole_update.result.winning_seats))

    async def play(self, players: list[SeatClient]) -> list[int]:
        """As `play_seats`."""
        winners = await play_seats(players, self._decide)
        for player in players:
            assert player.seat is not None
            await asyncio.to_thread(self.game_over, player.seat, player.whole_update())
        return winners

    async def _decide(self, player: SeatClient) -> int:
        assert player.seat is not None
        # In a thread, so that a slow function does not stop the stream from being read.
        return await asyncio.to_thread(self.ask, player.seat, player.whole_update())


def _offered_id(option: object, offered: dict[int, PromptOption]) -> int:
    if isinstance(option, PromptOption) and option.id in offered:
        # Every prompt numbers its options afresh, so the id alone could stand for another move.
        move = option.WhichOneof("move")
        if move is None or getattr(option, move) == getattr(offered[option.id], move):
            return option.id
        shown = f"{option.label!r:.60} of another prompt"
    elif isinstance(option, Option):
        shown = f"a world's Option ({option})"
    else:
        shown = " ".join(repr(option).split())[:60]
    raise NotAnOptionError(f"The bot must return one of `prompt.options`, not {shown}.")


def is_function_name(text: str) -> bool:
    return ".py:" in f"{text.lower()}:"


def split_function_name(text: str) -> tuple[Path, str | None]:
    """From `FILE.py:NAME` or `FILE.py`."""
    file, name = (text, None) if text.lower().endswith(".py") else text.rsplit(":", 1)
    # No shell expands a ~ after a comma, as in `--players easy,~/mine.py`.
    file = os.path.expanduser(file)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        raise SetupError(f"There is no file {os.path.abspath(file)}.")  # noqa: PTH100
    return Path(file).resolve(), name


def load_function(path: Path, name: str | None) -> OwnFunction:
    loader = SourceFileLoader("own_bot", str(path))  # Whatever the case of its suffix.
    spec = importlib.util.spec_from_file_location(loader.name, path, loader=loader)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # Its neighbours can be imported, as when it is run.
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise SetupError(f"{path} cannot be loaded: {describe_failure(error, path)}") from None
    for each in _USUAL_NAMES if name is None else [name]:
        if callable(bot := getattr(module, each, None)):
            if isinstance(bot, type) and not hasattr(bot, "choose"):
                raise SetupError(f"The class {each} in {path} has no method 'choose'.")
            return OwnFunction(bot)
    missing = "'choose' and no class 'Bot'" if name is None else f"or class {name!r}"
    raise SetupError(f"{path} has no function {missing}. Name yours as FILE.py:NAME.")


def describe_failure(error: BaseException, path: Path) -> str:
    """The error on one line, with the last line of the user's own code that it passed through."""
    places = [
        f" (line {line})" if file == path else f" ({file.name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users_file(file := Path(frame.f_code.co_filename)) or file == path
    ]
    # A syntax error names its own file and line.
    place = "" if isinstance(error, SyntaxError) else "".join(places[-1:])
    text = " ".join(str(error).split())[:300]
    return f"{type(error).__name__}{': ' if text else ''}{text}{place}"


def is_users_file(file: Path) -> bool:
    """Rather than Python's, a library's or ours."""
    return file.is_absolute() and not any(map(file.is_relative_to, _library_folders()))


@cache
def _library_folders() -> list[Path]:
    ours = (import_module(f"battletable_{name}").__path__[0] for name in ("bot", "ai", "games"))
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return [Path(folder) for folder in (sysconfig.get_path("stdlib"), *installed, *ours)]
