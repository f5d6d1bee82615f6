import random

import pytest

from battletable.v1.coach_service_pb2 import LessonMoment, PlayLessonRequest
from battletable_coach.game_coach import find_coach
from battletable_coach.lesson import Read
from battletable_coach.lesson_run import LessonRun
from battletable_coach.service.answers import answer
from battletable_coach.service.moments import follow_lesson
from battletable_games.errors import GameError
from battletable_games.manifest import manifests
from battletable_games.registry import GAMES, find_game


@pytest.mark.parametrize("game_id", manifests())
def test_every_right_move_is_offered_and_lets_the_lesson_go_on(game_id):
    game = find_game(game_id)
    for lesson in find_coach(game_id).lessons:
        assert isinstance(lesson.script[-1], Read)
        endings = 0
        paths = [[]]
        while paths and endings < 200:
            path, run = paths.pop(), LessonRun(game, lesson)
            for series in path:
                run.go_on(*series)
            if run.is_at_end:
                endings += 1
            elif isinstance(run.part, Read):
                paths.append([*path, []])
            else:
                paths += [[*path, series] for series in run.right_series()]
        assert endings


@pytest.mark.parametrize("game_id", GAMES)
def test_any_steps_from_a_client_are_played_objected_to_or_refused(game_id):
    """Series that are cut short, doubled or mixed up too."""
    rng, game, outcomes = random.Random(1), GAMES[game_id], set()
    for number in range(len(find_coach(game_id).lessons)):
        moment = LessonMoment(game=game_id, lesson=number)
        while not (run := follow_lesson(moment).run).is_at_end:
            right = run.right_series()[0] if run.task else []
            for _ in range(10 * bool(right)):
                series = rng.choices([*right * 3, *run.scene.moves], k=rng.randint(1, 3))
                steps = [*moment.steps, ", ".join(map(game.format_move, series))]
                request = PlayLessonRequest(
                    moment={"game": game_id, "lesson": number, "steps": steps}
                )
                try:
                    outcomes.add(bool(answer(request, b"", 0, "").updates))
                except GameError:
                    outcomes.add("refused")
            moment.steps.append(", ".join(map(game.format_move, right)))
    assert outcomes >= {True, False}
