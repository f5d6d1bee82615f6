"""A unit's card: its label, its kind by name, and in a roomy layout a picture."""

from textual.content import Content

from battletable_games.battle_of.engine.cards import NO_CARD, is_royal, rank_of, suit_of
from battletable_games.battle_of.notation import RANKS, format_card
from battletable_games.battle_of.words.cards import ROYAL_NAMES, SUIT_NAMES, UNIT_NAMES
from battletable_tui.battle_of.layout import Layout
from battletable_tui.look.cards import Face, Mark, card_word, frame_card
from battletable_tui.look.text import fit

# By suit.
_PICTURES = (
    (r"    o  /'>", r" ~(═┴══)  ", r"  /\  /\  "),
    (r"    o  │  ", r"  [#]\─┼  ", r"   / \    "),
    (r"  ▲  ▲  ▲ ", r"  │  │  │ ", r"  │  │  │ "),
    (r"   │╲     ", r" »─┼─)──► ", r"   │╱     "),
)


def colour_of(card: int) -> str:
    return f"$suit-{SUIT_NAMES[suit_of(card)].lower()}"


def face_of(card: int) -> Face:
    return Face(format_card(card), colour_of(card))


def word(card: int) -> Content:
    """A card within a sentence."""
    return card_word(face_of(card))


def draw_unit(
    card: int, layout: Layout, marks: Mark = Mark.NONE, royal: int = NO_CARD
) -> list[Content]:
    """With the `royal` that helps it named in the corner, where a Royal has a star."""
    inner, corner = layout.card_width - 2, ""
    if is_royal(card):
        corner = f"★{ROYAL_NAMES[rank_of(card)]}"
    elif royal != NO_CARD:
        corner = f"+{ROYAL_NAMES[rank_of(royal)] if layout.roomy else RANKS[rank_of(royal) - 1]}"
    if is_royal(card) and not layout.roomy:
        corner = "★"
    weight = "bold reverse" if Mark.CURSOR in marks else "" if Mark.DIMMED in marks else "bold"
    label = Content.styled(format_card(card), weight)
    rows = [
        label + fit(corner, inner - label.cell_length, "right"),
        *map(Content, _PICTURES[suit_of(card)] if layout.roomy else ()),
        fit(UNIT_NAMES[suit_of(card)], inner, "center" if layout.roomy else "left"),
    ]
    return frame_card(rows, colour_of(card), marks)


def draw_back(layout: Layout, marks: Mark = Mark.NONE) -> list[Content]:
    rows = [Content("░" * (layout.card_width - 2))] * (layout.card_height - 2)
    return frame_card(rows, "$muted", marks)


def draw_gap(layout: Layout, marks: Mark, *words: str) -> list[Content]:
    """An empty lane, with up to two words in it."""
    inner, height = layout.card_width - 2, layout.card_height - 2
    lines = [""] * ((height - len(words)) // 2) + [*words] + [""] * height
    rows = [fit(line, inner, "center") for line in lines[:height]]
    open_to_picks = marks & (Mark.FITTING | Mark.PICKED)
    return frame_card(rows, "$primary", marks if open_to_picks else marks | Mark.DIMMED)


def with_key(lines: list[Content], key: int) -> list[Content]:
    """The card with the digit that picks it in its top edge."""
    top = lines[0]
    return [Content.assemble(top[:1], (str(key), "bold $primary"), top[2:]), *lines[1:]]
