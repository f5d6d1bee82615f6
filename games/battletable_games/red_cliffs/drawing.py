"""Drawing cards: reshuffles (RC-9, RC-10) and the Event (RC-28)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.cards import EVENT, PILE_A, PILE_B, PILE_C
from battletable_games.red_cliffs.events import DrawReason, Drew, EventResolved, Reshuffled
from battletable_games.red_cliffs.tableau import Tableau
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
    draw(state, seat, state.powers[seat].hand_limit - len(state.hands[seat]), reason, chance)


def draw_until_event(
    state: Tableau, seat: i64, count: i64, reason: DrawReason, chance: Chance
) -> i64:
    """Returns 0; or, on taking the Event off the pile, the number of cards still to be drawn."""
    while count > 0:
        if not state.draw_pile and not _reshuffle(state, chance):
            if state.notices is not None:
                state.tell(Drew(seat, 0, (), reason))
            return 0
        pile = state.draw_pile
        if state.notices is not None:
            _tell_next_cards(state, seat, count, reason)
        while count > 0 and pile:
            card: i64 = pile.pop()
            if card == EVENT:
                return count
            state.add_to_hand(seat, card)
            count -= 1
    return 0


def _tell_next_cards(state: Tableau, seat: i64, count: i64, reason: DrawReason) -> None:
    cards = state.draw_pile[-count:]
    if EVENT in cards:
        cards = cards[cards.index(EVENT) + 1 :]
    if cards:
        state.tell(Drew(seat, len(cards), tuple(sorted(cards)), reason), only(seat))
        state.tell(Drew(seat, len(cards), (), reason), all_but(only(seat)))


def _reshuffle(state: Tableau, chance: Chance) -> bool:
    """Make a new draw pile, unless it would hold no card but the Event."""
    pile_cards: list[int] = []
    if not state.trash or (len(state.trash) == 1 and state.trash[0] == EVENT):
        a, b, c = state.piles[PILE_A], state.piles[PILE_B], state.piles[PILE_C]
        pile_cards = a + b[:-1] + c[:-1]
        if not pile_cards:
            return False
        state.piles = [[], b[-1:], c[-1:]]
    state.draw_pile = state.trash + pile_cards
    state.trash = []
    chance.shuffle("reshuffle", state.draw_pile)
    if state.notices is not None:
        state.tell(Reshuffled(len(state.draw_pile), tuple(pile_cards)))
    return True


def _resolve_event(state: Tableau, seat: i64) -> None:
    burnt: list[int] = []
    for pile in state.book.rules.event_piles:
        burnt += state.piles[pile]
        state.piles[pile] = []
    state.trash += burnt
    state.trash.append(EVENT)
    if state.notices is not None:
        state.tell(EventResolved(seat, tuple(burnt)))
