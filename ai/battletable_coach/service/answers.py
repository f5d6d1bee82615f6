"""The answers that need no search. A bad request raises `GameError`."""

from collections.abc import Sequence

from google.protobuf.message import Message

from battletable.v1 import coach_service_pb2 as pb
from battletable.v1.update_pb2 import GameResult, Update
from battletable_coach.game_coach import find_coach
from battletable_coach.lesson import LEARNER, Do
from battletable_coach.picker import find_picker
from battletable_coach.service import moments
from battletable_games.errors import GameError
from battletable_games.registry import find_game
from battletable_games.scene import AnyScene

#: A preview's own `picks` are never more than a dozen.
_MOST_PICKS = 64


def answer(request: Message, update: bytes, fresh: int, record: str) -> Message:
    match request:
        case pb.PreviewRequest(picks=picks):
            if len(picks) > _MOST_PICKS:
                raise GameError(
                    f"There are more than {_MOST_PICKS} picks. Send the last response's `picks`, "
                    "and the new one."
                )
            scene = _scene(request.moment, update, fresh, record)
            return find_picker(scene.game.id)(scene).preview(picks)
        case pb.ExplainRequest(spot=spot):
            scene = _scene(request.moment, update, fresh, record)
            picker = find_picker(scene.game.id)(scene)
            heading, body = picker.explain(spot)
            return pb.ExplainResponse(section=pb.Section(heading=heading, body=picker.write(body)))
        case pb.GetGuideRequest():
            return _guide(request)
        case pb.PlayLessonRequest():
            return _lesson(request.moment)
    assert isinstance(request, pb.ReplayRequest)
    return _replay(request, record)


def picks_for(scene: AnyScene, series: Sequence[int]) -> list[str]:
    picker = find_picker(scene.game.id)(scene)
    picker.point_along(series)
    return picker.picks()


def _scene(moment: pb.Moment, update: bytes, fresh: int, record: str) -> AnyScene:
    if update:
        return moments.table_scene(update, fresh)
    if record:
        return moments.replay_scene(moments.timeline_of(record), moment.replay)
    followed = moments.follow_lesson(moment.lesson)
    if not followed.scenes:
        raise GameError("The lesson objected to the last step. Drop it.")
    return followed.scenes[-1]


def _guide(request: pb.GetGuideRequest) -> pb.GetGuideResponse:
    game = find_game(request.game)
    rules, coach = game.read_rules(request.rules), find_coach(game.id)
    write = find_picker(game.id).write
    return pb.GetGuideResponse(
        sections=[pb.Section(heading=name, body=write(body)) for name, body in coach.guide(rules)],
        rulebook=game.rulebook_text(rules),
        rule_changes=game.rule_changes(rules),
        lessons=[lesson.title for lesson in coach.lessons],
    )


def _lesson(moment: pb.LessonMoment) -> pb.PlayLessonResponse:
    run, scenes, objection = moments.follow_lesson(moment)
    write, has_task = find_picker(run.scene.game.id).write, isinstance(run.part, Do)
    return pb.PlayLessonResponse(
        updates=[moments.update_of(s, len(s.history) - s.fresh, [LEARNER]) for s in scenes],
        text=write(run.text),
        task=write(run.task),
        objection=write(objection or ""),
        solution=picks_for(run.scene, run.right_series()[0]) if has_task else (),
        finished=run.is_at_end,
    )


def _replay(request: pb.ReplayRequest, record: str) -> pb.ReplayResponse:
    timeline, moment = moments.timeline_of(record), request.moment
    step, scene = moments.replay_step(timeline, moment.step), moments.replay_scene(timeline, moment)
    viewer, first_new = moments.replay_viewer(timeline, moment), 0
    if request.HasField("after_step") and 0 <= request.after_step <= step:
        first_new = request.after_step + 1
    open_views = [Update() for _ in scene.open_views]
    for view, update in zip(scene.open_views, open_views, strict=True):
        scene.game.write_view(view, update)
    # A record does not say who was a bot.
    shown = moments.update_of(scene, len(scene.history), range(len(scene.seats)))
    timeline.write_events(range(first_new, step + 1), viewer, shown)
    if step == timeline.last and (resigned := timeline.record.resigned_seat) is not None:
        shown.result.CopyFrom(
            GameResult(winning_seats=timeline.record.winners, resigned_seat=resigned)
        )
    return pb.ReplayResponse(
        step=step,
        update=shown,
        played_option_id=scene.moves.index(timeline.move_after(step)) + 1 if scene.prompt else 0,
        open_views=open_views,
        label=str(timeline.dates[step]),
        stops=timeline.stops(viewer, moment.open_hands),
        turn_starts=timeline.turn_starts(),
        round_starts=timeline.round_starts(),
    )
