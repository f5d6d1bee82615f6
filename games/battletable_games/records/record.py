"""A finished game, whole: enough to play it again with no other file and no random generator."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from battletable_games.game import AnyGame, Setup
from battletable_games.state import SPECTATOR, events_for
from battletable_games.steps import Step, Transition, replay_step


class Mover(NamedTuple):
    """Who made a move."""

    name: str
    #: A bot or the table moved in place of the seat's occupant.
    stand_in: bool = False


def credited(sentence: str, mover: Mover | None) -> str:
    """A sentence tells of a stand-in's move under the player's name, so it must say whose it was.

    What merely follows from the move, such as "It is Bo's turn.", stays as it is.
    """
    if mover and mover.stand_in and sentence.startswith(mover.name.rpartition("'s ")[0]):
        return f"{sentence} ({mover.name})"
    return sentence


@dataclass(frozen=True)
class Record:
    game: AnyGame
    setup: Setup[Any]
    #: Each seat's last player.
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    winners: tuple[int, ...]
    table_id: str
    title: str
    #: Aware, in whole seconds.
    finished: datetime
    #: By the step's index, for the moves that the seat's last player did not make.
    other_movers: Mapping[int, Mover] = field(default_factory=dict)
    #: The steps then stop where the game stood.
    resigned_seat: int | None = None
    #: The game began from another's position, or a move was taken back.
    practice: bool = False

    def mover(self, index: int) -> Mover | None:
        """None where the table went on by itself."""
        seat = self.steps[index].seat
        return None if seat is None else self.other_movers.get(index, Mover(self.names[seat]))

    def credit(self, index: int, transition: Transition) -> tuple[int | None, Mover | None]:
        """The seat whose move the step shows, and who made it. A claim is shown later."""
        seat = self.steps[index].seat
        if seat is None and (seat := self.game.claimant(transition.notices)) is not None:
            index = next(at for at in range(index, -1, -1) if self.steps[at].seat == seat)
        return seat, self.mover(index)

    def players(self) -> list[tuple[int, str]]:
        """Each seat with everybody who played it, its last player first. Stand-ins are left out."""
        earlier = [
            (seat, mover.name)
            for index, mover in self.other_movers.items()
            if (seat := self.steps[index].seat) is not None and not mover.stand_in
        ]
        return sorted(dict.fromkeys([*enumerate(self.names), *earlier]), key=lambda each: each[0])

    def names_by_step(self) -> Iterator[tuple[str, ...]]:
        """The seats' names at each step. A new name is known from its first move."""
        players = {
            index: (step.seat, mover.name)
            for index, step in enumerate(self.steps)
            if step.seat is not None and (mover := self.mover(index)) and not mover.stand_in
        }
        names = dict(enumerate(self.names)) | dict(reversed(players.values()))
        for index in range(len(self.steps)):
            if index in players:
                names.update([players[index]])
            yield tuple(names.values())

    def transitions(self) -> Iterator[Transition]:
        """Each step in turn, with the state that it leads to."""
        state = self.game.new_state(self.setup)
        for step in self.steps:
            transition = replay_step(self.game, state, step)
            state = transition.state
            yield transition

    def public_log(self) -> Iterator[str]:
        """What a spectator was told, a sentence at a time."""
        steps = zip(self.transitions(), self.names_by_step(), strict=True)
        for index, (transition, names) in enumerate(steps):
            for event in events_for(SPECTATOR, transition.notices):
                text = self.game.describe_event(event, self.setup.rules, names)
                yield credited(text, self.credit(index, transition)[1])
        if self.resigned_seat is not None:
            yield f"{self.names[self.resigned_seat]} resigns."
