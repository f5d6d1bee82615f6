from dataclasses import replace

from battletable.v1.update_pb2 import Update
from battletable_games.red_cliffs.engine.rules import (
    DEFAULT_RULES,
    Ability,
    AbilityKind,
    CommandCard,
)
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.position import position


def written(state):
    update = Update()
    RED_CLIFFS.write_view(state.view(0), update)
    return update.red_cliffs


def test_a_view_gives_each_seats_score_cards_and_hand_limit():
    roomy = CommandCard("Roomy", (Ability(AbilityKind.HAND_LIMIT, 2),))
    view = written(position("R1", "B1", scored=["B7 Rma", ""], commands={1: roomy}))
    assert [won.cards for won in view.score_cards] == [["B7", "Rma"], []]
    assert view.hand_limits == [6, 8]


def test_equal_positions_under_other_rules_each_get_their_own_target():
    tables = [replace(DEFAULT_RULES, long_game=long) for long in (False, True, False)]
    assert [written(position("R1", "B1", rules=rules)).target for rules in tables] == [20, 30, 20]
