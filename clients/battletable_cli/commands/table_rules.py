"""The game and rules that a command's options ask for."""

from pathlib import Path
from typing import Any

from battletable.v1 import battle_of_pb2, red_cliffs_pb2, table_pb2
from battletable_cli.errors import CommandError
from battletable_games.game import AnyGame
from battletable_games.registry import find_game

_DAMAGE_FROM = {
    "combat-power": battle_of_pb2.BATTLE_OF_DAMAGE_FROM_COMBAT_POWER,
    "discard": battle_of_pb2.BATTLE_OF_DAMAGE_FROM_DISCARD,
}


def chosen_rules(
    game_id: str | None, file: Path | None, long_game: bool = False, damage_from: str | None = None
) -> tuple[AnyGame, Any]:
    """The defaults, changed by the file and then by the options."""
    game = find_game("red-cliffs" if game_id is None else game_id)
    rules = game.default_rules
    if file is not None:
        from battletable_games.house_rules.file import load_rules

        game, rules = load_rules(file, None if game_id is None else game)
    if long_game:
        _require_game(game, "red-cliffs", "--long-game")
        change = table_pb2.Rules(red_cliffs=red_cliffs_pb2.RedCliffsRules(long_game=True))
        rules = game.read_rules(change, rules)
    if damage_from is not None:
        _require_game(game, "battle-of", "--damage-from")
        if damage_from not in _DAMAGE_FROM:
            raise CommandError(
                f"--damage-from is {' or '.join(_DAMAGE_FROM)}, not {damage_from!r}."
            )
        where = battle_of_pb2.BattleOfRules(damage_from=_DAMAGE_FROM[damage_from])
        rules = game.read_rules(table_pb2.Rules(battle_of=where), rules)
    return game, rules


def check_long_game(long_game: bool, seats: int) -> None:
    if long_game and seats > 3:
        raise CommandError(f"--long-game is for 2 or 3 seats, not {seats}.")


def _require_game(game: AnyGame, owner: str, option: str) -> None:
    if game.id != owner:
        raise CommandError(f"{option} is an option of {owner}, and the game is {game.id}.")
