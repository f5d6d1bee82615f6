import random
import re
from pathlib import Path

import pytest

from battletable.v1 import battle_of_pb2, red_cliffs_pb2, table_pb2, update_pb2
from battletable_games.battle_of.engine.rules import BattleRules, DamageFrom
from battletable_games.battle_of.game import GAME as BATTLE_OF
from battletable_games.battle_of.position import play, position
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import IllegalMoveError, NotationError, RulesError, SetupError
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.state import events_for
from tests.support.battle_of import update_for

HOUSE = BattleRules(points_to_win=5, ace_worth=11, damage_from=DamageFrom.DISCARD, arrow_range=0)


def rules_message(**fields):
    return table_pb2.Rules(battle_of=battle_of_pb2.BattleOfRules(**fields))


def test_every_numbered_rule_has_a_test():
    source = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    tested = set(re.findall(r"def test_bo_(\d+)_", source))
    assert tested == set(re.findall(r"\*\*BO-(\d+)\*\*", BATTLE_OF.rulebook_text(BattleRules())))


def test_a_rules_message_changes_only_what_it_sets():
    assert BATTLE_OF.read_rules(table_pb2.Rules()) == BattleRules()
    assert BATTLE_OF.read_rules(rules_message(arrow_range=0)) == BattleRules(arrow_range=0)
    merged = BATTLE_OF.read_rules(rules_message(points_to_win=7, damage_from=0), HOUSE)
    assert merged == BattleRules(7, 11, DamageFrom.DISCARD, 0)


def test_written_rules_read_back_over_any_base():
    assert BATTLE_OF.read_rules(BATTLE_OF.write_rules(HOUSE)) == HOUSE
    assert BATTLE_OF.read_rules(BATTLE_OF.write_rules(BattleRules()), HOUSE) == BattleRules()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("points_to_win", 0),
        ("points_to_win", 21),
        ("ace_worth", 0),
        ("ace_worth", 2**31 - 1),
        ("arrow_range", -1),
        ("damage_from", 9),
    ],
)
def test_an_absurd_rule_is_refused_by_name(field, value):
    with pytest.raises(RulesError, match=f"{field} is {value}"):
        BATTLE_OF.read_rules(rules_message(**{field: value}))


def test_another_games_rules_are_refused():
    with pytest.raises(RulesError, match="for red-cliffs"):
        BATTLE_OF.read_rules(table_pb2.Rules(red_cliffs=red_cliffs_pb2.RedCliffsRules()))
    with pytest.raises(RulesError, match="another game"):
        BATTLE_OF.new_state(Setup(Shape(2), object()))


@pytest.mark.parametrize(
    ("shape", "starting_seat", "cause"),
    [
        (Shape(3), None, "3 seats"),
        (Shape(1), None, "1 seat"),
        (Shape(2, 2), None, "in teams of 2"),
        (Shape(2), 0, "no starting seat"),
    ],
)
def test_a_table_that_does_not_fit_is_refused_with_the_cause(shape, starting_seat, cause):
    with pytest.raises(SetupError, match=cause):
        BATTLE_OF.new_state(Setup(shape, BattleRules(), starting_seat))


def test_every_kind_of_event_and_move_crosses_the_wire_unchanged():
    rng, event_kinds, move_kinds = random.Random(1), set(), set()
    for seed in range(12):
        battle, chance = BATTLE_OF.new_state(Setup(Shape(2), BattleRules(20))), SeededChance(seed)
        while not battle.is_over():
            if battle.can_advance():
                notices = battle.proceed(chance)
            else:
                seat = battle.owing()[0]
                notices = battle.play(seat, rng.choice(battle.moves(seat)), chance)
            update = update_for(battle, 0, notices)
            assert list(map(BATTLE_OF.read_event, update.events)) == events_for(0, notices)
            assert list(map(BATTLE_OF.read_move, update.prompt.options)) == battle.moves(0)
            event_kinds |= {event.battle_of.WhichOneof("kind") for event in update.events}
            move_kinds |= {option.battle_of.WhichOneof("kind") for option in update.prompt.options}
    assert event_kinds == set(battle_of_pb2.BattleOfEvent.DESCRIPTOR.fields_by_name)
    assert move_kinds == set(battle_of_pb2.BattleOfMove.DESCRIPTOR.fields_by_name)


def test_lanes_count_from_one_in_messages():
    battle = position(("- 9D - -", "- - 2C -"), ("4D", "6D"))
    move = update_for(battle, 0).prompt.options[0].battle_of.attack
    update = update_for(battle, 0, play(battle, "attack 2 3"))
    event, view = update.events[0].battle_of.attack_declared, update.battle_of
    assert (move.lane, move.target_lane) == (event.lane, event.target_lane) == (2, 3)
    assert (view.attacker.lane, view.defender.lane) == (2, 3)


def test_messages_of_a_later_version_are_skipped_or_refused_clearly():
    assert BATTLE_OF.read_event(update_pb2.Event(text="Something new")) is None
    with pytest.raises(NotationError, match="no move"):
        BATTLE_OF.read_move(update_pb2.PromptOption(id=1))
    with pytest.raises(NotationError, match="no view"):
        BATTLE_OF.read_view(update_pb2.Update(), BattleRules())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with one of"),
        ("charge 1 2", "starts with one of"),
        ("attack 1", "attack LANE TARGET_LANE"),
        ("attack 1 5", "not a lane"),
        ("power 11D", "not a card"),
    ],
)
def test_bad_notation_names_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        BATTLE_OF.parse_move(text)


def test_a_position_refuses_a_card_twice_a_short_line_and_an_illegal_move():
    with pytest.raises(NotationError, match="9D is in the position twice"):
        position(("9D - - -", "2C - - -"), ("9D", ""))
    with pytest.raises(NotationError, match="4 lanes"):
        position(("9D", "2C - - -"), ("", ""))
    with pytest.raises(IllegalMoveError, match="'attack 1 4'"):
        play(position(("9D - - -", "2C - - 3C"), ("4D", "")), "attack 1 4")
