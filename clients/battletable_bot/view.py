"""What a bot is shown: its view, and a simulated game's options. Only these name each game."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING

from battletable.v1.battle_of_pb2 import BattleOfMove, BattleOfView
from battletable.v1.red_cliffs_pb2 import RedCliffsMove, RedCliffsView
from battletable.v1.table_pb2 import Table
from battletable.v1.update_pb2 import Event, PromptOption, Update
from battletable_ai.game_ai import find_ai
from battletable_ai.search.model import Worlds
from battletable_games.decision import Decision
from battletable_games.manifest import find_manifest
from battletable_games.messages import read_decision
from battletable_games.registry import find_game

if TYPE_CHECKING:
    from battletable_bot.world import World


class View:
    """All that the bot's seat may know, as the protocol's messages."""

    def __init__(self, seat: int, whole_update: Update) -> None:
        self._seat = seat
        self._update = whole_update

    @property
    def game(self) -> str:
        """`red-cliffs` or `battle-of`."""
        return self._update.table.game

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def red_cliffs(self) -> RedCliffsView:
        """The position, in that game. Empty in any other."""
        return self._update.red_cliffs

    @property
    def battle_of(self) -> BattleOfView:
        """The position, in that game. Empty in any other."""
        return self._update.battle_of

    @property
    def table(self) -> Table:
        """The seats, the teams and the rules."""
        return self._update.table

    @property
    def events(self) -> Sequence[Event]:
        """Every event that the seat was told, oldest first."""
        return self._update.events

    def sample_world(self, rng: Random) -> "World":
        """A whole game that agrees with this view, with the hidden cards guessed by `rng`."""
        from battletable_bot.world import sample_world  # That module builds on this one.

        return sample_world(self, rng)

    @cached_property
    def _decision(self) -> Decision:
        """The same knowledge in the rules' own terms, for the rest of this package."""
        return read_decision(find_game(self.game), self._update)

    @cached_property
    def _worlds(self) -> Worlds:
        return find_ai(self.game).worlds(self._decision.view, self._decision.history)

    def __reduce__(self) -> tuple[object, ...]:
        # Compiled objects do not pickle, so only the messages go.
        return View, (self.seat, self._update)


class Option:
    """A move in a `World`. It is one object in every world that offers it, so it can key a dict."""

    __slots__ = ("_game_id", "_move")

    def __init__(self, game_id: str, move: int) -> None:
        self._game_id = game_id
        self._move = move

    @property
    def red_cliffs(self) -> RedCliffsMove:
        """The move, in that game. Empty in any other."""
        return _message(self).red_cliffs

    @property
    def battle_of(self) -> BattleOfMove:
        """The move, in that game. Empty in any other."""
        return _message(self).battle_of

    def __repr__(self) -> str:
        """The move as a record has it, such as `discard B7 C`."""
        return find_game(self._game_id).format_move(self._move)

    def __reduce__(self) -> tuple[object, ...]:
        return _find_option, (self._game_id, self._move)


class _OptionsByMove(dict[int, Option]):
    def __init__(self, game_id: str) -> None:
        self._game_id = game_id

    def __missing__(self, move: int) -> Option:
        return self.setdefault(move, Option(self._game_id, move))


@cache
def options_by_move(game_id: str) -> dict[int, Option]:
    """Makes each option when it is first looked up."""
    return _OptionsByMove(game_id)


def _find_option(game_id: str, move: int) -> Option:
    return options_by_move(game_id)[move]


@lru_cache(maxsize=1 << 14)
def _message(option: Option) -> PromptOption:
    write_move = find_manifest(option._game_id).load("battletable_games.{}.wire.moves:write_move")
    message = PromptOption()
    write_move(option._move, getattr(message, option._game_id.replace("-", "_")))
    return message
