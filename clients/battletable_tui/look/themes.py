"""The dark and the light theme.

Reds lean to orange and greens to blue, which keeps them apart for most colour-blind players.
Colour only ever repeats what a letter or a shape already says. The dark shades are grey
enough to stay grey in a terminal with 256 colours.
"""

from textual.theme import Theme

#: Without colour, whatever marks a cursor or a selection by its background is reversed instead.
NO_COLOUR_VARIABLES = {
    "block-cursor-text-style": "bold reverse",
    "block-cursor-blurred-text-style": "underline",
    "input-cursor-text-style": "reverse",
    "button-focus-text-style": "bold reverse",
}


def _variables(
    *, red: str, blue: str, green: str, white: str, black: str, gold: str, **shades: str
) -> dict[str, str]:
    return {
        "card-red": red,
        "card-blue": blue,
        "card-green": green,
        "card-white": white,
        "card-black": black,
        "suit-diamonds": gold,
        "suit-clubs": green,
        "suit-spades": blue,
        "suit-hearts": red,
        "team-0": red,
        "team-1": blue,
        "team-2": green,
        "team-3": white,
        "button-focus-text-style": "bold",
        "block-cursor-text-style": "bold",
        "block-cursor-foreground": shades["paper"],
        "border-blurred": shades["faint"],
        "scrollbar": shades["faint"],
        "scrollbar-hover": shades["muted"],
        "scrollbar-background": shades["paper"],
        "scrollbar-background-hover": shades["paper"],
        "scrollbar-background-active": shades["paper"],
        **shades,
    }


DARK = Theme(
    name="dark",
    dark=True,
    primary="#e8b95e",
    secondary="#6cb4f5",
    accent="#e8b95e",
    warning="#f0a04b",
    error="#ff7b6b",
    success="#45cfa5",
    foreground="#e6e3dc",
    background="#14161a",
    surface="#1c1f24",
    panel="#292d35",
    variables=_variables(
        red="#ff8360",
        blue="#6cb4f5",
        green="#45cfa5",
        white="#f4f1e8",
        black="#b4a5d6",
        gold="#f0d264",
        paper="#14161a",
        muted="#9a9faa",
        faint="#505764",
    ),
)

LIGHT = Theme(
    name="light",
    dark=False,
    primary="#8a5300",
    secondary="#135fb0",
    accent="#8a5300",
    warning="#9c5400",
    error="#b3261e",
    success="#00704f",
    foreground="#23262e",
    background="#faf7f0",
    surface="#f0ebdf",
    panel="#e4ddcc",
    variables=_variables(
        red="#bf3f0a",
        blue="#135fb0",
        green="#00755a",
        white="#6b665c",
        black="#2a1f45",
        gold="#806400",
        paper="#faf7f0",
        muted="#5f6470",
        faint="#b3ad9e",
    ),
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
