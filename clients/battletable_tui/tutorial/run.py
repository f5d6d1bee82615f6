"""One lesson being played: its script, followed on the real rules. No screen is needed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from battletable_games.chance_sources import SeededChance
from battletable_games.game import AnyGame
from battletable_games.playthrough import SceneBuilder
from battletable_games.scene import AnyScene
from battletable_games.state import Notice
from battletable_tui.tutorial.lesson import LEARNER, Advance, Do, Lesson, Other, Read

_prompt_ids = count(1)


class LessonRun:
    """Rests at a `Read` or a `Do`, whose scene is `scene`."""

    def __init__(self, game: AnyGame, lesson: Lesson) -> None:
        self.lesson = lesson
        self._game = game
        self._state = lesson.position()
        self._chance = SeededChance(lesson.seed)
        rules = game.default_rules if lesson.rules is None else lesson.rules
        self._stage = SceneBuilder(game, rules, lesson.names, LEARNER)
        self._place = -1
        self.scene = self._play_on([])[-1]

    @property
    def step(self) -> Read | Do:
        step = self.lesson.script[self._place]
        assert isinstance(step, Read | Do)
        return step

    @property
    def is_at_start(self) -> bool:
        return self._place == 0

    @property
    def is_at_end(self) -> bool:
        return self._place == len(self.lesson.script) - 1

    def right_series(self) -> list[list[int]]:
        """Each move or series of moves that would do, the one to show first."""
        step = self.step
        if not isinstance(step, Do) or not step.right:
            return [[move] for move in self.scene.moves]
        return [self._series(text) for text in step.right]

    def objection(self, move: int, *then: int) -> str | None:
        """Why this is not the move or the series to make, or None if it is."""
        step, made = self.step, {move, *then}
        if not isinstance(step, Do) or not step.right or made in map(set, self.right_series()):
            return None
        for text, reason in step.wrong.items():
            if set(self._series(text)) == made:
                return reason
        if isinstance(step.otherwise, str):
            return step.otherwise
        return step.otherwise(self.scene, move)

    def go_on(self, *moves: int) -> Sequence[AnyScene]:
        """Finish a `Read`, or a `Do` with its moves. Gives each scene up to the next rest."""
        notices = [told for move in moves for told in self._state.play(LEARNER, move, self._chance)]
        scenes = self._play_on(notices)
        self.scene = scenes[-1]
        return scenes

    def _series(self, text: str) -> list[int]:
        return [self._game.parse_move(move.strip()) for move in text.split(",")]

    def _play_on(self, notices: list[Notice]) -> list[AnyScene]:
        state = self._state
        scenes: list[AnyScene] = []
        while True:
            self._place += 1
            step = self.lesson.script[self._place]
            if isinstance(step, Do | Other):
                seat = step.seat if isinstance(step, Other) else LEARNER
                while seat not in state.owing():
                    notices += state.proceed(self._chance)
            if isinstance(step, Read | Do):
                return [*scenes, self._scene(notices, asking=isinstance(step, Do))]
            if (scene := self._scene(notices, asking=False)).fresh:
                scenes.append(scene)
            if isinstance(step, Advance):
                notices = state.proceed(self._chance)
            else:
                notices = state.play(step.seat, self._game.parse_move(step.move), self._chance)

    def _scene(self, notices: list[Notice], *, asking: bool) -> AnyScene:
        scene = self._stage.scene(self._state, notices, asking=asking)
        # A board starts afresh when the id changes, so no two lessons may share one.
        prompt = scene.prompt and replace(scene.prompt, id=next(_prompt_ids))
        return replace(scene, prompt=prompt, hints=asking)
