"""The text and the messages of a simulated game's options, written when they are read."""

from functools import lru_cache
from typing import Any, NamedTuple

from battletable.v1.update_pb2 import PromptOption
from battletable_games.manifest import find_manifest
from battletable_games.registry import GAMES

_FIELDS = {game_id: game_id.replace("-", "_") for game_id in GAMES}


class GameMoves(NamedTuple):
    game_id: str

    def text(self, move: int) -> str:
        return GAMES[self.game_id].format_move(move)

    def field(self, move: int, name: str) -> Any:
        """Another game's is empty, as in a `PromptOption`."""
        if name not in _FIELDS.values():
            raise AttributeError(f"An Option has {' and '.join(_FIELDS.values())}, but no {name}.")
        return getattr(_message(self.game_id, move), name)


@lru_cache(maxsize=1 << 14)
def _message(game_id: str, move: int) -> PromptOption:
    write_move = find_manifest(game_id).load("battletable_games.{}.wire.moves:write_move")
    message = PromptOption()
    write_move(move, getattr(message, _FIELDS[game_id]))
    return message
