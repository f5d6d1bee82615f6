"""Moves to and from their messages."""

from battletable.v1 import red_cliffs_pb2 as pb
from battletable_games.errors import NotationError
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, NO_CARD, PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.notation import CARD_TEXT, parse_card

PILE_VALUES = {
    PILE_A: pb.RED_CLIFFS_PILE_A,
    PILE_B: pb.RED_CLIFFS_PILE_B,
    PILE_C: pb.RED_CLIFFS_PILE_C,
    FROM_HAND: pb.RED_CLIFFS_PILE_UNSPECIFIED,
}
PILES = {value: pile for pile, value in PILE_VALUES.items()}


def read_optional_card(text: str) -> int:
    return parse_card(text) if text else NO_CARD


def write_move(move: int, message: pb.RedCliffsMove) -> None:
    card, pile = moves.card_of(move), moves.pile_of(move)
    match moves.kind_of(move):
        case moves.DISCARD:
            _write_discard(card, pile, message.discard)
        case moves.SET:
            write_set(move, message.create_set)
        case moves.PLACE:
            _write_discard(card, pile, message.place)
        case moves.END_TURN:
            message.end_turn.SetInParent()
        case moves.PENG:
            write_set(move, message.peng)
        case moves.NO_PENG:
            message.no_peng.SetInParent()
        case moves.PLAY_ZERO:
            message.play_zero.card = CARD_TEXT[card]
        case moves.BEAUTY:
            message.beauty.card = CARD_TEXT[card]
        case moves.NO_BEAUTY:
            message.no_beauty.SetInParent()
        case moves.RAID:
            message.raid.victim = moves.victim_of(move)
        case moves.SALVAGE:
            write_salvage(card, pile, moves.is_lower(move), message.salvage)
        case moves.REDEPLOY:
            write_redeploy(card, moves.second_of(move), message.redeploy)


def write_set(move: int, message: pb.RedCliffsMove.Set) -> None:
    message.cards.extend([CARD_TEXT[card] for card in moves.cards_of(move)])
    message.pile = PILE_VALUES[moves.pile_of(move)]
    message.keep = CARD_TEXT[moves.kept_of(move)]


def _write_discard(card: int, pile: int, message: pb.RedCliffsMove.Discard) -> None:
    message.card = CARD_TEXT[card]
    message.pile = PILE_VALUES[pile]


def write_salvage(card: int, pile: int, lower: bool, message: pb.RedCliffsMove.Salvage) -> None:
    message.card = CARD_TEXT[card]
    message.pile = PILE_VALUES[pile]
    message.lower = lower


def write_redeploy(score_card: int, hand_card: int, message: pb.RedCliffsMove.Redeploy) -> None:
    message.score_card = CARD_TEXT[score_card]
    message.hand_card = CARD_TEXT[hand_card]


def read_move(message: pb.RedCliffsMove) -> int:
    try:
        return _read_move(message)
    except KeyError:
        raise NotationError("The move names a pile that this version does not know.") from None


def _read_move(message: pb.RedCliffsMove) -> int:
    match message.WhichOneof("kind"):
        case "discard":
            return moves.discard_move(parse_card(message.discard.card), PILES[message.discard.pile])
        case "create_set":
            return read_set(message.create_set, peng=False)
        case "place":
            return moves.place_move(parse_card(message.place.card), PILES[message.place.pile])
        case "end_turn":
            return moves.END_TURN
        case "peng":
            return read_set(message.peng, peng=True)
        case "no_peng":
            return moves.NO_PENG
        case "play_zero":
            return moves.play_zero_move(parse_card(message.play_zero.card))
        case "beauty":
            return moves.beauty_move(parse_card(message.beauty.card))
        case "no_beauty":
            return moves.NO_BEAUTY
        case "raid":
            return moves.raid_move(message.raid.victim)
        case "salvage":
            taken = message.salvage
            return moves.salvage_move(parse_card(taken.card), PILES[taken.pile], taken.lower)
        case "redeploy":
            swap = message.redeploy
            return moves.redeploy_move(parse_card(swap.score_card), parse_card(swap.hand_card))
    raise NotationError("This version does not know a move that it was offered.")


def read_set(message: pb.RedCliffsMove.Set, peng: bool) -> int:
    first, second, third = map(parse_card, message.cards)
    make = moves.peng_move if peng else moves.set_move
    return make(first, second, third, PILES[message.pile], parse_card(message.keep))
