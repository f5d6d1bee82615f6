"""Finds the scene that a request is about, and writes a scene as an update."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from battletable.v1 import coach_service_pb2 as pb
from battletable.v1 import table_pb2
from battletable.v1.update_pb2 import Update
from battletable_coach.game_coach import find_coach
from battletable_coach.lesson import Do
from battletable_coach.lesson_run import LessonRun
from battletable_coach.timeline import Timeline
from battletable_games.errors import GameError
from battletable_games.messages import OpenPrompt, read_scene, write_position
from battletable_games.prose import Prose
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES, find_game
from battletable_games.scene import AnyScene
from battletable_games.state import SPECTATOR

#: More than any lesson has, so that no two tasks share a prompt's id.
_STEPS_PER_LESSON = 100


class Followed(NamedTuple):
    run: LessonRun
    #: What the last step led to. The last is where the lesson rests.
    scenes: Sequence[AnyScene]
    #: Why the last step was not played.
    objection: Prose | None = None


#: The latest scenes at tables, each after the bytes of its rules and events.
_latest: deque[tuple[bytes, AnyScene]] = deque(maxlen=64)


def table_scene(whole_update: bytes, fresh: int) -> AnyScene:
    """Reading a long game's events is most of a preview's work, so only the new ones are read."""
    update, before = Update.FromString(whole_update), None
    told = update.table.rules.SerializeToString() + Update(events=update.events).SerializeToString()
    for place, (earlier, scene) in enumerate(_latest):
        if told.startswith(earlier):
            before = scene
            del _latest[place], update.events[: len(scene.history)]
            break
    scene = read_scene(find_game(update.table.game), update, update.table, before)
    _latest.appendleft((told, scene))
    return replace(scene, fresh=fresh)


@lru_cache(maxsize=8)
def timeline_of(record: str) -> Timeline:
    return Timeline(parse_record(record, GAMES))


def check_seat(timeline: Timeline, seat: int) -> None:
    if not 0 <= seat < (seats := len(timeline.record.names)):
        raise GameError(f"That game has no seat {seat}. Its seats are 0 to {seats - 1}.")


def replay_step(timeline: Timeline, step: int) -> int:
    if step < 0:
        raise GameError("A step cannot be negative. The deal is step 0.")
    return min(step, timeline.last)


def replay_viewer(timeline: Timeline, moment: pb.ReplayMoment) -> int:
    if not moment.HasField("seat"):
        return SPECTATOR
    check_seat(timeline, moment.seat)
    return moment.seat


def replay_scene(timeline: Timeline, moment: pb.ReplayMoment) -> AnyScene:
    step, viewer = replay_step(timeline, moment.step), replay_viewer(timeline, moment)
    asking = timeline.moves_next(step, viewer)
    return timeline.scene(step, viewer, asking=asking, open_hands=moment.open_hands)


def follow_lesson(moment: pb.LessonMoment) -> Followed:
    game = find_game(moment.game)
    lessons = find_coach(game.id).lessons
    if not 0 <= moment.lesson < len(lessons):
        raise GameError(f"There is no lesson {moment.lesson}. They are 0 to {len(lessons) - 1}.")
    run = LessonRun(game, lessons[moment.lesson])
    scenes: Sequence[AnyScene] = [run.scene]
    for number, step in enumerate(moment.steps, 1):
        series = _series(run, step, number)
        if series and (objection := run.objection(*series)) is not None:
            if number < len(moment.steps):
                raise GameError(f"The lesson objected to step {number}. Drop it.")
            return Followed(run, [], objection)
        scenes = run.go_on(*series)
    *earlier, last = scenes
    prompt_id = _STEPS_PER_LESSON * moment.lesson + len(moment.steps) + 1
    prompt = last.prompt and replace(last.prompt, id=prompt_id)
    return Followed(run, [*earlier, replace(last, prompt=prompt)])


def _series(run: LessonRun, step: str, number: int) -> list[int]:
    if run.is_at_end:
        raise GameError(f"The lesson ends before step {number}. Go on to the next one.")
    if not isinstance(run.part, Do):
        if step:
            raise GameError(f"Step {number} is only to be read. Send an empty string for it.")
        return []
    series = [run.scene.game.parse_move(move.strip()) for move in step.split(",") if step]
    if not series or series[0] not in run.scene.moves:
        raise GameError(f"Step {number} is no move that is on offer. Send an offer's `notation`.")
    return series


def update_of(scene: AnyScene, known_events: int, people: Sequence[int]) -> Update:
    """With its table, and the events after the first so many."""
    game, update = scene.game, Update()
    table, over = update.table, scene.winners is not None
    table.game, table.hints = game.id, scene.hints
    table.status = table_pb2.TABLE_STATUS_FINISHED if over else table_pb2.TABLE_STATUS_PLAYING
    table.team_size = len(scene.seats) // len({seat.side for seat in scene.seats})
    table.rules.CopyFrom(game.write_rules(scene.rules))
    for seat in scene.seats:
        occupant = table_pb2.OCCUPANT_PERSON if seat.number in people else table_pb2.OCCUPANT_BOT
        table.seats.add(number=seat.number, side=seat.side, name=seat.name, occupant=occupant)
    for told in scene.history[known_events:]:
        assert told.event is not None
        game.write_event(told.event, update.events.add(text=told.text))
    asked = scene.prompt
    prompt = OpenPrompt(asked.id, asked.interrupt, asked.moves) if asked else None
    write_position(game, scene.view, scene.names, update, prompt, scene.winners)
    return update
