"""A user's own function as a player in the arena, shown the same messages as at a real table."""

from dataclasses import dataclass
from pathlib import Path

from battletable.v1.table_pb2 import OCCUPANT_BOT, PACE_FAST, TABLE_STATUS_PLAYING, Seat
from battletable.v1.update_pb2 import Update
from battletable_ai.arena.players import Chooser, ForfeitError
from battletable_bot.own_function import describe_failure, load_function, split_function_name
from battletable_games.decision import Decision
from battletable_games.state import State


@dataclass(frozen=True)
class FunctionPlayer:
    name: str
    path: Path
    function: str

    def sit(self, seat: int, seed: int, state: State) -> Chooser:
        function = load_function(self.path, self.function)
        messages = _Messages(state.seats, state.sides)

        def choose(decision: Decision) -> int:
            update = messages.next_update(decision, state.is_interrupt(seat))
            try:
                return decision.moves[function.ask(seat, update) - 1]
            except Exception as error:
                raise ForfeitError(describe_failure(error, self.path)) from None

        return choose


def function_player(text: str) -> FunctionPlayer:
    """Loads the function now, so that a mistake stops the match before it starts."""
    path, function = split_function_name(text)
    load_function(path, function)
    return FunctionPlayer(text, path, function)


class _Messages:
    """One seat's updates. Each event is written once, not again for every decision."""

    def __init__(self, seats: int, sides: int) -> None:
        self._names = [f"Seat {number}" for number in range(seats)]
        self._known = Update()
        table = self._known.table
        table.status, table.pace, table.team_size = TABLE_STATUS_PLAYING, PACE_FAST, seats // sides
        table.seats.extend(
            Seat(number=number, side=number % sides, occupant=OCCUPANT_BOT, name=name)
            for number, name in enumerate(self._names)
        )

    def next_update(self, decision: Decision, interrupt: bool) -> Update:
        game, view, known = decision.game, decision.view, self._known
        rules = view.rules  # type: ignore[attr-defined]
        if not known.revision:
            known.table.game = game.id
            known.table.rules.CopyFrom(game.write_rules(rules))
        known.revision += 1
        for event in decision.history[len(known.events) :]:
            game.write_event(event, rules, self._names, known.events.add())
        update = Update()
        update.CopyFrom(known)
        game.write_view(view, update)
        prompt = update.prompt
        prompt.id, prompt.interrupt = known.revision, interrupt
        prompt.text = game.question(view, self._names)
        for number, move in enumerate(decision.moves, 1):
            game.write_move(move, view, self._names, prompt.options.add(id=number))
        return update
