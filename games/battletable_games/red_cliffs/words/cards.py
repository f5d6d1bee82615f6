"""Names and explanations of cards, actions, abilities and categories, under a table's rules.

All are plain text. Those that hold a name from the rules must never be treated as markup.
"""

from collections.abc import Sequence

from battletable_games.phrases import counted, listed
from battletable_games.prose import (
    CardName,
    Prose,
    joined,
)
from battletable_games.red_cliffs.engine.cards import (
    EVENT,
    TZQ,
    WARRIOR,
    colour_of,
    face_of,
    is_beauty,
    is_number,
    is_wild,
    is_zero,
)
from battletable_games.red_cliffs.engine.rulebook import Powers
from battletable_games.red_cliffs.engine.rules import (
    HAND_LIMIT,
    SETS_PER_TURN,
    Ability,
    AbilityKind,
    Action,
    Category,
    CommandCard,
    Effect,
    Rules,
)
from battletable_games.red_cliffs.engine.sets import is_set
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card

COLOUR_NAMES = ("red", "blue", "green", "white", "black")
BEAUTY_NAMES = ("Warrior", "Dancer", "Maiden", "Damsel")
TEAM_NAMES = ("Red", "Blue", "Green", "White")

_NUMBER_WORDS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)


def spelt(number: int) -> str:
    return _NUMBER_WORDS[number] if 0 <= number < len(_NUMBER_WORDS) else str(number)


def spelt_count(number: int, noun: str) -> str:
    """Such as "one card" and "two cards"."""
    return f"{spelt(number)} {noun}{'' if number == 1 else 's'}"


def face_name(card: int) -> str:
    if card in (TZQ, EVENT):
        return "TZQ" if card == TZQ else "Event"
    if is_beauty(card):
        return BEAUTY_NAMES[face_of(card) - WARRIOR]
    return "Zero" if is_zero(card) else str(face_of(card))


def card_name(card: int) -> str:
    """Such as "blue 7", "white Zero", "red Maiden" and "TZQ"."""
    if card in (TZQ, EVENT):
        return face_name(card)
    return f"{COLOUR_NAMES[colour_of(card)]} {face_name(card)}"


def category_name(category: Category) -> str:
    return category.name.replace("_", " ").capitalize().replace(" beaut", " Beaut")


def action_name(action: Action) -> str:
    return "No action" if action.effect is Effect.NONE else action.effect.name.capitalize()


def explain_action(action: Action) -> str:
    match action.effect:
        case Effect.RAID:
            taken = spelt_count(action.amount, "random card")
            return f"Take {taken} from the hand of an opponent. Nobody else sees what you take."
        case Effect.MUSTER:
            return f"Draw {spelt_count(action.amount, 'card')}."
        case Effect.SALVAGE:
            return f"Take any {spelt_count(action.amount, 'card')} from pile B or C into your hand."
        case Effect.REDEPLOY:
            return "Swap one of your score cards with a different card from your hand."
    return "Nothing happens."


