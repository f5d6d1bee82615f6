"""The Battle Of…, as menus list it."""

from battletable_games.manifest import Manifest, QuickRule, Shape

_NUMBERS = [(str(number), number) for number in range(21)]

MANIFEST = Manifest(
    id="battle-of",
    order=2,
    title="The Battle Of…",
    short_title="The Battle Of…",
    blurb="A duel of bluffs over four lanes, with an ordinary deck.",
    shapes=(Shape(2),),
    usual_shape=Shape(2),
    has_claims=False,
    quick_rules=(
        QuickRule("Points", "The points that win.", "battle_of.points_to_win", _NUMBERS[1:]),
        QuickRule("Ace", "What an Ace is worth.", "battle_of.ace_worth", _NUMBERS[1:]),
        QuickRule(
            "Damage from",
            "Where the card that replaces a winning unit is sought.",
            "battle_of.damage_from",
            (
                ("Combat Power", "BATTLE_OF_DAMAGE_FROM_COMBAT_POWER"),
                ("discard pile", "BATTLE_OF_DAMAGE_FROM_DISCARD"),
            ),
        ),
        QuickRule(
            "Arrow range",
            "How much lower than its target the card of weaker Archers' arrow may be.",
            "battle_of.arrow_range",
            _NUMBERS,
        ),
    ),
)
