"""The numbers behind the rules of thumb, in tenths of a point of worth, as self-play tuned them."""

from mypy_extensions import i64

from battletable_ai.search.rng import Rng


class Style:
    def __init__(self, whim: i64) -> None:
        #: Judgements stray by up to this much either way. At 0, play has no chance in it.
        self.whim = whim
        #: What a defender's first, second and King's cards are expected to add.
        self.first_card: i64 = 95
        self.second_card: i64 = 105
        self.king_card: i64 = 60
        #: What an attacker's face-down cards are expected to add.
        self.one_hidden: i64 = 100
        self.two_hidden: i64 = 180
        #: How far short of the expected total a seat still fights.
        self.attack_nerve: i64 = 15
        self.defense_nerve: i64 = 35
        #: A card worth no more is better spent than kept, since the hand is drawn full again.
        self.attack_junk: i64 = 90
        self.defense_junk: i64 = 65
        #: A lead beyond this makes an attack little surer.
        self.safe_lead: i64 = 55
        #: For each point of worth: in the unit attacked, and gained by an arrow.
        self.prize: i64 = 6
        self.loot: i64 = 13
        #: Against a unit, for each point of edge in the best attack on it.
        self.exposure: i64 = 18
        #: For each point of a unit's worth, and more if it is the best of the Archers.
        self.unit_worth: i64 = 4
        self.archers: i64 = 2
        #: For a unit that attacks diagonally.
        self.reach: i64 = 60
        #: The least gain for which a unit is moved or regrouped. Even a slight loss pays.
        self.inertia: i64 = -15

    def stray(self, rng: Rng) -> i64:
        return rng.below(2 * self.whim + 1) - self.whim
