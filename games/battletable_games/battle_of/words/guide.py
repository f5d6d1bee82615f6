"""The rules in short for the help, and a card explained where it lies."""

from collections.abc import Sequence

from battletable_games.battle_of.engine.cards import ARCHERS, NO_CARD, rank_of, set_of
from battletable_games.battle_of.engine.rules import HAND_SIZE, ROYAL_WORTH, BattleRules
from battletable_games.battle_of.engine.units import helping_royal
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.words.cards import (
    ROYAL_NAMES,
    UNIT_NAMES,
    explain_arrows,
    explain_card,
    explain_damage,
    explain_royal,
    explain_suit,
    named,
)
from battletable_games.phrases import counted
from battletable_games.prose import (
    Prose,
    Toned,
    joined,
)


def guide(rules: BattleRules) -> list[tuple[str, str]]:
    units = [
        (name, " ".join(explain_suit(suit, rules)[: 2 if suit == ARCHERS else None]))
        for suit, name in enumerate(UNIT_NAMES)
    ]
    return [
        (
            "The aim",
            "Each enemy unit that you take is a point, and the first to "
            f"{counted(rules.points_to_win, 'point')} wins. A card is worth its number, an Ace "
            f"{rules.ace_worth}, and a Jack, Queen or King {ROYAL_WORTH}.",
        ),
        (
            "A turn",
            "1. Attack with one unit, and lay a hand card face down as Combat Power.\n"
            "2. The enemy Defends with a card face up, or Routs and gives the unit up.\n"
            "3. Unit plus Combat Power: the higher total takes the other unit.\n"
            "4. You may Move one unit into a gap, and Regroup one into your hand.\n"
            f"5. Reinforce your gaps from your hand, and draw back to {HAND_SIZE} cards.",
        ),
        ("Damage", explain_damage(rules)),
        *units,
        (
            "Royals",
            "A Royal (★) in your line helps your other units of its suit, which show +J, +Q or "
            "+K, and forbids all of that suit to Rout. Only the highest of a suit helps.\n"
            "Jack: exchange the fighting unit for a higher hand card of its suit.\n"
            "Queen: take back one Combat Power card of that suit after a Defend.\n"
            "King: lay one more Combat Power card, of that suit and face up.",
        ),
        ("Arrows", explain_arrows(rules)),
    ]


def about_card(card: int, line: Sequence[int] | None, rules: BattleRules) -> Prose:
    """`line` is the one that the card stands in, if it is a unit."""
    paragraphs: list[Prose] = [*explain_card(card, rules)]
    if line is not None and (royal := helping_royal(card, set_of(list(line)))) != NO_CARD:
        helped = Toned((f"The {ROYAL_NAMES[rank_of(royal)]} ", named(royal), " helps it. "))
        paragraphs.append((helped, " ".join(explain_royal(royal))))
    return joined("\n\n", paragraphs)


def about_gap(view: BattleView) -> str:
    if view.phase in (Phase.START, Phase.DEPLOY):
        return "Each player lays a unit here face down. All eight are turned up together."
    return (
        "A gap cannot attack or be attacked. Its owner may Move a unit into it, and must "
        "Reinforce it from the hand at the end of their own turn."
    )
