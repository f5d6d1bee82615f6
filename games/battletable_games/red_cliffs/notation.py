"""Cards and moves as text. Stored games are written in it, so it never changes its meaning.

A card is `B7`, `W0`, `Rma` or `TZQ`, in any letter case. The moves are:

    pass                              end
    peng R7 G7 B7 from C keep B7      set B7 B8 G9 keep B8      set B7 B8 G9 from B keep G9
    place B7 C                        discard B7 C              play R0
    beauty Rwa                        decline                   raid 2
    salvage B7 C                      salvage B7 C lower        redeploy G6 for B7

With `from`, a set's last card is the top of that pile. A Redeploy names the score card first.
"""

import re
from collections import Counter
from collections.abc import Iterable

from battletable_games.errors import NotationError
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import (
    EVENT,
    FROM_HAND,
    NO_CARD,
    PILE_A,
    TZQ,
    copies_of,
    make_card,
)

PILE_LETTERS = ("A", "B", "C")

_FACES = (*"0123456789", "wa", "da", "ma", "ds")
#: `NO_CARD` is the empty string, as in messages.
CARD_TEXT = {
    make_card(colour, face): letter + text
    for face, text in enumerate(_FACES)
    for colour, letter in enumerate("RBGW")
} | {TZQ: "TZQ", EVENT: "Event", NO_CARD: ""}
_CARDS = {text.lower(): card for card, text in CARD_TEXT.items() if text}

_PLAIN_MOVES = {"pass": moves.NO_PENG, "decline": moves.NO_BEAUTY, "end": moves.END_TURN}
_VERBS = {move: word for word, move in _PLAIN_MOVES.items()} | {
    moves.PENG: "peng",
    moves.SET: "set",
    moves.PLACE: "place",
    moves.DISCARD: "discard",
    moves.PLAY_ZERO: "play",
    moves.BEAUTY: "beauty",
    moves.RAID: "raid",
    moves.SALVAGE: "salvage",
    moves.REDEPLOY: "redeploy",
}
#: The purposes for which chance draws numbers. For all others it draws cards.
_NUMBER_PURPOSES = ("commands", "starter")


def format_card(card: int) -> str:
    return CARD_TEXT[card]


def format_cards(cards: Iterable[int]) -> str:
    return " ".join([CARD_TEXT[card] for card in cards])


def parse_card(text: str, allow_event: bool = False) -> int:
    card = _CARDS.get(text.lower())
    if card is None:
        raise NotationError(
            f"{_quoted(text)} is not a card. Write a colour (R, B, G, W) and then a face "
            "(0-9, wa, da, ma, ds), such as B7 or Rma; or TZQ."
        )
    if card == EVENT and not allow_event:
        raise NotationError("The Event is never held or scored.")
    return card


def parse_cards(text: str, allow_event: bool = False) -> list[int]:
    """Cards split by spaces or commas."""
    return [parse_card(word, allow_event) for word in text.replace(",", " ").split()]


def require_in_deck(cards: Iterable[int]) -> None:
    """Refuse cards that one deck cannot hold all at once."""
    for card, count in Counter(cards).items():
        if count > copies_of(card):
            raise NotationError(
                f"The deck has only {copies_of(card)} of {CARD_TEXT[card]}, not {count}."
            )


def format_move(move: int) -> str:
    kind, pile = moves.kind_of(move), moves.pile_of(move)
    verb = _VERBS[kind]
    match kind:
        case moves.SET | moves.PENG:
            source = "" if pile == FROM_HAND else f" from {PILE_LETTERS[pile]}"
            kept = CARD_TEXT[moves.kept_of(move)]
            return f"{verb} {format_cards(moves.cards_of(move))}{source} keep {kept}"
        case moves.PLACE | moves.DISCARD | moves.SALVAGE:
            lower = " lower" if moves.is_lower(move) else ""
            return f"{verb} {CARD_TEXT[moves.card_of(move)]} {PILE_LETTERS[pile]}{lower}"
        case moves.PLAY_ZERO | moves.BEAUTY:
            return f"{verb} {CARD_TEXT[moves.card_of(move)]}"
        case moves.RAID:
            return f"{verb} {moves.victim_of(move)}"
        case moves.REDEPLOY:
            score_card, hand_card = moves.card_of(move), moves.second_of(move)
            return f"{verb} {CARD_TEXT[score_card]} for {CARD_TEXT[hand_card]}"
    return verb


def parse_move(text: str) -> int:
    match text.lower().split():
        case [word] if word in _PLAIN_MOVES:
            return _PLAIN_MOVES[word]
        case ["set", first, second, third, "keep", kept]:
            return _parse_set("set", [first, second, third], FROM_HAND, kept)
        case ["set" | "peng" as verb, first, second, top, "from", "b" | "c" as pile, "keep", kept]:
            return _parse_set(verb, [first, second, top], _pile(pile), kept)
        case ["place", card, "b" | "c" as pile]:
            return moves.place_move(parse_card(card), _pile(pile))
        case ["discard", card, "a" | "b" | "c" as pile]:
            return moves.discard_move(parse_card(card), _pile(pile))
        case ["play", card]:
            return moves.play_zero_move(parse_card(card))
        case ["beauty", card]:
            return moves.beauty_move(parse_card(card))
        case ["raid", seat] if re.fullmatch("[0-8]", seat):
            return moves.raid_move(int(seat))
        case ["salvage", card, "b" | "c" as pile, *rest] if rest in ([], ["lower"]):
            return moves.salvage_move(parse_card(card), _pile(pile), bool(rest))
        case ["redeploy", score_card, "for", hand_card]:
            return moves.redeploy_move(parse_card(score_card), parse_card(hand_card))
    raise NotationError(f"{_quoted(text)} is not a move of Red Cliffs.")


def _parse_set(verb: str, words: list[str], pile: int, kept: str) -> int:
    first, second, third = cards = [parse_card(word) for word in words]
    keep = parse_card(kept)
    if keep not in cards:
        raise NotationError(f"{CARD_TEXT[keep]} is not in the set {format_cards(cards)}.")
    make = moves.peng_move if verb == "peng" else moves.set_move
    return make(first, second, third, pile, keep)


def _pile(letter: str) -> int:
    return PILE_A + PILE_LETTERS.index(letter.upper())


def format_item(purpose: str, item: int) -> str:
    return str(item) if purpose in _NUMBER_PURPOSES else CARD_TEXT[item]


def parse_item(purpose: str, text: str) -> int:
    if purpose not in _NUMBER_PURPOSES:
        return parse_card(text, allow_event=True)
    if not re.fullmatch("[0-9]{1,2}", text):
        raise NotationError(f"{_quoted(text)} is not a number from 0 to 99.")
    return int(text)


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:47] + "...")
