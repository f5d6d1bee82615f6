"""Drawing cards: reshuffles (RC-9, RC-10) and the Event (RC-28)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine.cards import EVENT, PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.engine.events import DrawReason, Drew, EventResolved, Reshuffled
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.state import all_but, only


def draw(state: Tableau, seat: i64, count: i64, reason: DrawReason, chance: Chance) -> None:
    """Draw during a turn, or as many of the cards as there are."""
    while count > 0:
        count = draw_until_event(state, seat, count, reason, chance)
        if count > 0:
            draw_until_event(state, seat, 1, reason, chance)
            _resolve_event(state, seat)
            count -= 1


def refill(state: Tableau, seat: i64, reason: DrawReason, chance: Chance) -> None:
    draw(state, seat, state.powers[seat].hand_limit - state.hands[seat].size, reason, chance)


def draw_until_event(
    state: Tableau, seat: i64, count: i64, reason: DrawReason, chance: Chance
) -> i64:
    """Returns 0; or, on taking the Event off the pile, the number of cards still to be drawn."""
    while count > 0:
        if not state.draw_pile.size and not _reshuffle(state, chance):
            if state.notices is not None:
                state.tell(Drew(seat, 0, (), reason))
            return 0
        pile = state.draw_pile
        if state.notices is not None:
            _tell_next_cards(state, seat, count, reason)
        while count > 0 and pile.size:
            card = pile.pop()
            if card == EVENT:
                return count
            state.hands[seat].push_sorted(card)
            count -= 1
    return 0


def _tell_next_cards(state: Tableau, seat: i64, count: i64, reason: DrawReason) -> None:
    cards = state.draw_pile.listed()[-count:]
    if EVENT in cards:
        cards = cards[cards.index(EVENT) + 1 :]
    if cards:
        state.tell(Drew(seat, len(cards), tuple(sorted(cards)), reason), only(seat))
        state.tell(Drew(seat, len(cards), (), reason), all_but(only(seat)))


def _reshuffle(state: Tableau, chance: Chance) -> bool:
    """Make a new draw pile, unless it would hold no card but the Event."""
    pile_cards: list[int] = []
    if state.trash.size == 0 or (state.trash.size == 1 and state.trash.top() == EVENT):
        a, b, c = [pile.listed() for pile in state.piles]
        pile_cards = a + b[:-1] + c[:-1]
        if not pile_cards:
            return False
        state.piles[PILE_A].clear()
        state.piles[PILE_B].become(b[-1:])
        state.piles[PILE_C].become(c[-1:])
    state.draw_pile.become(state.trash.listed() + pile_cards)
    state.trash.clear()
    shuffle_draw_pile(state, "reshuffle", chance)
    if state.notices is not None:
        state.tell(Reshuffled(len(state.draw_pile), tuple(pile_cards)))
    return True


def shuffle_draw_pile(state: Tableau, purpose: str, chance: Chance) -> None:
    cards = state.draw_pile.listed()
    chance.shuffle(purpose, cards)
    state.draw_pile.become(cards)


def _resolve_event(state: Tableau, seat: i64) -> None:
    burnt: list[int] = []
    for pile in state.book.rules.event_piles:
        burnt += state.piles[pile].listed()
        state.piles[pile].move_onto(state.trash)
    state.trash.push(EVENT)
    if state.notices is not None:
        state.tell(EventResolved(seat, tuple(burnt)))
