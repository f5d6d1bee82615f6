"""The mind that plays each game."""

from functools import cache
from importlib import import_module

from battletable_ai.mind import AnyMind
from battletable_games.errors import SetupError

# Each module has a `MIND`. They load on first use, so a worker builds only its own game's tables.
_MODULES = {
    "red-cliffs": "battletable_ai.red_cliffs",
    "battle-of": "battletable_ai.battle_of",
}


@cache
def find_mind(game_id: str) -> AnyMind:
    if game_id not in _MODULES:
        raise SetupError(f"No bot plays {game_id!r}. Bots play {', '.join(_MODULES)}.")
    mind: AnyMind = import_module(_MODULES[game_id]).MIND
    return mind
