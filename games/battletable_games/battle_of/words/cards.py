"""Cards in plain English, by the table's rules."""

from collections.abc import Sequence
from typing import Final

from battletable_games.battle_of.engine.cards import (
    ACE,
    ARCHERS,
    CAVALRY,
    JACK,
    KING,
    QUEEN,
    card_of,
    is_royal,
    rank_of,
    suit_of,
)
from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.units import has_advantage, reaches, worth
from battletable_games.battle_of.notation import format_card
from battletable_games.phrases import listed
from battletable_games.prose import (
    CardName,
    Prose,
)

#: By suit.
UNIT_NAMES: Final = ("Cavalry", "Infantry", "Spears", "Archers")
SUIT_NAMES: Final = ("Diamonds", "Clubs", "Spades", "Hearts")
#: By rank.
ROYAL_NAMES: Final = {JACK: "Jack", QUEEN: "Queen", KING: "King"}
_ROYAL_HELP: Final = {
    JACK: "may be exchanged for a higher hand card of their suit before Combat Power is laid",
    QUEEN: "may take back one Combat Power card of their suit after a Defend",
    KING: "may add one more Combat Power card, of their suit and face up",
}


def unit_name(card: int) -> str:
    """Such as `Cavalry 7D`."""
    return f"{UNIT_NAMES[suit_of(card)]} {format_card(card)}"


def card_list(cards: Sequence[int]) -> str:
    return listed([format_card(card) for card in cards])


def explain_card(card: int, rules: BattleRules) -> list[str]:
    """A few sentences on what a card does, each fit to be a paragraph."""
    suit = suit_of(card)
    lines = [
        f"{unit_name(card)} is worth {worth(card, rules)}, as a unit or as Combat Power.",
        *explain_suit(suit, rules),
    ]
    if is_royal(card):
        lines += explain_royal(card)
    return lines


def explain_suit(suit: int, rules: BattleRules) -> list[str]:
    name, unit = UNIT_NAMES[suit], card_of(ACE, suit)
    others = [(UNIT_NAMES[other], card_of(ACE, other)) for other in range(len(UNIT_NAMES))]
    beaten = [word for word, other in others if has_advantage(unit, other)]
    feared = [word for word, other in others if has_advantage(other, unit)]
    lines = [
        f"{name} ({SUIT_NAMES[suit]}) attack "
        f"{'ahead and diagonally' if reaches(unit, 0, 1) else 'straight ahead'}.",
        f"They have the advantage over {listed(beaten) or 'nobody'}; {listed(feared)} have it "
        "over them. A unit with the advantage may add a second Combat Power card.",
    ]
    if suit == CAVALRY:
        lines.append("They may Move into any gap, not only the next lane.")
    if suit == ARCHERS:
        lines.append(explain_arrows(rules))
    return lines


def explain_royal(card: int) -> list[str]:
    name, rank = UNIT_NAMES[suit_of(card)], rank_of(card)
    return [
        f"While this {ROYAL_NAMES[rank]} is the highest Royal of its suit in its owner's line, "
        f"their {name} other than Royals {_ROYAL_HELP[rank]}.",
        f"While it stands there, none of their {name} can Rout.",
    ]


def explain_arrows(rules: BattleRules) -> str:
    limit = f"at most {rules.arrow_range} less than" if rules.arrow_range else "no less than"
    return (
        "Once a turn, with Archers in your line, you may take any enemy unit into your hand and "
        "leave a hand card of its suit in its place. If your best Archers are worth less than the "
        f"target, that card must be worth {limit} the target."
    )


def explain_damage(rules: BattleRules) -> str:
    from_discard = rules.damage_from is DamageFrom.DISCARD
    place = "in the discard pile" if from_discard else "among both sides' Combat Power"
    return (
        "After a Defend, the winning unit is replaced by the highest lower card of its suit "
        f"{place}. If there is none, it stays."
    )


def named(card: int) -> Prose:
    """A card within a sentence."""
    return CardName(format_card(card))
