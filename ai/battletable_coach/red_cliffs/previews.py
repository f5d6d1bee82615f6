"""What a card or a move would bring the viewer, before anything is sent."""

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import completes_a_set, gain, gain_words, partners, prospect
from battletable_games.phrases import counted
from battletable_games.prose import (
    Gain,
    Prose,
    SeatName,
)
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_A, is_wild
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.sets import completions
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    action_line,
    action_name,
    card_name,
    explain_card,
    named,
)
from battletable_games.red_cliffs.words.explanations import about_pile, about_seat


def label_of(scene: CliffsScene, move: int, *, keeping: bool = False) -> Prose:
    """A few words for an offered move. `keeping`: its set has been picked already."""
    view, card, pile = scene.view, moves.card_of(move), moves.pile_of(move)
    match moves.kind_of(move):
        case moves.SET | moves.PENG:
            kept = moves.kept_of(move)
            source = "" if pile == FROM_HAND else f" from {PILE_LETTERS[pile]}"
            cards = ("Keep ", named(kept)) if keeping else (named(*moves.cards_of(move)), source)
            return cards, " ", Gain(gain(view, kept))
        case moves.DISCARD | moves.PLACE:
            return named(card), f" to {PILE_LETTERS[pile]}"
        case moves.BEAUTY:
            return named(card), f" {action_name(view.rules.action_of(card))}"
        case moves.RAID:
            return SeatName(scene.names[moves.victim_of(move)])
        case moves.SALVAGE:
            return named(card), f" in {PILE_LETTERS[pile]}"
        case moves.REDEPLOY:
            new = moves.second_of(move)
            return named(new), " for ", named(card), " ", Gain(gain(view, new, card))
    return ""


def note_on(scene: CliffsScene, move: int) -> Prose:
    """A line to show with an offered move; or nothing."""
    view, card, pile = scene.view, moves.card_of(move), moves.pile_of(move)
    match moves.kind_of(move):
        case moves.SET | moves.PENG:
            return _keeping(view, move)
        case moves.DISCARD | moves.PLACE:
            return _covering(view, card, pile)
        case moves.PLAY_ZERO | moves.BEAUTY:
            return action_line(card, view.rules)
        case moves.RAID:
            victim = moves.victim_of(move)
            return f"{scene.names[victim]} holds {counted(view.hand_sizes[victim], 'card')}."
        case moves.SALVAGE:
            where = f" from {'lower in ' * moves.is_lower(move)}pile {PILE_LETTERS[pile]}"
            return named(card), where, " completes a set." if completes_a_set(view, card) else "."
        case moves.REDEPLOY:
            change = gain_words(view, moves.second_of(move), card) or "No change in points"
            return named(card), f" goes to your hand. {change}."
    return ""


def card_in_brief(view: RedCliffsView, card: int) -> Prose:
    """What a player weighs before discarding a hand card."""
    if is_wild(card):
        return named(card), f": {explain_card(card, view.rules)}"
    rest = list(view.hand)
    rest.remove(card)
    table = view.powers_of(view.seat).sets
    near = [other for other in rest if not is_wild(other) and completions(table, card, other)]
    start = named(card), f", the {card_name(card)}, "
    if not near:
        return start, "has no partner for a set in your hand."
    return start, "could be in a set with ", named(*dict.fromkeys(near)), "."


def about_card(scene: CliffsScene, card: int) -> Prose:
    view = scene.view
    text = named(card), f": {explain_card(card, view.rules)}"
    if scene.seat is None or len(view.score_cards[view.seat]) >= MOST_SCORE_CARDS:
        return text
    why = gain_words(view, card) or prospect(view, card)
    value = Gain(gain(view, card))
    return text, "\n\nAs your next score card: ", value, f" ({why})." if why else "."


def card_heading(card: int) -> str:
    name = card_name(card)
    return name[:1].upper() + name[1:]


def explain_pile(scene: CliffsScene, pile: int) -> tuple[str, Prose]:
    """A heading and its text."""
    top = [("\n\n", about_card(scene, card)) for card in scene.view.piles[pile][-1:]]
    return f"Pile {PILE_LETTERS[pile]}", (about_pile(scene.view, pile), *top)


def explain_seat(scene: CliffsScene, seat: int) -> tuple[str, Prose]:
    """A heading and its text."""
    hand = scene.open_views[seat].hand if scene.open_views else ()
    return scene.names[seat], about_seat(scene.view, seat, hand)


def about_move(scene: CliffsScene, move: int) -> Prose:
    """One of the prompt's moves, and the card that it is about."""
    assert scene.prompt is not None
    kind, label = moves.kind_of(move), f"{scene.prompt.label(move)}."
    if kind in (move, moves.RAID):
        return label
    card = moves.kept_of(move) if kind in (moves.SET, moves.PENG) else moves.card_of(move)
    return label, "\n\n", about_card(scene, card)


def _keeping(view: RedCliffsView, move: int) -> Prose:
    card = moves.kept_of(move)
    if note := gain_words(view, card) or prospect(view, card):
        return note
    if len(view.score_cards[view.seat]) + 1 < MOST_SCORE_CARDS and (alike := partners(view, move)):
        return "goes with ", named(*alike[:4]), " in your hand"
    return "adds no points by itself"


def _covering(view: RedCliffsView, card: int, pile: int) -> Prose:
    if pile == PILE_A:
        return "Zeros and TZQs go to A, where nobody takes them."
    if not view.piles[pile]:
        return "An empty pile is filled first."
    return named(card), " would cover ", named(view.piles[pile][-1]), "."
