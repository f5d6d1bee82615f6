"""The numbers behind the rules of thumb, in tenths of a card's worth unless they count cards."""

from mypy_extensions import i64

from battletable_ai.search.rng import Rng


class Style:
    def __init__(self, whim: i64) -> None:
        #: Judgements stray by up to this much either way. At 0, play has no chance in it.
        self.whim = whim
        #: What the other seat's first, second and King's cards are expected to add.
        self.first_card: i64 = 100
        self.second_card: i64 = 85
        self.king_card: i64 = 70
        #: How far short of the expected total an attacker and a defender still fight.
        self.attack_nerve: i64 = 50
        self.defense_nerve: i64 = 40
        #: A card worth no more is better spent than kept, since the hand is drawn full again.
        self.junk: i64 = 40
        #: A lead beyond this makes an attack no surer.
        self.safe_lead: i64 = 30
        #: For a unit in a lane: the advantage over the enemy ahead, and an enemy's over it.
        self.advantage: i64 = 40
        self.exposure: i64 = 70
        #: For a unit anywhere: each point of worth, a diagonal reach, a King, and the only Archers.
        self.unit_worth: i64 = 7
        self.reach: i64 = 10
        self.king: i64 = 10
        self.archers: i64 = 20
        #: The least gain for which a unit is moved or regrouped.
        self.inertia: i64 = 10

    def stray(self, rng: Rng) -> i64:
        return rng.below(2 * self.whim + 1) - self.whim
