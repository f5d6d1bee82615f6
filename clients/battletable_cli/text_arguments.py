"""Takes every command's text arguments as they were meant, so that no command has to."""

import sys
from collections.abc import Callable
from functools import wraps
from itertools import takewhile
from typing import Any

from typer import Typer

from battletable_cli.errors import CommandError
from battletable_games.look_alikes import as_meant, describe

#: Text with one of these names a file or a program, and is passed on as it is.
_FILE_SIGNS = (".py", "run:")


def take_text_as_meant(app: Typer) -> None:
    # Numbers are parsed before any command sees them.
    for index, argument in enumerate(takewhile("--".__ne__, sys.argv)):
        if argument.strip().isdecimal():
            sys.argv[index] = as_meant(argument)
    for command in (app.registered_callback, *app.registered_commands):
        if command and command.callback:
            command.callback = _wrapped(command.callback)


def _wrapped(run: Callable[..., None]) -> Callable[..., None]:
    @wraps(run)
    def wrapper(**given: Any) -> None:
        # `command` is another program's command line.
        run(**given | {name: _meant(given[name]) for name in given.keys() - {"command"}})

    return wrapper


def _meant(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_meant, value))
    if type(value) is not str or any(sign in value for sign in _FILE_SIGNS):
        return value
    try:
        value.encode()
    except UnicodeEncodeError as error:
        shown = value.encode(errors="replace").decode()
        raise CommandError(f"{shown[:80]!r} has {describe(value[error.start])}.") from None
    return as_meant(value)
