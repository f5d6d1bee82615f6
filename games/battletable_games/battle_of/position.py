"""Any position from card notation, for tests, lessons and puzzles.

>>> battle = position(("9D - KC 4H", "5S 7C - 2D"), ("3S 8H QD", "6C 10S"))
>>> events = play(battle, "attack 1 2", "power QD", "power 3S", "power 10S")
"""

from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.cards import DECK, NO_CARD, listed, set_of
from battletable_games.battle_of.engine.rules import LANES, BattleRules
from battletable_games.battle_of.engine.turn import begin_turn
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.notation import format_card, parse_cards, parse_move
from battletable_games.chance import Chance
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import IllegalMoveError, NotationError
from battletable_games.state import Notice

_DEFAULTS = BattleRules()


def position(
    lines: tuple[str, str],
    hands: tuple[str, str],
    *,
    active_seat: int = 0,
    points: tuple[int, int] = (0, 0),
    turn: int = 1,
    draw: str = "",
    discard: str = "",
    rest: str = "draw",
    rules: BattleRules = _DEFAULTS,
) -> Battle:
    """The start of a turn. A line has four places, with `-` for a gap; pairs go by seat.

    `draw` is the top of the draw pile, first card first. The lowest of the cards not named stand
    for the points, and the `rest` go under the "draw" pile, to the "discard" pile, or are "taken".
    """
    battle = Battle(rules)
    unnamed = _unnamed_cards(*lines, *hands, draw, discard)
    for seat in (0, 1):
        army, line = battle.army(seat), parse_cards(lines[seat])
        if len(line) != LANES:
            raise NotationError(f"{lines[seat]!r} is not a line of {LANES} lanes.")
        for lane, unit in enumerate(line):
            if unit != NO_CARD:
                army.place(lane, unit)
        army.hand = set_of(parse_cards(hands[seat]))
        army.points = points[seat]
    piles: dict[str, list[int]] = {"draw": [], "discard": [], "taken": []}
    piles[rest] = unnamed[sum(points) :]
    battle.draw_pile = piles["draw"] + parse_cards(draw)[::-1]
    battle.discard_pile = set_of(piles["discard"] + parse_cards(discard))
    battle.taken = set_of(piles["taken"] + unnamed[: sum(points)])
    battle.turn = turn - 1
    begin_turn(battle, active_seat)
    return battle


def dealt(hands: tuple[str, str], *, draw: str = "", rules: BattleRules = _DEFAULTS) -> Battle:
    """The start of deployment."""
    battle = Battle(rules, _unnamed_cards(*hands, draw) + parse_cards(draw)[::-1])
    for seat in (0, 1):
        battle.army(seat).hand = set_of(parse_cards(hands[seat]))
    battle.enter(Phase.DEPLOY)
    return battle


def play(
    battle: Battle,
    *moves: str,
    seat: int | None = None,
    chance: Chance | None = None,
    through_pauses: bool = True,
) -> list[Notice]:
    """Make each move for `seat`, or else for the first seat that owes a decision."""
    chance = chance or SeededChance(0)
    notices: list[Notice] = []
    for text in moves:
        mover = next(iter(battle.owing()), 0) if seat is None else seat
        try:
            notices += battle.play(mover, parse_move(text), chance)
        except IllegalMoveError:
            raise IllegalMoveError(f"seat {mover} may not play '{text}' here") from None
        while through_pauses and battle.can_advance():
            notices += battle.proceed(chance)
    return notices


def _unnamed_cards(*texts: str) -> list[int]:
    named = [card for card in parse_cards(" ".join(texts)) if card != NO_CARD]
    for card in named:
        if named.count(card) > 1:
            raise NotationError(f"{format_card(card)} is in the position twice.")
    return listed(DECK ^ set_of(named))
