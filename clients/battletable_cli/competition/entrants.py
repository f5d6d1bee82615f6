"""From `--players` to entrants."""

import os
import re
from dataclasses import replace

from battletable_ai import LEVELS
from battletable_ai.arena.entrants import Bot, Entrant, parse_bot
from battletable_bot.arena_entrant import FunctionEntrant, function_entrant
from battletable_bot.own_function import is_function_name
from battletable_cli.errors import CommandError
from battletable_cli.harness.program_entrant import PREFIX, ProgramEntrant, program_entrant
from battletable_games.plain_text import text_fault

_NAMED = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)
_LONGEST_NAME = 40


def split_players(players: str) -> list[str]:
    texts = [text.strip() for text in players.split(",")]
    if len(texts) < 2 or not all(texts):
        raise CommandError(
            f"--players takes a name for each side, such as hard,greedy; not {players!r}."
        )
    return texts


def parse_entrant(text: str, patience: float) -> Entrant:
    """A level, a Python file or a program, perhaps after `NAME=`."""
    named = _NAMED.fullmatch(text)
    # A path may have an equals sign of its own, as in lr=0.1/bot.py.
    if named is None or os.path.isfile(text.partition(":")[0]):  # noqa: PTH113
        return _parse_unnamed(text, patience)
    name = named[1].strip()
    if fault := text_fault(name, _LONGEST_NAME):
        raise CommandError(f"The name {name[:_LONGEST_NAME]!r} {fault}.")
    entrant = _parse_unnamed(named[2].strip(), patience)
    return replace(entrant, alias=name) if isinstance(entrant, Bot) else replace(entrant, name=name)


def _parse_unnamed(text: str, patience: float) -> Bot | FunctionEntrant | ProgramEntrant:
    if text.startswith(PREFIX):
        return program_entrant(text, patience)
    if is_function_name(text):
        return function_entrant(text, patience)
    if text.partition(":")[0] not in LEVELS:
        raise CommandError(
            f"There is no bot level {text!r}. The levels are {', '.join(LEVELS)}. "
            "For a program, write run:COMMAND; for a Python bot, FILE.py."
        )
    return parse_bot(text)
