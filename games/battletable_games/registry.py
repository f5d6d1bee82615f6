"""The games that the product has. The server is handed these, and never imports one."""

from collections.abc import Mapping

from battletable_games.battle_of.wire import BATTLE_OF
from battletable_games.errors import SetupError
from battletable_games.game import AnyGame
from battletable_games.red_cliffs.wire import RED_CLIFFS

GAMES: Mapping[str, AnyGame] = {RED_CLIFFS.id: RED_CLIFFS, BATTLE_OF.id: BATTLE_OF}


def find_game(game_id: str) -> AnyGame:
    if game_id not in GAMES:
        raise SetupError(f"There is no game {game_id!r}. The games are {', '.join(GAMES)}.")
    return GAMES[game_id]
