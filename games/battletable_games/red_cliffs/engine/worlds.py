"""Whole games that agree with one seat's view, given a guess at the hidden cards."""

from battletable_games.red_cliffs.engine.cards import deck, is_zero
from battletable_games.red_cliffs.engine.state import RedCliffsState, undealt
from battletable_games.red_cliffs.engine.turn import open_window
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import SPECTATOR


def unseen_cards(view: RedCliffsView) -> list[int]:
    """The cards of the other hands, the draw pile and the Trash, sorted.

    The Event is among them, and is never in a hand.
    """
    cards = deck(view.rules.event_enabled)
    for place in (view.hand, view.leftovers, *view.score_cards, *view.piles):
        for card in place:
            cards.remove(card)
    if is_zero(view.action_card):
        cards.remove(view.action_card)
    return cards


def visible_state(view: RedCliffsView) -> RedCliffsState:
    """The other hands, the draw pile and the Trash are empty. Fill them, then call `ask_again`."""
    state = undealt(view.rules, view.seats, view.sides, view.starter)
    state.draw_pile.clear()
    if view.seat != SPECTATOR:
        state.hands[view.seat].become(view.hand)
    for seat, cards in enumerate(view.score_cards):
        state.score_cards[seat].become(cards)
    for pile, cards in enumerate(view.piles):
        state.piles[pile].become(cards)
    state.scores = list(view.scores)
    state.commands = view.commands
    state.powers = state.book.powers(view.seats, view.commands)
    state.phase = view.phase
    state.round = view.round
    state.turn = view.turn
    state.active_seat = view.active_seat
    state.deciding_seat = view.deciding_seat
    state.last_lap = view.last_lap
    state.winning_side = view.winning_side
    state.sets_made = view.sets_made
    state.actions_played = view.actions_played
    state.discards = view.discards
    state.leftovers.become(view.leftovers)
    state.beauties.become(view.beauties)
    state.action_card = view.action_card
    state.action_left = view.action_left
    state.after_peng = view.after_peng
    return state


def ask_again(state: RedCliffsState) -> None:
    """In a Peng window, each seat whose hand now allows a claim owes its answer."""
    if state.phase is Phase.PENG:
        open_window(state)
