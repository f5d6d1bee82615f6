"""The few rules of each game that the new-table form sets directly. A file can set them all."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from battletable.v1 import battle_of_pb2
from battletable.v1.table_pb2 import Rules


class GameOption(NamedTuple):
    label: str
    note: str
    #: The field of `Rules` that it sets.
    path: str
    choices: Sequence[tuple[str, Any]]

    def read(self, rules: Rules) -> Any:
        return reduce(getattr, self.path.split("."), rules)

    def write(self, rules: Rules, value: Any) -> None:
        *parents, name = self.path.split(".")
        setattr(reduce(getattr, parents, rules), name, value)


def _numbers(least: int, most: int) -> list[tuple[str, int]]:
    return [(str(number), number) for number in range(least, most + 1)]


_ON_OFF = (("on", True), ("off", False))

GAME_OPTIONS = {
    "red-cliffs": (
        GameOption(
            "Length",
            "A long game has a higher target. It is only for 2 or 3 seats.",
            "red_cliffs.long_game",
            (("usual", False), ("long", True)),
        ),
        GameOption(
            "Actions",
            "The actions of Zeros and Beauties. Off makes a plainer first game.",
            "red_cliffs.actions.enabled",
            _ON_OFF,
        ),
        GameOption(
            "Event",
            "One card in the deck that clears discard piles.",
            "red_cliffs.event.enabled",
            _ON_OFF,
        ),
        GameOption(
            "Commands",
            "Each player has a Command card, with an ability for the whole game.",
            "red_cliffs.commands_enabled",
            _ON_OFF,
        ),
    ),
    "battle-of": (
        GameOption("Points", "The points that win.", "battle_of.points_to_win", _numbers(1, 20)),
        GameOption("Ace", "What an Ace is worth.", "battle_of.ace_worth", _numbers(1, 20)),
        GameOption(
            "Damage from",
            "Where the card that replaces a winning unit is sought.",
            "battle_of.damage_from",
            (
                ("Combat Power", battle_of_pb2.BATTLE_OF_DAMAGE_FROM_COMBAT_POWER),
                ("discard pile", battle_of_pb2.BATTLE_OF_DAMAGE_FROM_DISCARD),
            ),
        ),
        GameOption(
            "Arrow range",
            "How much lower than its target the card of weaker Archers' arrow may be.",
            "battle_of.arrow_range",
            _numbers(0, 20),
        ),
    ),
}
