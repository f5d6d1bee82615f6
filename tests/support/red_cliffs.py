"""Playing and reading positions in card notation."""

from dataclasses import replace

from battletable_games.chance_sources import SeededChance
from battletable_games.red_cliffs.engine.rules import (
    DEFAULT_RULES,
    Ability,
    AbilityKind,
    CommandCard,
)
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.engine.worlds import ask_again
from battletable_games.red_cliffs.notation import format_cards, format_move, parse_cards, parse_move
from battletable_games.state import SPECTATOR, events_for

FIVE_SCORED = "W1 W3 W5 W7 W9"
SIX_SCORED = f"{FIVE_SCORED} Wwa"


def rules(**changes):
    return replace(DEFAULT_RULES, **changes)


def card_with(**amounts):
    """A Command card, so that no test leans on the default cards' numbers."""
    abilities = tuple(Ability(AbilityKind[kind.upper()], n) for kind, n in amounts.items())
    return CommandCard(" ".join(amounts)[:24], abilities)


def play(state, *texts, seed=0):
    """Make each move for the seat to move, or for "SEAT: move". "go" ends a pause."""
    chance, notices = SeededChance(seed), []
    for text in texts:
        seat, _, move = text.rpartition(":")
        if move == "go":
            notices += state.proceed(chance)
        else:
            notices += state.play(
                int(seat) if seat else state.deciding_seat, parse_move(move), chance
            )
    return notices


def pass_turns(state, count):
    """Take turns that pass every Peng and do as little as they may."""
    chance, notices = SeededChance(0), []
    for _ in range(count):
        turn = state.turn
        while state.turn == turn and state.phase not in (Phase.ROUND_END, Phase.OVER):
            if owing := state.owing():
                notices += state.play(owing[0], state.moves(owing[0])[-1], chance)
            else:
                notices += state.proceed(chance)
    return notices


def options(state, verb="", seat=None):
    texts = map(format_move, state.moves(state.deciding_seat if seat is None else seat))
    return [text for text in texts if text.startswith(verb)]


def told(notices, kind, viewer=SPECTATOR):
    return [event for event in events_for(viewer, notices) if isinstance(event, kind)]


def cards(text):
    """Sorted, as hands are."""
    return sorted(parse_cards(text, allow_event=True))


def piles(state):
    return tuple(map(format_cards, state.piles))


def with_hidden(state, hands, draw_pile, trash):
    """A copy with other hidden cards, and every claim unanswered."""
    twin = state.copy()
    for hand, held in zip(twin.hands, hands, strict=True):
        hand.become(sorted(held))
    twin.draw_pile.become(draw_pile)
    twin.trash.become(trash)
    ask_again(twin)
    return twin
