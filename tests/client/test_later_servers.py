"""A later server may send enum values that this version does not know."""

import pytest

from battletable.v1.update_pb2 import Event, PromptOption, Update
from battletable_games.errors import GameError
from battletable_games.registry import GAMES

LATER = 99
GAME = GAMES["red-cliffs"]


@pytest.mark.parametrize(
    "event",
    [
        {"drew": {"reason": LATER}},
        {"discarded": {"card": "R1", "pile": LATER}},
        {"salvaged": {"salvage": {"card": "R1", "pile": LATER}}},
        {"game_won": {"margin": LATER}},
        {"round_scored": {"seats": [{"lines": [{"category": "later"}]}]}},
    ],
    ids=lambda event: next(iter(event)),
)
def test_an_event_is_passed_over(event):
    assert GAME.read_event(Event(red_cliffs=event)) is None


def test_a_view_or_a_move_that_cannot_be_shown_says_so():
    with pytest.raises(GameError, match="this version"):
        GAME.read_view(Update(red_cliffs={"phase": LATER}), GAME.default_rules)
    with pytest.raises(GameError, match="this version"):
        GAME.read_move(PromptOption(red_cliffs={"discard": {"card": "R1", "pile": LATER}}))
