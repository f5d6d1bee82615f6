"""A game as a list of steps in notation: what the journal and the records store.

A step holds its move by meaning and the results of chance, so it depends on no option's index and
on no random generator.
"""

from dataclasses import dataclass

from battletable_games.chance import Chance
from battletable_games.chance_sources import ChanceResult, PlaybackChance, RecordingChance
from battletable_games.errors import IllegalMoveError
from battletable_games.game import AnyGame
from battletable_games.state import Notice, State


@dataclass(frozen=True, slots=True)
class Draw:
    """One result of chance, in notation."""

    purpose: str
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Step:
    #: None when the table ended a pause; `move` is then empty.
    seat: int | None
    move: str
    draws: tuple[Draw, ...] = ()


@dataclass(frozen=True, slots=True)
class Transition:
    """A step, the new state that it leads to, and what is told of it."""

    step: Step
    state: State
    notices: list[Notice]


def make_move(game: AnyGame, state: State, seat: int, move: int, chance: Chance) -> Transition:
    """Play a move on a copy, so that a caller who cannot store it still has the old state."""
    after, recorder = state.copy(), RecordingChance(chance)
    notices = after.play(seat, move, recorder)
    return Transition(Step(seat, game.format_move(move), _draws(game, recorder)), after, notices)


def end_pause(game: AnyGame, state: State, chance: Chance) -> Transition:
    """End a pause on a copy."""
    after, recorder = state.copy(), RecordingChance(chance)
    notices = after.proceed(recorder)
    return Transition(Step(None, "", _draws(game, recorder)), after, notices)


def replay_step(game: AnyGame, state: State, step: Step) -> Transition:
    """Take a stored step on a copy. Raises a `GameError` if it cannot have happened here."""
    playback = PlaybackChance(
        ChanceResult(
            draw.purpose, tuple(game.parse_item(draw.purpose, item) for item in draw.items)
        )
        for draw in step.draws
    )
    after = state.copy()
    if step.seat is None:
        notices = after.proceed(playback)
    else:
        try:
            notices = after.play(step.seat, game.parse_move(step.move), playback)
        except IllegalMoveError:
            raise IllegalMoveError(f"seat {step.seat} may not play '{step.move}' here") from None
    playback.require_used_up()
    return Transition(step, after, notices)


def _draws(game: AnyGame, recorder: RecordingChance) -> tuple[Draw, ...]:
    return tuple(
        Draw(purpose, tuple(game.format_item(purpose, item) for item in items))
        for purpose, items in recorder.outcomes
    )
