"""How this board draws the coach's text: its cards' colours, and its words for each control."""

from battletable_games.red_cliffs.notation import parse_card
from battletable_tui.look.painter import Painter
from battletable_tui.red_cliffs.faces import face

paint = Painter(
    lambda label: face(parse_card(label)).colour,
    {
        "pile B": "b",
        "pile C": "c",
        "piles": "a",
        "play zero": "z",
        "end turn": "e",
        "peng": "p",
        "decline": "n",
        "best set": "The key m",
        "fitting mark": "+",
        "shortcuts to the straight": " (keys 2, 3, 4)",
        "how to pick": "click it or press the key under it",
        "how to discard": "pick it, then b or c twice",
        "how to choose a pile": "Press b or c, or click a pile,",
        "how to preview": "Move the cursor over",
        "how to read a Command card": "Click a seat to read its card, or move the cursor up to it",
        "how to explain": "*i* explains whatever the cursor is on",
    },
)
