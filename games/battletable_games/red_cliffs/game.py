"""Red Cliffs behind the interface that every game implements."""

from collections.abc import Sequence
from functools import lru_cache

from battletable.v1 import table_pb2, update_pb2
from battletable_games.errors import RulesError, SetupError
from battletable_games.game import Game, Setup
from battletable_games.red_cliffs import notation
from battletable_games.red_cliffs.engine.cards import is_wild
from battletable_games.red_cliffs.engine.events import SetMade
from battletable_games.red_cliffs.engine.limits import check_rules
from battletable_games.red_cliffs.engine.moves import (
    DISCARD,
    END_TURN,
    NO_BEAUTY,
    NO_PENG,
    card_of,
    kind_of,
)
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Rules
from battletable_games.red_cliffs.engine.state import RedCliffsState, undealt
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.manifest import MANIFEST
from battletable_games.red_cliffs.wire import events as wire_events
from battletable_games.red_cliffs.wire import moves as wire_moves
from battletable_games.red_cliffs.wire import rules as wire_rules
from battletable_games.red_cliffs.wire import view as wire_view
from battletable_games.red_cliffs.words import changes as change_words
from battletable_games.red_cliffs.words import events as event_words
from battletable_games.red_cliffs.words import moves as move_words
from battletable_games.red_cliffs.words import rulebook as rulebook_words
from battletable_games.state import NOBODY, Event, Notice

_OTHER_GAME = "These rules are for another game, not for red-cliffs."


class RedCliffs(Game[Rules, RedCliffsView]):
    default_rules = DEFAULT_RULES

    def new_state(self, setup: Setup[Rules]) -> RedCliffsState:
        shape, starter = self.shape(*setup.shape), setup.starting_seat
        if starter is not None and not 0 <= starter < shape.seats:
            raise SetupError(f"Seat {starter} cannot start: the seats are 0 to {shape.seats - 1}.")
        if not isinstance(setup.rules, Rules):
            raise RulesError(_OTHER_GAME)
        rules = check_rules(setup.rules)
        return undealt(rules, shape.seats, shape.sides, NOBODY if starter is None else starter)

    def fallback_move(self, view: RedCliffsView, moves: Sequence[int]) -> int:
        for move in (NO_PENG, NO_BEAUTY, END_TURN):
            if move in moves:
                return move
        discards = [move for move in moves if kind_of(move) == DISCARD]
        return min(discards, key=lambda move: is_wild(card_of(move)), default=moves[0])

    def claimant(self, notices: Sequence[Notice]) -> int | None:
        return next((told.event.seat for told in notices if isinstance(told.event, SetMade)), None)

    def side_scores(self, view: RedCliffsView) -> Sequence[int]:
        return view.scores

    def read_rules(self, message: table_pb2.Rules, base: Rules | None = None) -> Rules:
        if message.WhichOneof("game") not in (None, "red_cliffs"):
            raise RulesError(_OTHER_GAME)
        return wire_rules.read_rules(message.red_cliffs, base or DEFAULT_RULES)

    def write_rules(self, rules: Rules) -> table_pb2.Rules:
        message = table_pb2.Rules()
        wire_rules.write_rules(rules, message.red_cliffs)
        return message

    def rule_changes(self, rules: Rules) -> list[str]:
        return change_words.rule_changes(rules)

    def rulebook_text(self, rules: Rules) -> str:
        return rulebook_words.rulebook_text(rules)

    def write_view(self, view: RedCliffsView, message: update_pb2.Update) -> None:
        wire_view.write_view(view, message.red_cliffs)

    def read_view(self, message: update_pb2.Update, rules: Rules) -> RedCliffsView:
        return wire_view.read_view(message.red_cliffs, rules)

    def write_event(self, event: Event, message: update_pb2.Event) -> None:
        wire_events.write_event(event, message.red_cliffs)

    def read_event(self, message: update_pb2.Event) -> Event | None:
        return wire_events.read_event(message.red_cliffs)

    def write_move(
        self, move: int, view: RedCliffsView, names: Sequence[str], message: update_pb2.PromptOption
    ) -> None:
        if kind_of(move) in move_words.TABLE_KINDS:
            message.label = move_words.label(move, view, names)
            wire_moves.write_move(move, message.red_cliffs)
        else:
            message.MergeFromString(_serialized_option(move))

    def read_move(self, message: update_pb2.PromptOption) -> int:
        return wire_moves.read_move(message.red_cliffs)

    def describe_event(self, event: Event, rules: Rules, names: Sequence[str]) -> str:
        return event_words.describe_event(event, rules, names)

    def describe_move(self, move: int, view: RedCliffsView, names: Sequence[str]) -> str:
        return move_words.label(move, view, names)

    def question(self, view: RedCliffsView, names: Sequence[str]) -> str:
        return move_words.question(view)

    def format_move(self, move: int) -> str:
        return notation.format_move(move)

    def parse_move(self, text: str) -> int:
        return notation.parse_move(text)

    def format_item(self, purpose: str, item: int) -> str:
        return notation.format_item(purpose, item)

    def parse_item(self, purpose: str, text: str) -> int:
        return notation.parse_item(purpose, text)


@lru_cache(maxsize=32_768)
def _serialized_option(move: int) -> bytes:
    """A prompt has about a dozen options, most of which have been offered before."""
    option = update_pb2.PromptOption(label=move_words.label_at_any_table(move))
    wire_moves.write_move(move, option.red_cliffs)
    return option.SerializeToString()


GAME = RedCliffs(MANIFEST)
