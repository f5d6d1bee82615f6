"""Puts a move together from named picks, for a client that knows no rule.

Each game's folder has a `picker.py` with a `PICKER`. coach_service.proto says how spots are named.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Generic

from battletable.v1 import coach_service_pb2 as pb
from battletable_coach.errors import PickError
from battletable_coach.prose_message import ProseWriter
from battletable_games.errors import GameError
from battletable_games.game import ViewT
from battletable_games.manifest import find_manifest
from battletable_games.prose import Prose
from battletable_games.scene import Scene

BACK = "back"


class Picker(ABC, Generic[ViewT]):
    write: ClassVar[ProseWriter]

    def __init__(self, scene: Scene[ViewT]) -> None:
        self.scene, self.view = scene, scene.view
        #: The prompt's moves, by the name that picks each.
        self.options = {f"option:{n}": move for n, move in enumerate(scene.moves, 1)}

    @abstractmethod
    def pick(self, name: str) -> Prose:
        """Says why it put another pick back, if it did. Raises `PickError` or `GameError`."""

    @abstractmethod
    def point_along(self, series: Sequence[int]) -> None:
        """Pick what makes these moves."""

    @abstractmethod
    def picks(self) -> list[str]:
        """The picks that lead straight to the present state."""

    @abstractmethod
    def show(self) -> pb.PreviewResponse:
        """With its instruction, spots, offers, report and headline."""

    @abstractmethod
    def explain(self, name: str) -> tuple[str, Prose]:
        """A heading and its text. Raises `GameError`."""

    def preview(self, picks: Sequence[str]) -> pb.PreviewResponse:
        objection: Prose = ""
        for name in picks:
            try:
                if self.scene.prompt is None:
                    raise PickError("There is nothing for you to decide now.")
                objection = self.pick(name)
            except PickError as error:
                objection = error.reason
        response = self.show()
        response.prompt_id = self.scene.prompt_id or 0
        response.picks.extend(self.picks())
        if self.scene.winners is not None:  # A resignation leaves the view as it stood.
            response.instruction.CopyFrom(pb.Prose(spans=[pb.Span(text="The game is over.")]))
        if written := self.write(objection):
            response.objection.CopyFrom(written)
        return response

    def option_id(self, move: int) -> int:
        return self.scene.moves.index(move) + 1

    def choice(self, pick: str, label: Prose, note: Prose = "", chosen: bool = False) -> pb.Offer:
        return pb.Offer(pick=pick, label=self.write(label), note=self.write(note), chosen=chosen)

    def button(
        self, control: str, series: Sequence[int] = (), note: Prose = "", chosen: bool = False
    ) -> pb.Offer:
        """One that sends the series; or with none, one whose pick is the control's name."""
        offer = self.choice("" if series else control, self.write.controls[control], note, chosen)
        offer.control, game = control, self.scene.game
        if series:
            offer.option_id = self.option_id(series[0])
            offer.notation = ", ".join(map(game.format_move, series))
        for move in series[1:]:
            option = offer.later_moves.add()
            game.write_move(move, self.view, self.scene.names, option)
            option.ClearField("label")
        return offer


def unknown_spot(name: str) -> GameError:
    return GameError(
        f"There is no spot or option {name[:40]!r} here. Name one that the update shows, "
        "as in hand:CARD, seat:0 or option:1."
    )


@cache
def find_picker(game_id: str) -> type[Picker[Any]]:
    picker: type[Picker[Any]] = find_manifest(game_id).load("battletable_coach.{}.picker:PICKER")
    return picker
