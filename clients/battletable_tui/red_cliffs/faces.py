"""How this game's cards look."""

from collections.abc import Iterable
from functools import cache

from textual.content import Content

from battletable_games.red_cliffs.engine.cards import TZQ, colour_of
from battletable_games.red_cliffs.notation import format_card
from battletable_games.red_cliffs.words.cards import COLOUR_NAMES, face_name
from battletable_tui.look.cards import Face, card_word


@cache
def face(card: int) -> Face:
    colour = COLOUR_NAMES[colour_of(card)]
    words = ("★", "wild") if card == TZQ else (face_name(card), colour)
    return Face(format_card(card), f"$card-{colour}", words)


@cache
def word(card: int) -> Content:
    return card_word(face(card))


def words(cards: Iterable[int]) -> Content:
    return Content(" ").join(map(word, cards))
