"""A user's own bot as an entrant in the arena, shown the same messages as at a real table."""

from collections.abc import Sequence
from dataclasses import dataclass

from battletable_ai.arena.entrants import ForfeitError, OutsideChooser
from battletable_bot.bot_process import BotFile
from battletable_bot.idle_bots import put_back, take_process, try_loading
from battletable_bot.own_function import split_function_name
from battletable_bot.recorded import updates_for
from battletable_games.decision import Decision
from battletable_games.errors import SetupError
from battletable_games.manifest import Shape


@dataclass(frozen=True)
class FunctionEntrant:
    name: str
    file: BotFile
    #: The user's files that it imports.
    sources: tuple[str, ...]

    def sit(self, seat: int, seed: int, shape: Shape) -> OutsideChooser:
        if not self.file.path.is_file():  # As on a cluster, where it is not the bot's fault.
            raise SetupError(f"There is no file {self.file.path} where the games are played.")
        return _Seat(self.file, seat, seed, shape)


def function_entrant(text: str, patience: float) -> FunctionEntrant:
    """Loads the bot now, so that a mistake stops the match before it starts."""
    file = BotFile(*split_function_name(text), patience)
    return FunctionEntrant(text, file, tuple(try_loading(file)))


class _Seat(OutsideChooser):
    def __init__(self, file: BotFile, seat: int, seed: int, shape: Shape) -> None:
        self._seat, self._seed, self._seated = seat, seed, False
        self._updates = updates_for(shape)
        self._process = take_process(file)

    def __call__(self, decision: Decision) -> int:
        if not self._seated:
            self._seated = True
            try:
                self._process.sit(self._seed)
            except SetupError as error:  # It did load before the match.
                raise ForfeitError(str(error)) from None
        return decision.moves[self._process.ask(self._seat, self._updates.write(decision)) - 1]

    def game_over(self, last: Decision, winners: Sequence[int]) -> None:
        update = self._updates.write(last)
        update.result.winning_seats.extend(winners)
        self._process.game_over(self._seat, update)

    def leave(self) -> str:
        output = self._process.take_output()
        put_back(self._process)
        return output
