"""What the network sees: a position as one seat knows it, and the table's rules.

Cards are given by their worth under those rules, and points by how many are still needed.
A change here needs a newly trained network.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.battle_of.engine.counted import CountedBattle
from battletable_ai.battle_of.engine.fighting import king_suit
from battletable_ai.battle_of.engine.guess import Guess
from battletable_ai.battle_of.engine.hand import most_power, strongest, weakest, worth_at_least
from battletable_ai.search.rng import Rng
from battletable_ai.search.rows import Rows
from battletable_games.battle_of.engine.aftermath import queen_cards
from battletable_games.battle_of.engine.army import Army, Fighter
from battletable_games.battle_of.engine.cards import (
    DECK_SIZE,
    JACK,
    KING,
    NO_CARD,
    higher_in_suit,
    highest,
    is_royal,
    just,
    lower_in_suit,
    rank_of,
    size,
    suit_of,
)
from battletable_games.battle_of.engine.rules import (
    HAND_SIZE,
    LANES,
    ROYAL_WORTH,
    BattleRules,
    DamageFrom,
)
from battletable_games.battle_of.engine.units import (
    archers_worth,
    arrow_cards,
    free_cards,
    helping_royal,
    reaches,
    total,
    worth,
)
from battletable_games.battle_of.engine.view import Phase

#: The slots of a row, and the inputs that they can name.
SLOTS: Final = 100
INPUTS: Final = 1217
#: With the units of the hidden layers.
SIZES: Final = (INPUTS, 64, 32)

# A card's kind is its suit and one of: ten worths, three grades of dearer Ace, three Royals.
_KINDS: Final = 64
_TOP_GRADE: Final = 13
# A margin beyond this decides a skirmish. One less than its opposite stands for no skirmish.
_MARGIN: Final = 8
_NO_SKIRMISH: Final = -100


@final
class Inputs:
    """Scratch space. After `look`, it writes rows for that position, or for those after moves."""

    def __init__(self, rules: BattleRules) -> None:
        self.rows: Final = Rows(SLOTS)
        self._rules: Final = rules
        self._guess: Final = Guess()
        # It has no piles, so that a move tried on it draws no card.
        self._trial: Final = CountedBattle(rules, [])
        self._world = self._trial
        self._seat: i64 = 0
        self._no_chance: Final = Rng(0)
        self._kinds: Final = vec[i64]([_kind(card, rules) for card in range(DECK_SIZE)])
        # The best total of each own unit, then of each enemy, with one free card and with two.
        self._totals: Final = vec[i64]([0] * (4 * LANES))

    def look(self, world: CountedBattle, seat: i64) -> None:
        self._world, self._seat = world, seat
        self._guess.make(world, seat)
        self.rows.clear()

    def write(self) -> None:
        self._start_trial()
        self._write_trial()

    def write_after(self, move: i64) -> None:
        """The position after the move, but before the seat learns anything from it."""
        self._start_trial()
        self._trial.make(self._seat, move, self._no_chance)
        self._write_trial()

    def _start_trial(self) -> None:
        trial = self._trial
        trial.take_table(self._world)
        trial.discard_pile = 0
        if trial.phase is Phase.DEPLOY:
            enemy = trial.army(1 - self._seat)
            enemy.units = enemy.packed_line = 0

    def _write_trial(self) -> None:
        trial, rows = self._trial, self.rows
        own, enemy = trial.army(self._seat), trial.army(1 - self._seat)
        rows.begin()
        self._write_progress(own, enemy)
        self._write_hands(own)
        self._write_line(own)
        self._write_line(enemy)
        self._write_margins(own, enemy)
        if trial.in_skirmish():
            self._write_skirmish(own, trial.fighter(self._seat), trial.fighter(1 - self._seat))
        rows.end()

    def _write_progress(self, own: Army, enemy: Army) -> None:
        trial, rows, rules = self._trial, self.rows, self._rules
        active = trial.active_seat == self._seat
        rows.number(2 * _stage(trial.phase) + i64(active), 0, 15)
        used = 4 * i64(trial.shot) + 2 * i64(trial.moved) + i64(trial.regrouped)
        rows.number(used + (8 if active else 0), 0, 15)
        goal: i64 = rules.points_to_win
        rows.number(goal - own.points, 1, 12)
        rows.number(goal - enemy.points, 1, 12)
        rows.number(own.points - enemy.points, -8, 8)
        rows.number(_grade(rules.ace_worth), 1, _TOP_GRADE)
        rows.number(rules.arrow_range, 0, 9)
        rows.number(i64(rules.damage_from is DamageFrom.DISCARD), 0, 1)

    def _write_hands(self, own: Army) -> None:
        rows, guess = self.rows, self._guess
        self._write_cards(own.hand, HAND_SIZE + 1)
        self._write_best(own.hand, 5)
        rows.number(size(own.hand), 0, HAND_SIZE + 1)
        self._write_best(own.hand & ~self._world.secret, 1)
        self._write_cards(guess.known, HAND_SIZE)
        self._write_best(guess.typical, 4)
        rows.number(guess.hand_size, 0, HAND_SIZE)
        rows.number(guess.hand_size - size(guess.known), 0, HAND_SIZE)
        rows.number(guess.draws, 0, 15)
        rows.number(guess.unknown_worth, 7, 18)
        rows.number(guess.discard_worth, 7, 18)

    def _write_cards(self, cards: i64, slots: i64) -> None:
        for _ in range(slots):
            if cards:
                card = highest(cards)
                cards ^= just(card)
                self.rows.member(self._kinds[card])
            else:
                self.rows.member(-1)
        self.rows.end_set(_KINDS)

    def _write_best(self, cards: i64, count: i64) -> None:
        for _ in range(count):
            card = strongest(cards, self._rules)
            self._write_worth(card)
            if cards:
                cards ^= just(card)

    def _write_worth(self, card: i64) -> None:
        self.rows.number(_grade(worth(card, self._rules)), 0, _TOP_GRADE)

    def _write_line(self, army: Army) -> None:
        self._write_cards(army.units, LANES)
        for lane in range(i64(LANES)):
            unit = army.unit(lane)
            self.rows.number(-1 if unit == NO_CARD else suit_of(unit), -1, 3)
            self.rows.number((worth(unit, self._rules) + 1) >> 1, 0, 6)
        self.rows.number(_grade(archers_worth(army.units, self._rules)), 0, _TOP_GRADE)

    def _write_margins(self, own: Army, enemy: Army) -> None:
        """By how much each unit would win its best attack, and lose its worst defense."""
        rows, rules, totals, typical = self.rows, self._rules, self._totals, self._guess.typical
        self._find_totals(own, own.hand, 0)
        self._find_totals(enemy, typical, 2 * LANES)
        best = second = best_shot = worst = next_worst = worst_shot = i64(_NO_SKIRMISH)
        most_gain = most_loss = i64(0)
        for lane in range(i64(LANES)):
            unit = own.unit(lane)
            attack = threat = i64(_NO_SKIRMISH)
            loss = _arrow_gain(enemy.units, unit, typical, rules)
            gain = _arrow_gain(own.units, enemy.unit(lane), own.hand, rules)
            # The best attack on the facing enemy, which an arrow could soften.
            against: i64 = _NO_SKIRMISH
            for other in range(max(lane - 1, i64(0)), min(lane + 2, i64(LANES))):
                target = enemy.unit(other)
                if unit != NO_CARD and target != NO_CARD:
                    margin = totals[2 * lane + free_cards(unit, target) - 1]
                    margin -= totals[2 * (LANES + other) + free_cards(target, unit) - 1]
                    if reaches(unit, lane, other):
                        attack = max(attack, margin)
                    if reaches(target, other, lane):
                        threat = max(threat, -margin)
                friend, facing = own.unit(other), enemy.unit(lane)
                if gain and friend != NO_CARD and reaches(friend, other, lane):
                    margin = totals[2 * other + free_cards(friend, facing) - 1] + gain
                    margin -= totals[2 * (LANES + lane) + free_cards(facing, friend) - 1]
                    against = max(against, margin)
            self._write_margin(attack)
            self._write_margin(threat)
            second, best = max(second, min(best, attack)), max(best, attack)
            next_worst, worst = max(next_worst, min(worst, threat)), max(worst, threat)
            best_shot = max(best_shot, max(attack, against))
            if threat != _NO_SKIRMISH:
                worst_shot = max(worst_shot, threat + loss)
            most_gain, most_loss = max(most_gain, gain), max(most_loss, loss)
        self._write_margin(best)
        self._write_margin(second)
        self._write_margin(best_shot)
        self._write_margin(worst)
        self._write_margin(next_worst)
        self._write_margin(worst_shot)
        rows.number(most_gain, 0, 9)
        rows.number(most_loss, 0, 9)

    def _write_margin(self, margin: i64) -> None:
        least: i64 = -_MARGIN - 1
        self.rows.number(
            least if margin == _NO_SKIRMISH else max(margin, least + 1), least, _MARGIN
        )

    def _find_totals(self, army: Army, hand: i64, start: i64) -> None:
        rules = self._rules
        one, two = most_power(hand, 1, 0, rules), most_power(hand, 2, 0, rules)
        for lane in range(i64(LANES)):
            unit, at = army.unit(lane), start + 2 * lane
            if unit == NO_CARD:
                continue
            royal = helping_royal(unit, army.units)
            if royal == NO_CARD:
                self._totals[at] = worth(unit, rules) + one
                self._totals[at + 1] = worth(unit, rules) + two
            else:
                self._totals[at] = _best_total(unit, royal, hand, 1, rules)
                self._totals[at + 1] = _best_total(unit, royal, hand, 2, rules)

    def _write_skirmish(self, army: Army, own: Fighter, enemy: Fighter) -> None:
        trial, rows, rules, guess = self._trial, self.rows, self._rules, self._guess
        attacking = trial.active_seat == self._seat
        rows.number(own.lane, 0, LANES - 1)
        rows.number(enemy.lane, 0, LANES - 1)
        rows.number(4 * suit_of(own.unit) + suit_of(enemy.unit), 0, 15)
        self._write_worth(own.unit)
        self._write_worth(enemy.unit)
        rows.number(rank_of(own.royal), JACK - 1, KING)
        rows.number(rank_of(enemy.royal), JACK - 1, KING)
        rows.number(-1 if trial.routed else size(own.power), -1, 3)
        self._write_worth(strongest(queen_cards(own), rules))
        self._write_worth(highest(own.power & lower_in_suit(own.unit)))
        self._write_worth(highest(own.power & lower_in_suit(enemy.unit)))

        shown = worth(enemy.unit, rules)
        if trial.phase is Phase.QUEEN:
            free, typical, best = i64(0), shown, shown
        elif attacking:
            free = free_cards(enemy.unit, own.unit)
            typical = _best_total(enemy.unit, enemy.royal, guess.typical, free, rules)
            best = _best_total(enemy.unit, enemy.royal, guess.best, free, rules)
        else:
            free = size(enemy.face_down())
            shown += worth(enemy.king_card, rules)
            typical = shown + most_power(guess.typical, free, 0, rules)
            best = shown + most_power(guess.best, free, 0, rules)
        now = i64(0) if trial.routed else total(own.unit, own.power, rules)
        most = now
        if trial.deciding_seat == self._seat and trial.phase is not Phase.QUEEN:
            most = self._most_total(army.hand, own, enemy)
        role: i64 = 25 if attacking else 0
        rows.number(role + 12 + min(max(now - typical, i64(-12)), i64(12)), 0, 49)
        rows.number(most - typical, -12, 12)
        rows.number(most - best, -10, 3)
        rows.number(min(max(now - shown, i64(0)), i64(21)) + (22 if free > 1 else 0), 0, 43)
        rows.number(2 * free + i64(attacking), 0, 5)
        beating = worth_at_least(most - shown + 1 - (ROYAL_WORTH if free > 1 else 0), rules)
        rows.number(size(beating & guess.known), 0, 3)
        rows.number(size(beating & guess.unknown), 0, 10)

    def _most_total(self, hand: i64, own: Fighter, enemy: Fighter) -> i64:
        """What a seat that is still laying cards can reach."""
        rules, free = self._rules, free_cards(own.unit, enemy.unit)
        if not own.power:
            return _best_total(own.unit, NO_CARD if own.exchanged else own.royal, hand, free, rules)
        suit = king_suit(own.unit, own.royal)
        free -= size(own.power)
        if own.king_card != NO_CARD or (own is self._trial.defender and own.power & suit):
            free, suit = free + 1, 0
        return total(own.unit, own.power, rules) + most_power(hand, free, suit, rules)


def _stage(phase: Phase) -> i64:
    if phase is Phase.POWER:
        return 0
    if phase is Phase.DEFEND:
        return 1
    if phase is Phase.REVEAL:
        return 2
    if phase is Phase.ATTACK:
        return 3
    if phase is Phase.MANEUVER:
        return 4
    if phase is Phase.REINFORCE:
        return 5
    return 6 if phase is Phase.QUEEN else 7


def _grade(card_worth: i64) -> i64:
    """A worth, but in coarser steps above the Royals'."""
    if card_worth <= ROYAL_WORTH:
        return card_worth
    return 11 if card_worth <= 12 else 12 if card_worth <= 15 else _TOP_GRADE


def _kind(card: i64, rules: BattleRules) -> i64:
    if is_royal(card):
        return 4 * (_TOP_GRADE + rank_of(card) - JACK) + suit_of(card)
    return 4 * (_grade(worth(card, rules)) - 1) + suit_of(card)


def _best_total(unit: i64, royal: i64, hand: i64, free: i64, rules: BattleRules) -> i64:
    best = worth(unit, rules) + most_power(hand, free, king_suit(unit, royal), rules)
    if rank_of(royal) == JACK and hand & higher_in_suit(unit):
        card = highest(hand & higher_in_suit(unit))
        swapped = hand ^ just(card) | just(unit)
        return max(best, worth(card, rules) + most_power(swapped, free, 0, rules))
    return best


def _arrow_gain(units: i64, target: i64, hand: i64, rules: BattleRules) -> i64:
    if target == NO_CARD:
        return 0
    card = weakest(arrow_cards(units, target, hand, rules), rules)
    return i64(0) if card == NO_CARD else max(worth(target, rules) - worth(card, rules), i64(0))
