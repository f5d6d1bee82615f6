"""Setting up a game (RC-5, RC-6) and dealing each round (RC-7, RC-8)."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine.cards import EVENT, TZQ
from battletable_games.red_cliffs.engine.drawing import draw_until_event, shuffle_draw_pile
from battletable_games.red_cliffs.engine.events import (
    DrawReason,
    EventReturned,
    GameBegan,
    RoundBegan,
)
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.state import NOBODY


def begin_game(state: Tableau, chance: Chance) -> None:
    rules = state.book.rules
    if rules.commands_enabled:
        commands: list[int] = []
        # House rules may list fewer cards than there are seats.
        while len(commands) < state.seats:
            pack = list(range(len(rules.commands)))
            chance.shuffle("commands", pack)
            commands += pack
        state.commands = tuple(commands[: state.seats])
        state.powers = state.book.powers(state.seats, state.commands)
    if state.starter == NOBODY:
        state.starter = chance.pick("starter", list(range(state.seats)))
    if state.notices is not None:
        state.tell(GameBegan(state.commands, rules.target(state.seats, state.sides)))
    _deal(state, chance)


def begin_next_round(state: Tableau, chance: Chance) -> None:
    for cards in state.score_cards:
        cards.move_onto(state.trash)
    state.starter = state.next_seat(state.starter)
    _deal(state, chance)


def _deal(state: Tableau, chance: Chance) -> None:
    state.round += 1
    state.turn = 0
    state.last_lap = False
    from_draw_pile = _hand_out_tzqs(state, chance)
    if state.notices is not None:
        state.tell(RoundBegan(state.round, state.starter, from_draw_pile))
    met_event = False
    seat = state.starter
    for _ in range(state.seats):
        owed = draw_until_event(state, seat, state.powers[seat].dealt, DrawReason.DEAL, chance)
        if owed > 0:
            met_event = True
            draw_until_event(state, seat, owed, DrawReason.DEAL, chance)
        seat = state.next_seat(seat)
    if met_event:
        state.draw_pile.push(EVENT)
        shuffle_draw_pile(state, "event", chance)
        if state.notices is not None:
            state.tell(EventReturned())


def _hand_out_tzqs(state: Tableau, chance: Chance) -> i64:
    """Returns how many came out of the draw pile: all, in the first round."""
    missing: i64 = 0
    for hand in state.hands:
        if state.trash.find(TZQ) >= 0:
            state.trash.remove(TZQ)
        else:
            state.draw_pile.remove(TZQ)
            missing += 1
        hand.push(TZQ)
    if missing > 0:
        shuffle_draw_pile(state, "deal", chance)
    return missing
