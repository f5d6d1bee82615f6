"""A game's tutorial: the table screen, fed by one lesson after another."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from battletable_coach.lesson import Read
from battletable_coach.lesson_run import LessonRun
from battletable_games.prose import (
    Prose,
)
from battletable_games.registry import find_game
from battletable_games.scene import AnyScene, ScenePrompt
from battletable_tui.dialogs import Question
from battletable_tui.kits import kit_for
from battletable_tui.table.screen import TableScreen
from battletable_tui.table.source import MoveRefusedError
from battletable_tui.tutorial.panel import ROWS, LessonPanel, PanelText

#: How long each move that the script makes stays on the screen.
BEAT_SECONDS = 1.0
_WHILE_READING = "Read the lesson, then press Enter. (> skips it, and q leaves.)"


class TutorialScreen(TableScreen):
    """Is its own source of scenes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "go_on", "Go on", tooltip="Go on with the lesson", priority=True),
        Binding("h", "hint", "Show me", tooltip="Have the lesson's move picked for you"),
        Binding("greater_than_sign", "skip", "Skip lesson", tooltip="Go to the next lesson"),
        Binding("less_than_sign", "back", "Back", tooltip="Start again, or go back a lesson"),
    ]

    def __init__(self, game_id: str, *, beat: float = BEAT_SECONDS) -> None:
        self._game = find_game(game_id)
        super().__init__(self, f"Learn {self._game.title}")
        kit = kit_for(game_id)
        self.lessons, self._paint = kit.coach.lessons, kit.painter
        self.number = 0
        #: The learner took the offer of a game against easy bots.
        self.wants_game = False
        self.run = LessonRun(self._game, self.lessons[0])
        self.lesson_panel = LessonPanel(self._panel_text())
        self._beat = beat
        self._coming = [self.run.scene]
        self._woken = asyncio.Event()

    @property
    def is_at_rest(self) -> bool:
        """Whether the screen shows the step that the lesson waits at."""
        return self.scene is self.run.scene

    # As the source

    async def scenes(self) -> AsyncIterator[AnyScene]:
        await self.show_panel(self.lesson_panel, ROWS)
        while True:
            self._woken.clear()
            if self._coming:
                yield self._coming.pop(0)
            try:
                async with asyncio.timeout(self._beat if self._coming else None):
                    await self._woken.wait()
            except TimeoutError:
                pass

    async def answer(self, prompt: ScenePrompt, move: int) -> None:
        if self.board is None or not self.is_at_rest:
            return
        moves, self.board.planned = (move, *self.board.planned), ()
        if (objection := self.run.objection(*moves)) is not None:
            self.show_objection(objection)
            raise MoveRefusedError("Not that one. Try again, or press h to be shown.")
        self._play(self.run.go_on(*moves))

    async def skip_wait(self) -> None:
        self._play(self._coming[-1:])

    async def show(self, scene: AnyScene) -> None:
        await super().show(scene)
        if self.is_at_rest:
            self.lesson_panel.show(self._panel_text())
        else:
            self.lesson_panel.show(replace(self.lesson_panel.said, task=None, onward=""))
        self.show_notice(_WHILE_READING if self._is_reading() else None)

    def show_objection(self, objection: Prose) -> None:
        self.lesson_panel.show(
            replace(self._panel_text(), text=self._paint(objection), objects=True)
        )

    # Keys

    def why_not(self, action: str) -> str:
        if action == "go_on" and not self._is_reading():
            return "The lesson goes on when its move is made. Press h to be shown it."
        if action == "skip_wait":
            return "There is no wait to skip." if self.is_at_rest else ""
        return super().why_not(action)

    def action_go_on(self) -> None:
        if self.run.is_at_end:
            self.action_skip()
        else:
            self._play(self.run.go_on())

    async def action_hint(self) -> None:
        if self.board is not None and self.is_at_rest:
            self.board.point_along(self.run.right_series()[0])
            self.board.redraw()

    def action_skip(self) -> None:
        if self.number + 1 < len(self.lessons):
            self._open(self.number + 1)
            return
        offer = Question(
            "You are ready to play",
            "Try a game against easy bots. At the table, h gives a hint and ? shows the rules.",
            play="Play against easy",
            stay="Stay",
            leave="Leave",
        )
        self.app.push_screen(offer, self._offer_answered)

    def action_back(self) -> None:
        self._open(max(0, self.number - 1) if self.run.is_at_start else self.number)

    def _offer_answered(self, answer: str | None) -> None:
        self.wants_game = answer == "play"
        if answer in ("play", "leave"):
            self.close()

    def _open(self, number: int) -> None:
        self.number = number
        self.run = LessonRun(self._game, self.lessons[number])
        self._play([self.run.scene])

    def _play(self, scenes: Sequence[AnyScene]) -> None:
        self._coming = list(scenes)
        self._woken.set()

    def _is_reading(self) -> bool:
        return self.is_at_rest and isinstance(self.run.part, Read)

    def _panel_text(self) -> PanelText:
        titles = tuple(lesson.title for lesson in self.lessons)
        said = PanelText(titles, self.number, self._paint(self.run.text))
        if self.run.task:
            return replace(said, task=self._paint(self.run.task))
        if not self.run.is_at_end:
            return replace(said, onward="Go on")
        is_last = self.number + 1 == len(self.lessons)
        return replace(said, onward="Finish" if is_last else "Next lesson")
