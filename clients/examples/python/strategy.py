"""Gives each option a value from the typed view, and takes the best. Improve the bot here."""

from collections.abc import Iterable

from battletable.v1.battle_of_pb2 import BattleOfMove, BattleOfView
from battletable.v1.red_cliffs_pb2 import RedCliffsMove, RedCliffsView
from battletable.v1.update_pb2 import PromptOption, Update


def choose(update: Update) -> PromptOption:
    def value(option: PromptOption) -> int:
        if update.HasField("red_cliffs"):
            return red_cliffs_value(update.red_cliffs, option.red_cliffs)
        return battle_of_value(update.battle_of, option.battle_of)

    return max(update.prompt.options, key=value)


def red_cliffs_value(view: RedCliffsView, move: RedCliffsMove) -> int:
    """Make every set, keep a card that matches the score cards, and discard lone cards."""
    match move.WhichOneof("kind"):
        case "peng" | "create_set" as kind:
            return 10 + same_face(view.score_cards[view.seat].cards, getattr(move, kind).keep)
        case "discard":
            card = move.discard.card
            return -20 if card == "TZQ" else 3 - 2 * same_face(view.hand, card)
    return 0


def same_face(cards: Iterable[str], card: str) -> int:
    return sum(other[1:] == card[1:] for other in cards)


def battle_of_value(view: BattleOfView, move: BattleOfMove) -> int:
    """Attack where the lead is greatest, and play high cards."""
    match move.WhichOneof("kind"):
        case "attack":
            unit = view.armies[view.seat].units[move.attack.lane - 1]
            target = view.armies[1 - view.seat].units[move.attack.target_lane - 1]
            return 10 + worth(unit) - worth(target)
        case "deploy" | "reinforce" | "add_power" as kind:
            return worth(getattr(move, kind).card)
        case "commit" | "done":
            return 0
    return -1


def worth(card: str) -> int:
    rank = card[:-1]
    return int(rank) if rank.isdigit() else 1 if rank == "A" else 10
