"""How this board draws the coach's text: its cards' colours, and its words for each control."""

from battletable_games.battle_of.engine.cards import ACE, card_of
from battletable_games.battle_of.notation import parse_card
from battletable_games.battle_of.words.cards import UNIT_NAMES
from battletable_tui.battle_of.card_art import colour_of
from battletable_tui.look.painter import Painter


def _colour(label: str) -> str:
    is_kind = label in UNIT_NAMES
    return colour_of(card_of(ACE, UNIT_NAMES.index(label)) if is_kind else parse_card(label))


paint = Painter(
    _colour,
    {
        "arrow": "a",
        "jack": "j",
        "rout": "r",
        "done": "d",
        "shortcut to done": " or <confirm>",
        "shortcut to lane 1": " (key 1)",
        "how to pick": "click it, press the digit on its edge, or use the arrows and Space",
        "how to aim": "Left and right aim it",
        "how to explain": "*i* or a right click explains any card",
    },
)
