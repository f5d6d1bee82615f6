"""Drawing back to seven, and the reshuffle."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import just, listed, size
from battletable_games.battle_of.engine.events import Drew, Reshuffled
from battletable_games.battle_of.engine.rules import HAND_SIZE
from battletable_games.chance import Chance
from battletable_games.state import all_but, only


def draw_up(field: Battlefield, seat: i64, chance: Chance) -> None:
    """Fill a hand to seven, or as far as both piles allow."""
    wanted = HAND_SIZE - size(field.army(seat).hand)
    wanted -= _draw(field, seat, wanted)
    if wanted > 0 and field.discard_pile:
        field.draw_pile = listed(field.discard_pile)
        field.discard_pile = 0
        chance.shuffle("reshuffle", field.draw_pile)
        if field.notices is not None:
            field.tell(Reshuffled(len(field.draw_pile)))
        _draw(field, seat, wanted)


def _draw(field: Battlefield, seat: i64, wanted: i64) -> i64:
    drawn: i64 = 0
    count: i64 = 0
    while count < wanted and field.draw_pile:
        drawn |= just(field.draw_pile.pop())
        count += 1
    field.army(seat).hand |= drawn
    if count and field.notices is not None:
        field.tell(Drew(seat, count, tuple(listed(drawn))), only(seat))
        field.tell(Drew(seat, count, ()), all_but(only(seat)))
    return count
