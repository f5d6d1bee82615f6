"""Events as plain English sentences, for a table's log."""

from collections.abc import Sequence

from battletable_games.phrases import counted, listed
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import NO_CARD, is_zero
from battletable_games.red_cliffs.engine.events import DrawReason, Margin
from battletable_games.red_cliffs.engine.rules import Rules
from battletable_games.red_cliffs.notation import PILE_LETTERS
from battletable_games.red_cliffs.words.cards import (
    TEAM_NAMES,
    action_name,
    piles_name,
    spelt_count,
)
from battletable_games.red_cliffs.words.moves import CARD_NAMES, cards_name, set_name
from battletable_games.state import Event

_DRAWS = {
    DrawReason.DEAL: "{name} is dealt {cards}.",
    DrawReason.DRAW: "{name} draws {cards}.",
    DrawReason.REFILL: "{name} refills with {cards}.",
    DrawReason.MUSTER: "{name} musters {cards}.",
    DrawReason.COMMAND: "{name}'s Command card draws {cards}.",
}
_MARGINS = {
    Margin.SCORE: "",
    Margin.LAST_ROUND: " The tie goes to the better last round.",
    Margin.LAST_PLAYER: " The tie goes to the later turn in the last round.",
}


def side_name(side: int, sides: int, names: Sequence[str]) -> str:
    """A lone player's name, or "Team Red"."""
    return names[side] if sides == len(names) else f"Team {TEAM_NAMES[side]}"


def describe_event(event: Event, rules: Rules, names: Sequence[str]) -> str:
    match event:
        case events.Drew(seat=seat, count=0):
            return f"There is no card left for {names[seat]} to draw."
        case events.Drew(seat=seat, count=count, cards=cards, reason=reason):
            drawn = cards_name(cards) if cards else spelt_count(count, "card")
            return _DRAWS[reason].format(name=names[seat], cards=drawn)
        case events.Discarded(seat=seat, card=card, pile=pile):
            return f"{names[seat]} discards {CARD_NAMES[card]} to pile {PILE_LETTERS[pile]}."
        case events.TurnBegan(seat=seat):
            return f"It is {names[seat]}'s turn."
        case events.SetMade(seat=seat, move=move):
            # The kept card comes early, since a narrow log cuts off the end.
            verb = "calls Peng!" if moves.kind_of(move) == moves.PENG else "creates a set"
            kept = CARD_NAMES[moves.kept_of(move)]
            return f"{names[seat]} {verb} and keeps {kept} ({set_name(move)})."
        case events.ActionTaken(seat=seat, card=card):
            verb = "plays" if is_zero(card) else "uses"
            action = action_name(rules.action_of(card))
            return f"{names[seat]} {verb} {CARD_NAMES[card]} to {action}."
        case events.BeautyDeclined(seat=seat):
            return f"{names[seat]} takes no Beauty's action."
        case events.Raided(seat=seat, victim=victim, card=card):
            taken = "a card" if card == NO_CARD else CARD_NAMES[card]
            return f"{names[seat]} takes {taken} from {names[victim]}."
        case events.Salvaged(seat=seat, card=card, pile=pile):
            return f"{names[seat]} takes {CARD_NAMES[card]} from pile {PILE_LETTERS[pile]}."
        case events.Redeployed(seat=seat, score_card=score_card, hand_card=hand_card):
            laid, taken = CARD_NAMES[hand_card], CARD_NAMES[score_card]
            return f"{names[seat]} scores {laid} in place of {taken}, which goes to the hand."
        case events.Reshuffled(size=size, pile_cards=pile_cards):
            source = "The Trash and the buried discards are" if pile_cards else "The Trash is"
            return f"{source} shuffled into a new draw pile of {spelt_count(size, 'card')}."
        case events.EventReturned():
            return f"{rules.event_name} came up in the deal, and is shuffled back."
        case events.EventResolved(seat=seat):
            piles = piles_name(rules.event_piles)
            return f"{names[seat]} draws {rules.event_name}, which sends {piles} to the Trash."
    return _describe_round(event, rules, names)


def _describe_round(event: Event, rules: Rules, names: Sequence[str]) -> str:
    match event:
        case events.GameBegan(commands=commands, target=target):
            held = [f"{names[s]} has {rules.commands[c].name}" for s, c in enumerate(commands)]
            cards = f" {listed(held)}." if held else ""
            return f"The game is to {counted(target, 'point')}.{cards}"
        case events.RoundBegan(round=number, starter=starter):
            return f"Round {number}: everyone takes a TZQ, and {names[starter]} starts."
        case events.LastLap(seat=seat, last_seat=last_seat):
            end = "now" if seat == last_seat else f"after {names[last_seat]}'s turn"
            return f"{names[seat]} has enough score cards: the round ends {end}."
        case events.RoundScored(round=number, sides=sides):
            scores = [
                f"{side_name(side, len(sides), names)} {_side_text(score)}."
                for side, score in enumerate(sides)
            ]
            return f"Round {number} is scored. {' '.join(scores)}"
        case events.GameWon(seats=seats, score=score, margin=margin):
            winner = side_name(seats[0], len(names) // len(seats), names)
            members = f" ({listed([names[seat] for seat in seats])})" if len(seats) > 1 else ""
            return f"{winner}{members} wins with {counted(score, 'point')}.{_MARGINS[margin]}"
    raise TypeError(f"not an event of Red Cliffs: {event!r}")


def _side_text(score: events.SideScore) -> str:
    total = score.before + score.gained
    if score.after == total:
        return f"gains {score.gained} and has {total}"
    return f"gains {score.gained}, reaches {total} and falls back to {score.after}"
