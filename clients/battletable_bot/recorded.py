"""A saved game's decisions, as a bot is shown them."""

import os
from pathlib import Path

from battletable.v1.update_pb2 import Prompt, PromptOption
from battletable_ai.arena.recording import decisions_in
from battletable_bot.view import View
from battletable_games.errors import GameError
from battletable_games.manifest import Shape
from battletable_games.messages import WholeUpdates
from battletable_games.records.store import read_record
from battletable_games.registry import GAMES

_USUAL_SECONDS = 30


def recorded_decisions(
    path: str | os.PathLike[str], seat: int
) -> list[tuple[View, Prompt, PromptOption]]:
    """Each decision of the seat in a record file: its view, its prompt and the option taken.

    Raises `ValueError` if the file is not a record, or has no such seat.
    """
    try:
        record = read_record(Path(path), GAMES)
    except GameError as error:
        raise ValueError(str(error)) from None
    shape = record.setup.shape
    if seat not in range(shape.seats):
        raise ValueError(f"There is no seat {seat!r}: the seats are 0 to {shape.seats - 1}.")
    updates, found = updates_for(shape), []
    for decision, move in decisions_in(record, seat):
        update = updates.write(decision)
        prompt = update.prompt
        prompt.time_left.FromSeconds(_USUAL_SECONDS)
        found.append((View(seat, update), prompt, prompt.options[decision.moves.index(move)]))
    return found


def updates_for(shape: Shape) -> WholeUpdates:
    """The arena does not tell a bot whom it plays."""
    return WholeUpdates([f"Seat {number}" for number in range(shape.seats)], shape.sides)
