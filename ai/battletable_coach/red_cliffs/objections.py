"""Why something was not offered. The game decides what is allowed; this only words it."""

from collections.abc import Sequence

from battletable_coach.red_cliffs.spots import Spot
from battletable_games.phrases import counted, listed
from battletable_games.prose import (
    Prose,
    marked,
)
from battletable_games.red_cliffs.engine.cards import (
    FROM_HAND,
    PILE_A,
    TZQ_FACE,
    WARRIOR,
    ZERO,
    is_beauty,
    is_zero,
)
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.sets import completions
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card
from battletable_games.red_cliffs.words.cards import BEAUTY_NAMES, action_name, why_not_a_set


def to_any_set(view: RedCliffsView) -> str:
    """Why the viewer can make no set now, whatever the hand; or nothing."""
    if view.phase is Phase.PENG:
        return ""
    if view.phase is not Phase.ACTIONS:
        return "Redeploy takes a card from your hand."
    if len(view.score_cards[view.seat]) >= MOST_SCORE_CARDS:
        return f"You have {MOST_SCORE_CARDS} score cards, and can make no more sets."
    if view.discards:
        return "No set can follow a discard."
    if view.sets_made >= view.powers_of(view.seat).sets_per_turn:
        return f"You have made this turn's {counted(view.sets_made, 'set')}."
    return ""


def to_pick(view: RedCliffsView, picks: Sequence[Spot]) -> Prose:
    """Why no offered set holds these cards."""
    peng = view.phase is Phase.PENG
    from_piles = [spot.pile for spot in picks if spot.pile != FROM_HAND]
    if reason := to_any_set(view):
        return reason
    if len(picks) > 3:
        return marked("A set is three cards. Put one back first, or press <back>.")
    if PILE_A in from_piles:
        return "Nothing is taken from pile A: only the top of B or C."
    if len(from_piles) > 1:
        return "A set takes only one card from the piles."
    if peng and len(picks) == 3 and not from_piles:
        return "A Peng takes the top card of B or C."
    cards = [spot.card for spot in picks]
    powers = view.powers_of(view.seat)
    table, word = (powers.pengs, "Peng") if peng else (powers.sets, "set")
    if len(cards) == 1:
        return f"{format_card(cards[0])} joins no {word} that you can make now."
    pair = f"{format_card(cards[0])} and {format_card(cards[1])}"
    wanted = _faces_in_words(completions(table, cards[0], cards[1]))
    if len(cards) == 2:
        return f"{pair} need {wanted}." if wanted else f"No {word} holds both {pair}."
    return f"{why_not_a_set(cards, powers, peng)} {pair} need {wanted}."


def to_discard(view: RedCliffsView) -> str:
    limit = view.powers_of(view.seat).hand_limit
    if view.discards and not (view.sets_made or view.actions_played):
        return f"You have discarded {counted(view.discards, 'card')}, and may discard no more."
    return f"After a set or an action you discard only down to {limit} cards."


def to_pile(card: int, pile: int, allowed: Sequence[int]) -> str:
    """Why a card goes onto the `allowed` piles, and not onto this one."""
    if PILE_A in (pile, *allowed):
        return "Zeros and TZQs go to A, and all other cards to B or C."
    return f"Pile {PILE_LETTERS[allowed[0]]} is empty, so {format_card(card)} goes there first."


def to_ending(view: RedCliffsView) -> str:
    limit = view.powers_of(view.seat).hand_limit
    return f"You hold {len(view.hand)} cards, and a turn ends with at most {limit}. Discard first."


def to_playing(view: RedCliffsView, card: int) -> str:
    action = view.rules.action_of(card)
    effect = action.effect
    if is_beauty(card) and effect is not Effect.NONE:
        return "A Beauty acts only after you make a set with her."
    if not is_zero(card) or effect is Effect.NONE:
        return f"{format_card(card)} has no action."
    if view.discards:
        return "No action can follow a discard."
    if view.actions_played >= view.rules.max_actions:
        return f"You have played this turn's {counted(view.actions_played, 'action')}."
    return f"{action_name(action)} has nothing to act on now."


def _faces_in_words(mask: int) -> str:
    """As in "a 7, a Zero or a TZQ"."""
    numbers = [face for face in range(1, WARRIOR) if mask >> face & 1]
    beauties = [name for face, name in enumerate(BEAUTY_NAMES, WARRIOR) if mask >> face & 1]
    words = [f"{'an' if face == 8 else 'a'} {face}" for face in numbers]
    if len(numbers) == WARRIOR - 1:
        words = ["any number"]
    words += ["a Beauty"] if len(beauties) == len(BEAUTY_NAMES) else [f"a {b}" for b in beauties]
    words += ["a Zero"] * (mask >> ZERO & 1) + ["a TZQ"] * (mask >> TZQ_FACE & 1)
    return listed(words, "or")
