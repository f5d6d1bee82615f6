"""The games that the product has, loaded. The server is handed these, and never imports one."""

from collections.abc import Mapping

from battletable_games.game import AnyGame
from battletable_games.manifest import find_manifest, manifests

GAMES: Mapping[str, AnyGame] = {
    game_id: manifest.load("battletable_games.{}.game:GAME")
    for game_id, manifest in manifests().items()
}


def find_game(game_id: str) -> AnyGame:
    return GAMES[find_manifest(game_id).id]
