"""One seat's cards: its hand and its line of units, and its side of a skirmish."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.cards import NO_CARD, just


class Army:
    def __init__(self) -> None:
        self.hand: i64 = 0
        #: The set of cards on the battlefield. `place` and `lift` keep it in step with the line.
        self.units: i64 = 0
        self.points: i64 = 0
        #: A byte for each lane, holding the card plus one.
        self.packed_line: i64 = 0

    def unit(self, lane: i64) -> i64:
        """`NO_CARD` in a gap."""
        return (self.packed_line >> 8 * lane & 255) - 1

    def line(self) -> tuple[int, ...]:
        return (self.unit(0), self.unit(1), self.unit(2), self.unit(3))

    def first_gap(self) -> i64:
        """`LANES` if there is none."""
        lane: i64 = 0
        while self.unit(lane) != NO_CARD:
            lane += 1
        return lane

    def place(self, lane: i64, card: i64) -> None:
        """Stand a card in a gap."""
        self.packed_line |= (card + 1) << 8 * lane
        self.units |= just(card)

    def lift(self, lane: i64) -> i64:
        """Remove a lane's unit, and return it."""
        card = self.unit(lane)
        self.packed_line ^= (card + 1) << 8 * lane
        self.units ^= just(card)
        return card

    def replace(self, lane: i64, card: i64) -> i64:
        """Stand a card in a unit's place, and return that unit."""
        unit = self.lift(lane)
        self.place(lane, card)
        return unit

    def copy(self) -> "Army":
        twin = Army()
        twin.hand = self.hand
        twin.units = self.units
        twin.points = self.points
        twin.packed_line = self.packed_line
        return twin


class Fighter:
    """One side of a skirmish."""

    def __init__(self, lane: i64 = 0, unit: i64 = NO_CARD, royal: i64 = NO_CARD) -> None:
        self.lane = lane
        self.unit = unit
        #: The Royal that helps, as settled when the attack was declared.
        self.royal = royal
        #: The set of Combat Power cards, the King's included.
        self.power: i64 = 0
        #: The card that an attacker laid face up.
        self.king_card: i64 = NO_CARD
        self.exchanged = False

    def face_down(self) -> i64:
        """The set of an attacker's cards that lie face down until the reveal."""
        return self.power if self.king_card == NO_CARD else self.power ^ just(self.king_card)

    def copy(self) -> "Fighter":
        twin = Fighter(self.lane, self.unit, self.royal)
        twin.power = self.power
        twin.king_card = self.king_card
        twin.exchanged = self.exchanged
        return twin
