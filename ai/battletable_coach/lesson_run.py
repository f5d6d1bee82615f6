"""One lesson being played: its script, followed on the real rules."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from battletable_coach.lesson import LEARNER, Advance, Do, Lesson, Other, Read
from battletable_games.chance_sources import SeededChance
from battletable_games.game import AnyGame
from battletable_games.playthrough import Playthrough, SceneBuilder
from battletable_games.prose import (
    Prose,
    marked,
)
from battletable_games.scene import AnyScene

_prompt_ids = count(1)


class LessonRun:
    """Rests at a `Read` or a `Do`, whose scene is `scene`."""

    def __init__(self, game: AnyGame, lesson: Lesson) -> None:
        self.lesson = lesson
        self._play = Playthrough(game, lesson.position(), SeededChance(lesson.seed))
        self._told = 0
        rules = game.default_rules if lesson.rules is None else lesson.rules
        self._builder = SceneBuilder(game, rules, lesson.names, LEARNER)
        self._index = -1
        self.scene = self._play_on()[-1]

    @property
    def part(self) -> Read | Do:
        part = self.lesson.script[self._index]
        assert isinstance(part, Read | Do)
        return part

    @property
    def text(self) -> Prose:
        return marked(self.part.text)

    @property
    def task(self) -> Prose:
        """Empty while there is only something to read."""
        return marked(self.part.task) if isinstance(self.part, Do) else ""

    @property
    def is_at_start(self) -> bool:
        return self._index == 0

    @property
    def is_at_end(self) -> bool:
        return self._index == len(self.lesson.script) - 1

    def right_series(self) -> list[list[int]]:
        """Each move or series of moves that would do, the one to show first."""
        part = self.part
        if not isinstance(part, Do) or not part.right:
            return [[move] for move in self.scene.moves]
        return [self._series(text) for text in part.right]

    def objection(self, move: int, *then: int) -> Prose | None:
        """Why this is not the move or the series to make, or None if it is."""
        part, made = self.part, {move, *then}
        if not isinstance(part, Do) or not part.right or made in map(set, self.right_series()):
            return None
        for text, reason in part.wrong.items():
            if set(self._series(text)) == made:
                return marked(reason)
        otherwise = part.otherwise
        return marked(otherwise if isinstance(otherwise, str) else otherwise(self.scene, move))

    def go_on(self, *moves: int) -> Sequence[AnyScene]:
        """Finish a `Read`, or a `Do` with its moves. Gives each scene up to the next rest."""
        for move in moves:
            self._play.play(LEARNER, move)
        scenes = self._play_on()
        self.scene = scenes[-1]
        return scenes

    def _series(self, text: str) -> list[int]:
        return [self._play.game.parse_move(move.strip()) for move in text.split(",")]

    def _play_on(self) -> list[AnyScene]:
        play = self._play
        scenes: list[AnyScene] = []
        while True:
            self._index += 1
            part = self.lesson.script[self._index]
            if isinstance(part, Do | Other):
                seat = part.seat if isinstance(part, Other) else LEARNER
                while seat not in play.state.owing():
                    play.end_pause()
            if isinstance(part, Read | Do):
                return [*scenes, self._scene(asking=isinstance(part, Do))]
            if (scene := self._scene(asking=False)).fresh:
                scenes.append(scene)
            if isinstance(part, Advance):
                play.end_pause()
            else:
                play.play(part.seat, play.game.parse_move(part.move))

    def _scene(self, *, asking: bool) -> AnyScene:
        notices = self._play.notices
        scene = self._builder.scene(self._play.state, notices[self._told :], asking=asking)
        self._told = len(notices)
        # A board starts afresh when the id changes, so no two lessons may share one.
        prompt = scene.prompt and replace(scene.prompt, id=next(_prompt_ids))
        return replace(scene, prompt=prompt, hints=asking)
