"""An outside program as an entrant in the arena: `run:COMMAND`."""

import os
import shlex
from dataclasses import dataclass

from battletable_ai.arena.entrants import Chooser
from battletable_cli.errors import CommandError
from battletable_cli.harness.program import require_runnable
from battletable_games.errors import SetupError
from battletable_games.manifest import Shape

PREFIX = "run:"


@dataclass(frozen=True)
class ProgramEntrant:
    name: str
    command: tuple[str, ...]
    #: Seconds that it may keep the table waiting at a time.
    patience: float

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        raise SetupError(f"{self.name} is a program, and plays only through a server.")


def program_entrant(text: str, patience: float) -> ProgramEntrant:
    """The command is split into words as by a shell, but no shell runs it."""
    words = shlex.shlex(text.removeprefix(PREFIX), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.sep == "\\":
        words.escape = ""
    try:
        command = tuple(words)
    except ValueError as error:
        raise CommandError(f"Cannot read the command in {text!r}: {error}.") from None
    if not command:
        raise CommandError(f'A command must follow {PREFIX}, as in "{PREFIX}node bot.js".')
    require_runnable(command)
    return ProgramEntrant(text, command, patience)
