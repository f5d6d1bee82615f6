"""Questions and their options in plain English."""

from collections.abc import Sequence

from battletable_games.phrases import listed
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.rules import HAND_LIMIT, AbilityKind, Effect
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.red_cliffs.notation import CARD_TEXT, PILE_LETTERS
from battletable_games.red_cliffs.words.cards import action_name, card_name, spelt_count

#: Looked up rather than worked out, since every prompt names many cards.
CARD_NAMES = {card: card_name(card) for card, text in CARD_TEXT.items() if text}
#: The kinds of move whose label depends on the table's names or rules.
TABLE_KINDS = (moves.RAID, moves.PLAY_ZERO, moves.BEAUTY)


def cards_name(cards: Sequence[int]) -> str:
    return listed([CARD_NAMES[card] for card in cards])


def set_name(move: int) -> str:
    """Such as "red 7, green 7 and blue 7 from pile C"."""
    pile = moves.pile_of(move)
    source = "" if pile == FROM_HAND else f" from pile {PILE_LETTERS[pile]}"
    return cards_name(moves.cards_of(move)) + source


def label(move: int, view: RedCliffsView, names: Sequence[str]) -> str:
    kind, card = moves.kind_of(move), moves.card_of(move)
    if kind == moves.RAID:
        return f"Raid {names[moves.victim_of(move)]}"
    if kind in (moves.PLAY_ZERO, moves.BEAUTY):
        verb = "Play" if kind == moves.PLAY_ZERO else "Use"
        return f"{verb} {CARD_NAMES[card]} to {action_name(view.rules.action_of(card))}"
    return label_at_any_table(move)


def label_at_any_table(move: int) -> str:
    card, pile = moves.card_of(move), moves.pile_of(move)
    match moves.kind_of(move):
        case moves.DISCARD:
            return f"Discard {CARD_NAMES[card]} to pile {PILE_LETTERS[pile]}"
        case moves.SET:
            return f"Create a set of {set_name(move)}, keeping {CARD_NAMES[moves.kept_of(move)]}"
        case moves.PENG:
            return f"Peng! with {set_name(move)}, keeping {CARD_NAMES[moves.kept_of(move)]}"
        case moves.PLACE:
            return f"Put {CARD_NAMES[card]} on pile {PILE_LETTERS[pile]}"
        case moves.SALVAGE:
            lower = "the lower " if moves.is_lower(move) else ""
            return f"Take {lower}{CARD_NAMES[card]} from pile {PILE_LETTERS[pile]}"
        case moves.REDEPLOY:
            return f"Score {CARD_NAMES[moves.second_of(move)]} in place of {CARD_NAMES[card]}"
        case moves.NO_PENG:
            return "Pass"
        case moves.NO_BEAUTY:
            return "Take no action"
    return "End the turn"


def question(view: RedCliffsView) -> str:
    match view.phase:
        case Phase.PENG:
            tops = [CARD_NAMES[view.piles[p][-1]] for p in (PILE_B, PILE_C) if view.piles[p]]
            return f"Peng? The piles show {listed(tops)}."
        case Phase.LEFTOVERS:
            return f"Place what is left of your set: {cards_name(view.leftovers)}."
        case Phase.BEAUTY:
            return "Take the action of a Beauty in your set?"
        case Phase.TARGET:
            return _TARGET_QUESTIONS[view.rules.action_of(view.action_card).effect]
    excess = len(view.hand) - hand_limit(view, view.seat)
    if view.discards:
        if excess > 0:
            return f"Discard {spelt_count(excess, 'more card')}."
        return "Discard one more card, or end your turn."
    if excess > 0:
        return f"Your turn. It cannot end until you hold {spelt_count(excess, 'card')} fewer."
    return "Your turn. What do you do?"


_TARGET_QUESTIONS = {
    Effect.RAID: "Whom do you raid?",
    Effect.SALVAGE: "Which card do you salvage?",
    Effect.REDEPLOY: "Which score card and hand card do you swap?",
}


def hand_limit(view: RedCliffsView, seat: int) -> int:
    command = view.command_of(seat)
    abilities = command.abilities if command else ()
    return HAND_LIMIT + sum(a.amount for a in abilities if a.kind is AbilityKind.HAND_LIMIT)
