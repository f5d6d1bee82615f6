"""A table's rules, worked out once into the numbers and look-up tables that play needs."""

from functools import lru_cache
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_games.red_cliffs.engine.cards import CARDS, PILE_B, PILE_C, WHITE
from battletable_games.red_cliffs.engine.rules import (
    DEALT_CARDS,
    HAND_LIMIT,
    LAST_LAP_CARDS,
    SETS_PER_TURN,
    Ability,
    AbilityKind,
    Effect,
    Rules,
)
from battletable_games.red_cliffs.engine.scoring import points_table, tally_of, tally_points
from battletable_games.red_cliffs.engine.sets import peng_table, set_table
from battletable_games.red_cliffs.engine.stack import Stack

_EVERY_POINT: Final = 1_000_000


class Powers:
    """What a seat may do, given its Command card. Shared: never change it."""

    def __init__(self, abilities: tuple[Ability, ...]) -> None:
        amounts = {ability.kind: ability.amount for ability in abilities}
        step = amounts.get(AbilityKind.WIDE_STRAIGHTS, 1)
        wild_zeros = AbilityKind.WILD_ZEROS in amounts
        self.peng_any_set: bool = AbilityKind.PENG_ANY_SET in amounts
        #: Tables for `sets.completions` and `sets.is_set`.
        self.sets: vec[i64] = set_table(step, wild_zeros)
        self.pengs: vec[i64] = peng_table(step, wild_zeros, self.peng_any_set)
        self.dealt: i64 = DEALT_CARDS + amounts.get(AbilityKind.EXTRA_DEAL, 0)
        self.hand_limit: i64 = HAND_LIMIT + amounts.get(AbilityKind.HAND_LIMIT, 0)
        self.draws: i64 = 1 + amounts.get(AbilityKind.EXTRA_DRAW, 0)
        self.sets_per_turn: i64 = SETS_PER_TURN + amounts.get(AbilityKind.EXTRA_SETS, 0)
        self.set_draw: i64 = amounts.get(AbilityKind.SET_DRAW, 0)
        self.peng_draw: i64 = amounts.get(AbilityKind.PENG_DRAW, 0)
        self.peng_refill: bool = AbilityKind.PENG_REFILL in amounts
        self.full_bonus: i64 = amounts.get(AbilityKind.FULL_BONUS, 0)
        self.round_bonus: i64 = amounts.get(AbilityKind.ROUND_BONUS, 0)
        #: The most points that the side keeps of those that it would lose by falling back.
        self.holds: i64 = 0
        if AbilityKind.HOLD_SCORE in amounts:
            self.holds = amounts[AbilityKind.HOLD_SCORE] or _EVERY_POINT

    def bonus(self, score_cards: i64) -> i64:
        """The points added to a round that ends with this many score cards."""
        return self.round_bonus + (self.full_bonus if score_cards >= LAST_LAP_CARDS else i64(0))


class Rulebook:
    """Shared: never change it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        #: For `scoring.tally_points`.
        self.points: bytes = points_table(rules)
        #: By card, its action.
        self.effects: list[Effect] = [rules.action_of(card).effect for card in range(CARDS)]
        self.amounts: list[int] = [rules.action_of(card).amount for card in range(CARDS)]
        zeros_act = any(effect is not Effect.NONE for effect in self.effects[: WHITE + 1])
        self.max_actions: i64 = rules.max_actions if zeros_act else 0
        self.max_turns: i64 = rules.max_turns
        #: Whether it matters which of B and C a card lies on: the Event takes only one of them.
        self.piles_differ: bool = rules.event_enabled and (
            (PILE_B in rules.event_piles) != (PILE_C in rules.event_piles)
        )
        self._plain = Powers(())
        self._by_command = [Powers(command.abilities) for command in rules.commands]

    def powers(self, seats: int, commands: tuple[int, ...]) -> list[Powers]:
        """By seat, given each seat's index into the Command cards, or none."""
        if not commands:
            return [self._plain] * seats
        return [self._by_command[command] for command in commands]

    def round_points(self, score_cards: Stack, powers: Powers) -> i64:
        """What a seat earns if the round ends with these score cards."""
        return tally_points(tally_of(score_cards), self.points) + powers.bonus(score_cards.size)

    def fallen_back(self, score: i64, members: list[Powers]) -> i64:
        """What a side with these members keeps of its score between rounds (RC-37)."""
        kept: i64 = self.rules.level_at(score)
        for member in members:
            kept += member.holds
        return min(kept, score)


@lru_cache(maxsize=64)
def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(rules)
