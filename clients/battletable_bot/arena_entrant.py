"""A user's own function as an entrant in the arena, shown the same messages as at a real table."""

from dataclasses import dataclass
from pathlib import Path

from battletable_ai.arena.entrants import Chooser, ForfeitError
from battletable_bot.own_function import describe_failure, load_function, split_function_name
from battletable_games.decision import Decision
from battletable_games.manifest import Shape
from battletable_games.messages import WholeUpdates


@dataclass(frozen=True)
class FunctionEntrant:
    name: str
    path: Path
    function: str

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        function = load_function(self.path, self.function)
        updates = WholeUpdates([f"Seat {number}" for number in range(shape.seats)], shape.sides)

        def choose(decision: Decision) -> int:
            update = updates.write(decision)
            try:
                return decision.moves[function.ask(seat, update) - 1]
            except Exception as error:
                raise ForfeitError(describe_failure(error, self.path)) from None

        return choose


def function_entrant(text: str) -> FunctionEntrant:
    """Loads the function now, so that a mistake stops the match before it starts."""
    path, function = split_function_name(text)
    load_function(path, function)
    return FunctionEntrant(text, path, function)
