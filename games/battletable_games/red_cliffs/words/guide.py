"""How to play, in brief, under a table's rules."""

from collections.abc import Sequence

from battletable_games.phrases import listed
from battletable_games.prose import (
    FigureRow,
    Prose,
    Tone,
    Toned,
    joined,
)
from battletable_games.red_cliffs.engine.cards import RED, WARRIOR, make_card
from battletable_games.red_cliffs.engine.rules import Category, Effect, Rules, sizes_of
from battletable_games.red_cliffs.words.cards import (
    BEAUTY_NAMES,
    COLOUR_NAMES,
    action_name,
    category_name,
    explain_action,
    explain_command,
    explain_event,
)

_SIZES = range(2, 7)

_AIM = (
    "Make sets of three cards. From each set you keep one as a score card, and score cards earn "
    "points when they go together. The last lap begins when somebody ends a turn with five."
)
_CARDS = (
    "B7 is a blue 7; R, G and W are red, green and white. The Beauties are wa (Warrior), "
    "da (Dancer), ma (Maiden) and ds (Damsel)."
)
_SETS = (
    "Colour does not matter. Trips: 7 7 7, or one Beauty three times. A straight: 3 4 5. Or three "
    "different Beauties. A TZQ stands for anything; a Zero, for any number in a straight. One card "
    "may be the top of pile B or C."
)
_TURN = (
    "1. Peng! Anybody whose two cards make trips with the top of B or C may claim it.\n"
    "2. Draw a card.\n"
    "3. Make up to two sets, and play Zeros. Or else discard one or two cards.\n"
    "4. Your hand is refilled to six. If you hold more, discard down to six."
)
_NEXT_ROUND = (
    "Everybody gets a TZQ and a new hand from what is left of the draw pile. When that runs out, "
    "the Trash is shuffled."
)


def guide(rules: Rules) -> Sequence[tuple[str, Prose]]:
    levels = listed([str(level) for level in rules.levels])
    sections: list[tuple[str, Prose]] = [
        ("The aim", _AIM),
        ("Cards", _CARDS),
        ("Sets", _SETS),
        ("A turn", _TURN),
        ("Points for score cards", score_table(rules)),
        ("Levels", f"Between rounds a score falls back to the last level it reached: {levels}."),
        ("The next round", _NEXT_ROUND),
    ]
    if actions := _actions(rules):
        sections.append(("Actions: play a Zero, or make a set with a Beauty", actions))
    if rules.event_enabled:
        sections.append((f"The Event: {rules.event_name}", explain_event(rules)))
    if rules.commands_enabled:
        cards = [(Toned(card.name), f": {explain_command(card)}") for card in rules.commands]
        sections.append(("Command cards", joined("\n", cards)))
    return sections


def score_table(rules: Rules) -> Prose:
    rows: list[Prose] = [Toned(FigureRow("Cards", tuple(_SIZES)), Tone.QUIET)]
    for category, row in zip(Category, rules.score_table, strict=True):
        values = dict(zip(sizes_of(category), row, strict=True))
        rows.append(FigureRow(category_name(category), tuple(map(values.get, _SIZES))))
    return joined("\n", rows)


def _actions(rules: Rules) -> Prose:
    cards = {make_card(colour, 0): f"{name} Zero" for colour, name in enumerate(COLOUR_NAMES[:4])}
    cards |= {make_card(RED, face): name for face, name in enumerate(BEAUTY_NAMES, WARRIOR)}
    lines = []
    for action in dict.fromkeys(map(rules.action_of, cards)):
        if action.effect is not Effect.NONE:
            holders = ", ".join(name for c, name in cards.items() if rules.action_of(c) == action)
            lines.append((Toned(action_name(action)), f" ({holders}): {explain_action(action)}"))
    return joined("\n", lines)
