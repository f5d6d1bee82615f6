"""How far a skirmish's totals can go, from what is public."""

from collections.abc import Sequence
from typing import NamedTuple

from battletable_games.battle_of.engine.cards import (
    DECK_SIZE,
    JACK,
    KING,
    NO_CARD,
    card_of,
    rank_of,
    set_of,
    suit_of,
)
from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.engine.units import (
    damage_card,
    free_cards,
    helping_royal,
    most_cards,
    total,
    worth,
)
from battletable_games.battle_of.engine.view import BattleView, FighterView
from battletable_games.battle_of.words.moves import shown_total


class Span(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


def laid_span(fighter: FighterView, view: BattleView) -> Span:
    """The totals that a fighter who has laid its cards may have."""
    shown, card = shown_total(fighter, view), _card_span(view)
    return Span(shown + fighter.hidden_count * card.least, shown + fighter.hidden_count * card.most)


def coming_span(fighter: FighterView, foe: int, seat: int, view: BattleView) -> tuple[Span, int]:
    """The totals that a seat's fighter may reach before it has laid a card, and with how many."""
    held, card = view.armies[seat].hand_size, _card_span(view)
    unit = best = worth(fighter.unit, view.rules)
    if held and rank_of(fighter.royal) == JACK and not fighter.exchanged:
        best = max(unit, worth(card_of(KING, suit_of(fighter.unit)), view.rules))
    cards = min(held, most_cards(fighter.unit, foe, fighter.royal))
    return Span(unit + min(1, held) * card.least, best + cards * card.most), cards


def own_best(fighter: FighterView, foe: int, view: BattleView) -> int:
    """The highest total that the viewer's hand can give its fighter, without a Jack."""
    power = best_power(fighter, foe, view.hand, view.rules)
    return total(fighter.unit, set_of(power), view.rules)


def best_power(
    fighter: FighterView, foe: int, held: Sequence[int], rules: BattleRules
) -> list[int]:
    hand = sorted(held, key=lambda card: -worth(card, rules))
    free = free_cards(fighter.unit, foe)
    choices = [hand[:free]]
    if rank_of(fighter.royal) == KING:
        for extra in (card for card in hand if suit_of(card) == suit_of(fighter.unit)):
            choices.append([extra, *[card for card in hand if card != extra][:free]])
    return max(choices, key=lambda cards: total(fighter.unit, set_of(cards), rules))


def possible_damage(unit: int, power: Sequence[int], view: BattleView) -> int:
    """The card of these that a winning unit would fall to, or `NO_CARD`."""
    if view.rules.damage_from is not DamageFrom.COMBAT_POWER:
        return NO_CARD
    return damage_card(unit, set_of(list(power)))


def fighter_at(view: BattleView, seat: int, lane: int) -> FighterView:
    """A unit as it would enter a skirmish."""
    line = view.armies[seat].units
    royal = helping_royal(line[lane], set_of(line))
    return FighterView(lane, line[lane], royal, (), 0, NO_CARD, exchanged=False)


def _card_span(view: BattleView) -> Span:
    worths = [worth(card, view.rules) for card in range(DECK_SIZE)]
    return Span(min(worths), max(worths))
