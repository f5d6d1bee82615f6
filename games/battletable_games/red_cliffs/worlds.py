"""Whole games that agree with one seat's view, given a guess at the hidden cards."""

from battletable_games.red_cliffs.cards import deck, is_zero
from battletable_games.red_cliffs.moves import NO_MOVE
from battletable_games.red_cliffs.rulebook import rulebook
from battletable_games.red_cliffs.state import RedCliffsState
from battletable_games.red_cliffs.turn import open_window
from battletable_games.red_cliffs.view import Phase, RedCliffsView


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


def state_from_view(
    view: RedCliffsView, hands: list[list[int]], draw_pile: list[int], trash: list[int]
) -> RedCliffsState:
    """Takes over the lists; `hands` has the viewer's too. Others' claims are still unanswered."""
    book = rulebook(view.rules)
    state = RedCliffsState(
        book,
        book.powers(view.seats, view.commands),
        list(view.scores),
        hands,
        [list(cards) for cards in view.score_cards],
        [list(pile) for pile in view.piles],
        draw_pile,
        trash,
    )
    state.commands = view.commands
    state.phase = view.phase
    state.round = view.round
    state.turn = view.turn
    state.starter = view.starter
    state.active_seat = view.active_seat
    state.deciding_seat = view.deciding_seat
    state.last_lap = view.last_lap
    state.winning_side = view.winning_side
    state.sets_made = view.sets_made
    state.actions_played = view.actions_played
    state.discards = view.discards
    state.leftovers = list(view.leftovers)
    state.beauties = list(view.beauties)
    state.action_card = view.action_card
    state.action_left = view.action_left
    state.after_peng = view.after_peng
    _settle_hands(state)
    if view.claim != NO_MOVE:
        state.claims[view.seat] = view.claim
    return state


def with_hidden(
    state: RedCliffsState, hands: list[list[int]], draw_pile: list[int], trash: list[int]
) -> RedCliffsState:
    """A copy with other hidden cards, and every claim unanswered. Quicker than from the view."""
    twin = state.copy_with(hands, draw_pile, trash)
    _settle_hands(twin)
    return twin


def _settle_hands(state: RedCliffsState) -> None:
    for hand in state.hands:
        hand.sort()
    if state.phase is Phase.PENG:
        open_window(state)
