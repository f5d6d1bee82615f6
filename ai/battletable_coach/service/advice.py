"""Hints and reviews. Each search is given one seat's whole update, and nothing else of a game."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from battletable.v1 import coach_service_pb2 as pb
from battletable_ai import Budget
from battletable_coach import hints
from battletable_coach.options import RatedOption
from battletable_coach.review import HOW_IT_IS_JUDGED, Findings, Judgement
from battletable_coach.searches import Advice, RunInWorker, advise, weigh
from battletable_coach.service import moments
from battletable_coach.service.answers import picks_for
from battletable_games.messages import whole_update
from battletable_games.scene import AnyScene


async def hint(run: RunInWorker, idle_workers: int, update: bytes) -> pb.HintResponse:
    budgets = hints.BUDGET, hints.LATER_MOVE_BUDGET
    advice = await advise(run, idle_workers, await run(_game_alone, update), *budgets)
    response: pb.HintResponse = await run(_hint_response, update, advice)
    return response


def _game_alone(update: bytes) -> bytes:
    """Without the table's id and its people's comings and goings, which would change the seed."""
    return whole_update(moments.table_scene(update, 0)).SerializeToString()


def _hint_response(update: bytes, advice: Sequence[Advice]) -> pb.HintResponse:
    scene = moments.table_scene(update, 0)
    return pb.HintResponse(options=[_written(scene, each) for each in hints.rate(scene, advice)])


def judge(record: str, seat: int, number: int, budget: Budget, among: Sequence[int]) -> Judgement:
    findings = _findings(record, seat)
    update = whole_update(findings.scene(number)).SerializeToString()
    return findings.judgement(number, weigh(update, budget, among), confirmed=bool(among))


def review(
    record: str, seat: int, judgements: Mapping[int, Judgement], complete: bool
) -> pb.ReviewResponse:
    findings = _findings(record, seat)
    findings.judgements = dict(judgements)
    count = len(findings.moments)
    return pb.ReviewResponse(
        decisions=[_decision(findings, number, judgements.get(number)) for number in range(count)],
        mistakes=findings.mistakes(),
        even_chance=findings.even_chance,
        final_chance=findings.chances()[count],
        complete=complete,
        method=HOW_IT_IS_JUDGED,
    )


@lru_cache(maxsize=8)
def _findings(record: str, seat: int) -> Findings:
    timeline = moments.timeline_of(record)
    moments.check_seat(timeline, seat)
    return Findings(timeline, seat)


@lru_cache(maxsize=2048)
def _decision(
    findings: Findings, number: int, judgement: Judgement | None
) -> pb.ReviewResponse.Decision:
    step = findings.moments[number]
    label = str(findings.timeline.dates[step])
    if judgement is None:
        return pb.ReviewResponse.Decision(step=step, label=label)
    scene, options = findings.scene(number), findings.options(number)
    return pb.ReviewResponse.Decision(
        step=step,
        label=label,
        played=_written(scene, options[-1]),
        best=_written(scene, options[0]),
        grade=judgement.grade if judgement.is_mistake else "",
        remark=findings.remark(number),
    )


def _written(scene: AnyScene, option: RatedOption) -> pb.RatedOption:
    return pb.RatedOption(
        option_id=scene.moves.index(option.moves[0]) + 1,
        chance=option.chance,
        reason=option.reason,
        label=option.name,
        about_equal=option.as_good,
        picks=picks_for(scene, option.moves),
    )
