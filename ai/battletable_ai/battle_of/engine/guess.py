"""What a seat that counts cards can say about the other hand."""

from typing import final

from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.hand import strongest
from battletable_games.battle_of.engine.cards import DECK, highest, just, size
from battletable_games.battle_of.engine.rules import HAND_SIZE, BattleRules
from battletable_games.battle_of.engine.units import worth
from battletable_games.battle_of.engine.view import Phase


@final
class Guess:
    """Scratch space. An attacker's face-down cards count as part of its hand."""

    def __init__(self) -> None:
        self.hand_size: i64 = 0
        #: Sets of cards: surely in the hand; in it or in the draw pile.
        self.known: i64 = 0
        self.unknown: i64 = 0
        #: The known cards, with a fair spread of the unknown ones; and with the best of them.
        self.typical: i64 = 0
        self.best: i64 = 0
        self.draws: i64 = 0
        #: Mean worths, in halves.
        self.unknown_worth: i64 = 0
        self.discard_worth: i64 = 0

    def make(self, world: CountedBattle, seat: i64) -> None:
        own, enemy, rules = world.army(seat), world.army(1 - seat), world.rules
        hand, seen = enemy.hand, own.hand | own.units | world.discard_pile | world.taken
        if world.phase is Phase.DEPLOY:
            hand |= enemy.units
        else:
            seen |= enemy.units | world.attacker.power | world.defender.power
        if world.phase is Phase.DEFEND:
            hand |= world.attacker.face_down()
            seen ^= world.attacker.face_down()
        self.hand_size = size(hand)
        self.known = self.typical = self.best = hand & ~world.secret
        self.unknown = DECK & ~seen & ~self.known
        self.draws = len(world.draw_pile)
        self.discard_worth = _mean_worth(world.discard_pile, rules) if self.draws < HAND_SIZE else 0
        self.unknown_worth = _mean_worth(self.unknown, rules)

        cards, wanted = self.unknown, self.hand_size - size(self.known)
        count, place, picked = size(cards), i64(0), i64(0)
        while cards and picked < wanted:
            card = just(strongest(cards, rules))
            cards ^= card
            place += 1
            if place <= wanted:
                self.best |= card
            # The nth best of a random hand is expected n / (wanted + 1) of the way down.
            if (2 * place + 1) * (wanted + 1) > 2 * (picked + 1) * (count + 1):
                self.typical |= card
                picked += 1


def _mean_worth(cards: i64, rules: BattleRules) -> i64:
    count = total = i64(0)
    while cards:
        card = highest(cards)
        cards ^= just(card)
        total += worth(card, rules)
        count += 1
    return 2 * total // count if count else i64(0)
