"""The Battle Of… as a `Game`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from battletable.v1 import battle_of_pb2, table_pb2, update_pb2
from battletable_games.battle_of import notation
from battletable_games.battle_of.engine.battle import Battle
from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    COMMIT,
    DEPLOY,
    DONE,
    REINFORCE,
    kind_of,
    move_of,
)
from battletable_games.battle_of.engine.rules import LIMITS, BattleRules, DamageFrom
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.battle_of.manifest import MANIFEST
from battletable_games.battle_of.wire import events as wire_events
from battletable_games.battle_of.wire import moves as wire_moves
from battletable_games.battle_of.wire import view as wire_view
from battletable_games.battle_of.words import moves as move_words
from battletable_games.battle_of.words import rulebook as rules_words
from battletable_games.battle_of.words.events import describe_event
from battletable_games.errors import NotationError, RulesError, SetupError
from battletable_games.game import Game, Setup
from battletable_games.state import Event

_DAMAGE_NUMBERS: Final = {
    DamageFrom.COMBAT_POWER: battle_of_pb2.BATTLE_OF_DAMAGE_FROM_COMBAT_POWER,
    DamageFrom.DISCARD: battle_of_pb2.BATTLE_OF_DAMAGE_FROM_DISCARD,
}
_DAMAGE_SOURCES: Final = {number: source for source, number in _DAMAGE_NUMBERS.items()}


class BattleOf(Game[BattleRules, BattleView]):
    default_rules = BattleRules()

    def new_state(self, setup: Setup[BattleRules]) -> Battle:
        self.shape(*setup.shape)
        if not isinstance(setup.rules, BattleRules):
            raise RulesError(f"These rules are for another game, not for {self.title}")
        if setup.starting_seat is not None:
            raise SetupError(
                f"{self.title} takes no starting seat: whoever deploys the highest card starts."
            )
        return Battle(setup.rules)

    def fallback_move(self, view: BattleView, moves: Sequence[int]) -> int:
        # Otherwise the first option: it commits, or spends the lowest card, and is never an arrow.
        return move_of(DONE) if move_of(DONE) in moves else moves[0]

    def continues(self, earlier: int, later: int) -> bool:
        first, second = kind_of(earlier), kind_of(later)
        if first in (ADD_POWER, ADD_KING_CARD):
            return second in (ADD_POWER, ADD_KING_CARD, COMMIT)
        return first == second and first in (DEPLOY, REINFORCE)

    def side_scores(self, view: BattleView) -> Sequence[int]:
        return [army.points for army in view.armies]

    def read_rules(self, message: table_pb2.Rules, base: BattleRules | None = None) -> BattleRules:
        game = message.WhichOneof("game")
        if game not in (None, "battle_of"):
            raise RulesError(f"These rules are for {game.replace('_', '-')}, not for {self.id}.")
        given, rules = message.battle_of, base or self.default_rules
        if given.damage_from:
            if given.damage_from not in _DAMAGE_SOURCES:
                raise RulesError(
                    f"damage_from is {given.damage_from}, and must be Combat Power or discard."
                )
            rules = replace(rules, damage_from=_DAMAGE_SOURCES[given.damage_from])
        numbers = {field.name: value for field, value in given.ListFields() if field.name in LIMITS}
        return replace(rules, **numbers)

    def write_rules(self, rules: BattleRules) -> table_pb2.Rules:
        message = battle_of_pb2.BattleOfRules(
            points_to_win=rules.points_to_win,
            ace_worth=rules.ace_worth,
            damage_from=_DAMAGE_NUMBERS[rules.damage_from],
            arrow_range=rules.arrow_range,
        )
        return table_pb2.Rules(battle_of=message)

    def rule_changes(self, rules: BattleRules) -> list[str]:
        return rules_words.rule_changes(rules)

    def rulebook_text(self, rules: BattleRules) -> str:
        return rules_words.rulebook_text(rules)

    def write_view(self, view: BattleView, message: update_pb2.Update) -> None:
        wire_view.write_view(view, message.battle_of)

    def read_view(self, message: update_pb2.Update, rules: BattleRules) -> BattleView:
        return wire_view.read_view(message.battle_of, rules)

    def write_event(self, event: Event, message: update_pb2.Event) -> None:
        wire_events.write_event(event, message.battle_of)

    def read_event(self, message: update_pb2.Event) -> Event | None:
        return wire_events.read_event(message.battle_of)

    def write_move(
        self, move: int, view: BattleView, names: Sequence[str], message: update_pb2.PromptOption
    ) -> None:
        message.label = move_words.describe_move(move, view)
        wire_moves.write_move(move, message.battle_of)

    def read_move(self, message: update_pb2.PromptOption) -> int:
        return wire_moves.read_move(message.battle_of)

    def describe_event(self, event: Event, rules: BattleRules, names: Sequence[str]) -> str:
        return describe_event(event, names)

    def describe_move(self, move: int, view: BattleView, names: Sequence[str]) -> str:
        return move_words.describe_move(move, view)

    def question(self, view: BattleView, names: Sequence[str]) -> str:
        return move_words.question(view, names)

    def format_move(self, move: int) -> str:
        return notation.format_move(move)

    def parse_move(self, text: str) -> int:
        return notation.parse_move(text)

    def format_item(self, purpose: str, item: int) -> str:
        return str(item) if purpose == "starter" else notation.format_card(item)

    def parse_item(self, purpose: str, text: str) -> int:
        if purpose != "starter":
            return notation.parse_card(text)
        if text not in ("0", "1"):
            raise NotationError(f"{text[:20]!r} is not a seat. The seats are 0 and 1.")
        return int(text)


GAME: Final = BattleOf(MANIFEST)
