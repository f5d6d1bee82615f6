"""The public simulator: a whole game that a bot can play on, copy and look into."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from battletable.v1.table_pb2 import Rules
from battletable.v1.update_pb2 import Prompt, PromptOption, Update
from battletable_ai.search.rng import Rng
from battletable_ai.search.simulation import Simulation, moves_of
from battletable_bot.view import View
from battletable_bot.world_history import History, Log, Origin
from battletable_bot.world_moves import GameMoves
from battletable_bot.world_view import WorldView
from battletable_games.decision import Decision
from battletable_games.errors import GameError, NotationError
from battletable_games.game import AnyGame, Setup
from battletable_games.registry import find_game
from battletable_games.state import State

#: A table's rules, or the path of a rules file.
HouseRules: TypeAlias = Rules | str | os.PathLike[str]

_SEED_BITS = 62
# Deals tried in search of one in which a Peng window is still open.
_DEALS_TO_TRY = 1000


class World(Simulation):
    """From `World.new` or `View.sample_world`. Chance and pauses run by themselves."""

    def __init__(self, origin: Origin, state: State, chance: Rng, log: Log) -> None:
        super().__init__(state, chance, GameMoves(origin.game.id), log)
        self._history = History(origin, log)

    @staticmethod
    def new(
        game: str,
        seats: int | None = None,
        team_size: int = 1,
        *,
        rules: HouseRules | None = None,
        rng: Random | None = None,
    ) -> "World":
        """A game that has just been dealt. Raises `ValueError` if there can be no such table."""
        try:
            found = find_game(game)
            shape = found.shape(found.usual_shape.seats if seats is None else seats, team_size)
            state = found.new_state(Setup(shape, _read_rules(found, rules)))
        except GameError as error:
            raise ValueError(str(error)) from None
        return _begin(Origin(found, state, _draw_seed(Random() if rng is None else rng)))

    def copy(self) -> "World":
        """An independent world, in which the same moves bring the same cards."""
        chance = Rng(0)
        chance.state = self._chance.state
        return World(self._history.origin, self._state.copy(), chance, self._log.copy())

    def view(self, seat: int) -> View:
        """What the seat may know now. It stays as it is when the world goes on."""
        return WorldView(self._state, seat, moves_of(self, seat), self._history, len(self._log))

    def prompt(self, seat: int) -> Prompt:
        """What a table would ask the seat, for a `choose` function. Empty if it owes nothing."""
        return self.view(seat)._update.prompt

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def _other_move(self, seat: int, option: object) -> int:
        moves = moves_of(self, seat)
        if not moves:
            raise ValueError(f"Seat {seat} owes no decision: `to_move` is {self.to_move}.")
        if isinstance(option, PromptOption):
            with suppress(NotationError):
                if (move := self._history.origin.game.read_move(option)) in moves:
                    return move
            option = option.label
        raise ValueError(f"{option!r:.60} is not one of the options of seat {seat} now.")


def sample_world(view: View, rng: Random) -> World:
    decision, chance = view._decision, Rng(_draw_seed(rng))
    for _ in range(_DEALS_TO_TRY):
        state = view._worlds.sample(chance)
        if not decision.moves and view.seat in state.owing():
            state = _answered(state, decision, chance)
        # A seat that waits in a Peng window knows that some other hand can claim.
        if state.owing() or state.is_over():
            break
    return _begin(Origin(decision.game, state, _draw_seed(rng), view))


def _draw_seed(rng: Random) -> int:
    if not hasattr(rng, "getrandbits"):  # The `random` module itself will do.
        raise TypeError(f"`rng` must be a `random.Random`, such as Random(1), not {rng!r:.60}.")
    return rng.getrandbits(_SEED_BITS)


def _begin(origin: Origin) -> World:
    return World(origin, origin.state.copy(), Rng(origin.seed), [])


def _answered(state: State, decision: Decision, chance: Rng) -> State:
    """The bots' worlds ask every seat again. Give the sealed answer that the view shows."""
    game, seat = decision.game, decision.view.seat
    wanted = Update()
    game.write_view(decision.view, wanted)
    for move in state.moves(seat):
        after, shown = state.copy(), Update()
        after.apply(seat, move, chance)
        game.write_view(after.view(seat), shown)
        if shown == wanted:
            return after
    raise AssertionError("no answer gives the seat its view")


def _read_rules(game: AnyGame, rules: HouseRules | None) -> Any:
    if rules is None:
        return game.default_rules
    if isinstance(rules, Rules):
        return game.read_rules(rules)
    from battletable_games.house_rules.file import load_rules  # Slow to import.

    return load_rules(Path(rules), game).rules
