import pytest
from google.protobuf.json_format import ParseDict

from battletable.v1 import table_pb2
from battletable_games.errors import RulesError
from battletable_games.red_cliffs.engine.rules import (
    Ability,
    AbilityKind,
    Action,
    CommandCard,
    Effect,
)
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from tests.support.red_cliffs import rules


def read(base=None, **fields):
    return RED_CLIFFS.read_rules(ParseDict({"red_cliffs": fields}, table_pb2.Rules()), base)


def test_a_message_changes_only_what_it_sets():
    base = rules(max_rounds=3, long_game=True)
    assert read(base, long_game=False, event={"name": "Fog"}) == rules(
        max_rounds=3, event_name="Fog"
    )


def test_an_absent_amount_is_the_old_one_or_the_effects_usual_one():
    base = rules(actions=(Action(Effect.RAID, 3),) * 8)
    actions = {"red_zero": {"effect": "EFFECT_RAID"}, "blue_zero": {"effect": "EFFECT_MUSTER"}}
    changed = read(base, actions=actions).actions
    assert changed[:2] == (Action(Effect.RAID, 3), Action(Effect.MUSTER, 2))


def test_a_list_of_command_cards_replaces_the_old_one():
    changed = read(commands=[{"name": "Flag", "abilities": [{"kind": "KIND_FULL_BONUS"}]}])
    assert changed.commands == (CommandCard("Flag", (Ability(AbilityKind.FULL_BONUS, 2),)),)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"score": {"straight": [7]}}, "straight needs 3 values"),
        ({"max_turns": 0}, "max_turns must be from 1"),
        ({"levels": list(range(101))}, "limit is 100"),
        ({"actions": {"warrior": {"effect": 99}}}, "actions.warrior has an unknown effect"),
        ({"actions": {"dancer": {"amount": 2**31 - 1}}}, "actions.dancer.amount must be from"),
        ({"event": {"piles": [0]}}, "event.piles"),
        ({"event": {"piles": [99]}}, "event.piles"),
        ({"event": {"name": "a\nb"}}, "control character"),
        ({"commands": [{}]}, "name of card 1 is empty"),
        ({"commands": [{"name": str(n)} for n in range(33)]}, "1 to 32 cards"),
        ({"commands": [{"name": "x", "abilities": [{}]}]}, "unknown kind"),
        ({"commands": [{"name": "x", "abilities": [{"kind": 2}] * 2}]}, "given twice"),
    ],
)
def test_a_message_is_checked_like_a_file(fields, message):
    with pytest.raises(RulesError, match=message):
        read(**fields)
