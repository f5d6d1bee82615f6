"""A finished game, whole: enough to play it again with no other file and no random generator."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from battletable_games.game import AnyGame, Setup
from battletable_games.state import SPECTATOR, events_for
from battletable_games.steps import Step, Transition, replay_step


@dataclass(frozen=True)
class Record:
    game: AnyGame
    setup: Setup[Any]
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    winners: tuple[int, ...]
    table_id: str
    title: str
    #: Aware, in whole seconds.
    finished: datetime

    def transitions(self) -> Iterator[Transition]:
        """Each step in turn, with the state that it leads to."""
        state = self.game.new_state(self.setup)
        for step in self.steps:
            transition = replay_step(self.game, state, step)
            state = transition.state
            yield transition

    def public_log(self) -> Iterator[str]:
        """What a spectator was told, a sentence at a time."""
        for transition in self.transitions():
            for event in events_for(SPECTATOR, transition.notices):
                yield self.game.describe_event(event, self.setup.rules, self.names)
