"""Cards and moves as text: `7D`, `attack 2 3`, `shoot 4 5S`. Lanes are written from 1."""

from collections.abc import Iterable
from typing import Final

from battletable_games.battle_of.engine import moves
from battletable_games.battle_of.engine.cards import NO_CARD
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.errors import NotationError

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = "DCSH"

#: Indexed by card. `NO_CARD`, being -1, finds the empty string at the end.
CARD_NAMES: Final = (*(rank + suit for rank in RANKS for suit in SUITS), "")
_CARDS: Final = {name: card for card, name in enumerate(CARD_NAMES) if name}
_LANES: Final = {str(lane + 1): lane for lane in range(LANES)}

#: Each kind of move's word, and the parts that follow it. Records are stored in these words.
_FORMS: Final[dict[int, tuple[str, tuple[str, ...]]]] = {
    moves.DEPLOY: ("deploy", ("lane", "card")),
    moves.SHOOT: ("shoot", ("target_lane", "card")),
    moves.ATTACK: ("attack", ("lane", "target_lane")),
    moves.EXCHANGE: ("jack", ("card",)),
    moves.ADD_POWER: ("power", ("card",)),
    moves.ADD_KING_CARD: ("king", ("card",)),
    moves.COMMIT: ("commit", ()),
    moves.ROUT: ("rout", ()),
    moves.TAKE_BACK: ("queen", ("card",)),
    moves.MOVE: ("move", ("lane", "target_lane")),
    moves.REGROUP: ("regroup", ("lane",)),
    moves.DONE: ("done", ()),
    moves.REINFORCE: ("reinforce", ("lane", "card")),
}
_KINDS: Final = {word: kind for kind, (word, _) in _FORMS.items()}


def format_card(card: int) -> str:
    """Such as `7D`; empty for `NO_CARD`."""
    return CARD_NAMES[card]


def format_cards(cards: Iterable[int]) -> str:
    """With spaces between, and `-` for a gap."""
    return " ".join(CARD_NAMES[card] or "-" for card in cards)


def parse_card(text: str) -> int:
    if text.upper() not in _CARDS:
        raise NotationError(
            f"{text[:20]!r} is not a card. A card is a rank (A, 2 to 10, J, Q, K) and a suit "
            "(D, C, S, H), such as 7D."
        )
    return _CARDS[text.upper()]


def parse_cards(text: str) -> list[int]:
    """Cards with spaces between, where `-` is a gap."""
    return [NO_CARD if word == "-" else parse_card(word) for word in text.split()]


def move_parts(move: int) -> dict[str, int]:
    """Those of `lane`, `target_lane` and `card` that this kind of move has."""
    parts = {
        "lane": moves.lane_of(move),
        "target_lane": moves.target_lane_of(move),
        "card": moves.card_in(move),
    }
    return {name: parts[name] for name in _FORMS[moves.kind_of(move)][1]}


def format_move(move: int) -> str:
    words = [
        CARD_NAMES[value] if name == "card" else str(value + 1)
        for name, value in move_parts(move).items()
    ]
    return " ".join([_FORMS[moves.kind_of(move)][0], *words])


def parse_move(text: str) -> int:
    verb, *words = text.lower().split() or [""]
    if verb not in _KINDS:
        raise NotationError(
            f"{text[:40]!r} is not a move. A move starts with one of: {', '.join(_KINDS)}."
        )
    names = _FORMS[_KINDS[verb]][1]
    if len(words) != len(names):
        form = " ".join([verb, *map(str.upper, names)])
        raise NotationError(f"{text[:40]!r} is not a move. Write it as: {form}.")
    parts = {
        name: parse_card(word) if name == "card" else parse_lane(word)
        for name, word in zip(names, words, strict=True)
    }
    return moves.move_of(_KINDS[verb], **parts)


def parse_lane(text: str) -> int:
    if text not in _LANES:
        raise NotationError(f"{text[:20]!r} is not a lane. The lanes are 1 to {LANES}.")
    return _LANES[text]
