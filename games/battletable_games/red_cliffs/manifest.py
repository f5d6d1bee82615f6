"""The Battle of Red Cliffs, as menus list it."""

from battletable_games.manifest import Manifest, QuickRule, Shape

_ON_OFF = (("on", True), ("off", False))

MANIFEST = Manifest(
    id="red-cliffs",
    order=1,
    title="The Battle of Red Cliffs",
    short_title="Red Cliffs",
    blurb="Make sets of three, keep a card of each to score, and Peng! the discards.",
    shapes=(
        *(Shape(seats) for seats in range(2, 8)),
        *(Shape(seats, 2) for seats in (4, 6, 8)),
        *(Shape(seats, 3) for seats in (6, 9)),
    ),
    usual_shape=Shape(4),
    has_claims=True,
    quick_rules=(
        QuickRule(
            "Length",
            "A long game has a higher target. It is only for 2 or 3 seats.",
            "red_cliffs.long_game",
            (("usual", False), ("long", True)),
        ),
        QuickRule(
            "Actions",
            "The actions of Zeros and Beauties. Off makes a plainer first game.",
            "red_cliffs.actions.enabled",
            _ON_OFF,
        ),
        QuickRule(
            "Event",
            "One card in the deck that clears discard piles.",
            "red_cliffs.event.enabled",
            _ON_OFF,
        ),
        QuickRule(
            "Commands",
            "Each player has a Command card, with an ability for the whole game.",
            "red_cliffs.commands_enabled",
            _ON_OFF,
        ),
    ),
)
