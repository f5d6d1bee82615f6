"""The numbers behind the rules of thumb, in tenths of a point of worth, as self-play tuned them."""

from mypy_extensions import i64

from battletable_ai.search.rng import Rng


class HeuristicWeights:
    def __init__(self, noise: i64) -> None:
        #: Ratings vary at random by up to this much either way. At 0, play has no chance in it.
        self.noise = noise
        #: What a defender's first, second and King's cards are expected to add.
        self.first_card: i64 = 95
        self.second_card: i64 = 105
        self.king_card: i64 = 60
        #: What an attacker's face-down cards are expected to add.
        self.one_hidden: i64 = 100
        self.two_hidden: i64 = 180
        #: How far short of the expected total a seat still fights.
        self.attack_shortfall: i64 = 15
        self.defense_shortfall: i64 = 35
        #: A card worth no more is better spent than kept, since the hand is drawn full again.
        self.attack_cheap_card: i64 = 90
        self.defense_cheap_card: i64 = 65
        #: A lead beyond this makes an attack little surer.
        self.safe_lead: i64 = 55
        #: For each point of worth: in the unit attacked, and gained by an arrow.
        self.target_worth: i64 = 6
        self.arrow_worth: i64 = 13
        #: Against a unit, for each point of edge in the best attack on it.
        self.exposure: i64 = 18
        #: For each point of a unit's worth, and more if it is the best of the Archers.
        self.unit_worth: i64 = 4
        self.archers: i64 = 2
        #: For a unit that attacks diagonally.
        self.diagonal: i64 = 60
        #: The least gain for which a unit is moved or regrouped. Even a slight loss pays.
        self.least_gain: i64 = -15

    def draw_noise(self, rng: Rng) -> i64:
        return rng.below(2 * self.noise + 1) - self.noise
