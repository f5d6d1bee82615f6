import pytest

from battletable_coach.game_coach import find_coach
from battletable_coach.lesson import Read
from battletable_coach.lesson_run import LessonRun
from battletable_games.manifest import manifests
from battletable_games.registry import find_game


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