def explain_ability(ability: Ability) -> str:
    amount = ability.amount
    cards = spelt_count(amount, "card")
    match ability.kind:
        case AbilityKind.PENG_REFILL:
            return "Refill your hand straight after your Peng and its Beauty action."
        case AbilityKind.HAND_LIMIT:
            return f"Your hand limit is {spelt(HAND_LIMIT + amount)}."
        case AbilityKind.EXTRA_DRAW:
            return f"Your Draw step gives you {spelt_count(1 + amount, 'card')}."
        case AbilityKind.WIDE_STRAIGHTS:
            steps = listed([spelt(step) for step in range(2, amount + 1)], "or")
            return f"The straights that you create may also go in steps of {steps}, like 2 4 6."
        case AbilityKind.WILD_ZEROS:
            return "In your sets and Pengs, a Zero stands for any number or Beauty."
        case AbilityKind.PENG_ANY_SET:
            return "You may also Peng a straight or three different Beauties, without wild cards."
        case AbilityKind.SET_DRAW:
            return f"Draw {cards} once the leftovers of your turn's first set are placed."
        case AbilityKind.HOLD_SCORE if amount == 0:
            return "Your side's score never falls back between rounds."
        case AbilityKind.HOLD_SCORE:
            return (
                f"Your side's score falls back by {counted(amount, 'point')} less between rounds."
            )
        case AbilityKind.FULL_BONUS:
            return (
                f"Gain {counted(amount, 'point')} whenever you score five or six cards in a round."
            )
        case AbilityKind.ROUND_BONUS:
            return f"Gain {counted(amount, 'point')} at the end of each round."
        case AbilityKind.EXTRA_DEAL:
            return f"You are dealt {spelt_count(amount, 'more card')} each round."
        case AbilityKind.PENG_DRAW:
            return f"Draw {cards} straight after your Peng and its Beauty action."
        case AbilityKind.EXTRA_SETS:
            return f"You may create {spelt_count(SETS_PER_TURN + amount, 'set')} a turn."


def explain_command(command: CommandCard) -> str:
    return " ".join(map(explain_ability, command.abilities)) or "No ability."


def piles_name(piles: Sequence[int]) -> str:
    return f"pile{'s' if len(piles) > 1 else ''} {listed([PILE_LETTERS[p] for p in piles])}"


def explain_event(rules: Rules) -> str:
    return f"It sends {piles_name(rules.event_piles)} to the Trash."


def explain_card(card: int, rules: Rules) -> str:
    """What the card is good for in a set, as an action and as a score card."""
    if card == EVENT:
        return f"{rules.event_name}. Whoever draws it draws again. {explain_event(rules)}"
    if card == TZQ:
        return "Wild: stands for any number, Zero or Beauty in a set. It scores only as black."
    action = rules.action_of(card)
    effect = f"{action_name(action)}: {explain_action(action)}"
    has_action = action.effect is not Effect.NONE
    colour = COLOUR_NAMES[colour_of(card)]
    if is_zero(card):
        use = f" Or play it for {effect}" if has_action else ""
        return f"Stands for any number in a straight, and scores as a {colour} 0.{use}"
    if is_beauty(card):
        use = f" After such a set you may take her action. {effect}" if has_action else ""
        return f"A Beauty. Makes a set with two more like her, or as one of three different.{use}"
    return f"Makes trips or a straight, in any colours. Scores as a {card_name(card)}."


def why_not_a_set(cards: Sequence[int], powers: Powers, peng: bool = False) -> str | None:
    """Why a seat with these powers cannot lay the cards down; None if they fit."""
    if len(cards) != 3:
        return "A set is three cards."
    if is_set(powers.pengs if peng else powers.sets, *cards):
        return None
    if is_set(powers.sets, *cards):
        any_set = powers.peng_any_set
        return "Only trips may hold a wild card in a Peng." if any_set else "A Peng needs trips."
    plain = [card for card in cards if not is_wild(card)]
    if not plain:
        return "Three TZQs are not a set."
    if any(map(is_beauty, plain)):
        if any(map(is_number, plain)):
            return "Numbers and Beauties do not mix in a set."
        if any(map(is_zero, cards)):
            return "A Zero cannot stand for a Beauty."
        return "Beauties must be all the same, or all different."
    faces = {face_of(card) for card in plain}
    if len(faces) == 1:
        return "A Zero is wild in a straight, but not in trips."
    if faces in ({8, 9, 1}, {9, 1, 2}, {9, 1}):
        return "A straight does not go on from 9 to 1."
    return "Numbers must be all the same, or in a row."


def action_line(card: int, rules: Rules) -> str:
    action = rules.action_of(card)
    return f"{action_name(action)}: {explain_action(action)}"


def named(*cards: int) -> Prose:
    """Cards within a sentence."""
    return joined(" ", (CardName(format_card(card)) for card in cards))
