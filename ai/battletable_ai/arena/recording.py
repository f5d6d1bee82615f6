"""A game with no server as a record, and a record's decisions."""

from collections.abc import Iterator

from battletable_games.chance import Chance
from battletable_games.chance_sources import PlaybackChance
from battletable_games.decision import Decision
from battletable_games.game import AnyGame
from battletable_games.playthrough import Playthrough
from battletable_games.records.record import Record
from battletable_games.state import State
from battletable_games.steps import Step, Transition, end_pause, make_move


class RecordedPlaythrough(Playthrough):
    def __init__(self, game: AnyGame, state: State, chance: Chance) -> None:
        super().__init__(game, state, chance)
        self.steps: list[Step] = []

    def play(self, seat: int, move: int) -> None:
        self.take(make_move(self.game, self.state, seat, move, self._chance))

    def end_pause(self) -> None:
        self.take(end_pause(self.game, self.state, self._chance))

    def take(self, transition: Transition) -> None:
        self.state = transition.state
        self.notices += transition.notices
        self.steps.append(transition.step)


def played_again(record: Record) -> RecordedPlaythrough:
    playthrough = _before_the_deal(record)
    for transition in record.transitions():
        playthrough.take(transition)
    return playthrough


def decisions_in(record: Record, seat: int) -> Iterator[tuple[Decision, int]]:
    """Each decision that the seat answered, with its move."""
    playthrough = _before_the_deal(record)
    for transition in record.transitions():
        if transition.step.seat == seat:
            yield playthrough.decision(seat), record.game.parse_move(transition.step.move)
        playthrough.take(transition)


def _before_the_deal(record: Record) -> RecordedPlaythrough:
    return RecordedPlaythrough(record.game, record.game.new_state(record.setup), PlaybackChance(()))
