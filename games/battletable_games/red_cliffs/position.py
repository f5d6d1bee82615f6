"""Any position from card notation, for tests, lessons and puzzles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from battletable_games.red_cliffs.engine.cards import EVENT, deck
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, CommandCard, Rules
from battletable_games.red_cliffs.engine.stack import stacked
from battletable_games.red_cliffs.engine.state import RedCliffsState, undealt
from battletable_games.red_cliffs.engine.turn import open_window
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.notation import parse_cards, require_in_deck

_BLANK_COMMAND = CommandCard("No command", ())
#: Coprime to the deck's size, so that stepping by it mixes faces and colours.
_STRIDE = 47


def position(
    *hands: str,
    scored: Sequence[str] = (),
    a: str = "",
    b: str = "",
    c: str = "",
    draw: str = "",
    trash: str = "",
    rest_in_trash: bool = False,
    team_size: int = 1,
    scores: Sequence[int] = (),
    commands: Mapping[int, str | CommandCard] | None = None,
    rules: Rules = DEFAULT_RULES,
    peng: bool = False,
    active_seat: int = 0,
    starter: int = 0,
    round: int = 1,
    turn: int | None = None,
    last_lap: bool = False,
    sets_made: int = 0,
) -> RedCliffsState:
    """The `active_seat`'s Actions step, after its draw; or with `peng`, the window before it.

    There is a seat for each of `hands`, and `scored` has the first seats' score cards. Piles are
    written bottom first, but `draw` in the order drawn. Cards not named go under the draw pile, in
    a fixed order with the Event last, or into the Trash. `commands` gives seats a card of the
    rules by name, or a new one; the other seats then get a blank card.

        position("R7 G7 B1", "W2 W3", b="G4 B7", draw="R9", commands={0: "Rally"}, peng=True)
    """
    seats = len(hands)
    rules, held = _with_commands(rules, seats, commands or {})
    state = undealt(rules, seats, seats // team_size, starter)
    state.commands = held
    state.powers = state.book.powers(seats, held)
    state.hands[:] = [stacked(sorted(parse_cards(hand))) for hand in hands]
    state.score_cards[: len(scored)] = [stacked(parse_cards(cards)) for cards in scored]
    state.piles[:] = [stacked(parse_cards(pile)) for pile in (a, b, c)]
    state.draw_pile.become(parse_cards(draw, allow_event=True)[::-1])
    state.trash.become(parse_cards(trash, allow_event=True))
    rest = _cards_not_in(state.all_cards(), rules)
    if rest_in_trash:
        state.trash.become([*state.trash, *rest])
    else:
        state.draw_pile.become([*rest, *state.draw_pile])
    state.scores[: len(scores)] = scores
    state.round = round
    state.turn = (active_seat - starter) % seats + 1 if turn is None else turn
    state.last_lap = last_lap
    state.sets_made = sets_made
    state.active_seat = state.deciding_seat = active_seat
    state.phase = Phase.ACTIONS
    if peng:
        open_window(state)
    return state


def _with_commands(
    rules: Rules, seats: int, commands: Mapping[int, str | CommandCard]
) -> tuple[Rules, tuple[int, ...]]:
    if not commands:
        return rules, ()
    cards = {card.name: card for card in rules.commands}
    held = [commands.get(seat, _BLANK_COMMAND) for seat in range(seats)]
    cards |= {card.name: card for card in held if isinstance(card, CommandCard)}
    names = [card if isinstance(card, str) else card.name for card in held]
    return replace(rules, commands=tuple(cards.values())), tuple(map(list(cards).index, names))


def _cards_not_in(named: list[int], rules: Rules) -> list[int]:
    require_in_deck(named)
    plain = deck(with_event=False)
    rest = [plain[index * _STRIDE % len(plain)] for index in range(len(plain))]
    if rules.event_enabled:
        rest.insert(0, EVENT)
    for card in named:
        rest.remove(card)
    return rest
