"""CoachService on a real server, with the real coach and its workers."""

import asyncio
import subprocess
import sys

import psutil
import pytest

from battletable.v1 import coach_service_pb2 as pb
from battletable.v1 import table_service_pb2 as tables
from battletable.v1.coach_service_pb2_grpc import CoachServiceStub
from battletable_coach.service.pooled import PooledCoach
from battletable_server.limits import Limits
from tests.server.wire import play_out, refused, served
from tests.support.coaching import every_game, use_small_budgets

NO_CLOCKS = {"decision": {}, "claim": {}}
SHORT = {
    "red-cliffs": {"red_cliffs": {"max_rounds": 1, "max_turns": 6}},
    "battle-of": {"battle_of": {"points_to_win": 1}},
}


@pytest.fixture
async def wire(tmp_path, monkeypatch):
    use_small_budgets(monkeypatch)
    async with served(tmp_path, coach=PooledCoach) as wire:
        wire.coach = CoachServiceStub(wire.channel)
        yield wire


def text(prose):
    return "".join(span.text for span in prose.spans)


async def deploying(wire, **fields):
    table_id, (seat, _) = await wire.seated_game("battle-of", timers=NO_CLOCKS, **fields)
    while not (update := await seat.next("update")).HasField("prompt"):
        pass
    return table_id, seat, update


async def test_a_hints_picks_preview_a_series_that_the_table_accepts(wire):
    _, seat, update = await deploying(wire, hints=True)
    asked = {"prompt_id": update.prompt.id}
    best, *others = (await wire.coach.Hint(pb.HintRequest(token=seat.token, **asked))).options
    assert best.reason and others and 0 < best.chance < 1
    request = pb.PreviewRequest(moment={"token": seat.token}, picks=best.picks, **asked)
    shown = await wire.coach.Preview(request)
    assert (shown.revision, shown.prompt_id) == (update.revision, update.prompt.id)
    confirm = shown.buttons[0]
    assert (confirm.option_id, len(confirm.later_moves)) == (best.option_id, 3)
    assert await wire.answer(seat.token, update.prompt.id, confirm.option_id) == "accepted"
    await refused(wire.coach.Preview(request), "STALE_PROMPT")
    await refused(wire.coach.Hint(pb.HintRequest(token=seat.token, **asked)), "STALE_PROMPT")


async def test_a_game_in_play_gives_no_forbidden_hint_no_hand_and_no_replay(wire):
    table_id, seat, update = await deploying(wire)
    hint = pb.HintRequest(token=seat.token, prompt_id=update.prompt.id)
    await refused(wire.coach.Hint(hint), "NOT_NOW", "no hints")
    replay = {"table_id": table_id, "seat": 1, "open_hands": True}
    await refused(wire.coach.Replay(pb.ReplayRequest(moment=replay)), "NOT_NOW")
    await refused(wire.coach.Preview(pb.PreviewRequest(moment={"replay": replay})), "NOT_NOW")
    await refused(wire.coach.Review(pb.ReviewRequest(table_id=table_id)), "NOT_NOW")
    watched = await wire.coach.Preview(pb.PreviewRequest(moment={"table_id": table_id}))
    assert "to deploy" in text(watched.instruction)
    assert not any(spot.spot.startswith("hand:") for spot in watched.spots)


@every_game
async def test_every_lesson_is_finished_by_its_solutions(wire, game_id):
    guide = await wire.coach.GetGuide(pb.GetGuideRequest(game=game_id))
    assert guide.sections and guide.rulebook and len(guide.lessons) > 3
    for number in range(len(guide.lessons)):
        moment = pb.LessonMoment(game=game_id, lesson=number)
        while not (
            rest := await wire.coach.PlayLesson(pb.PlayLessonRequest(moment=moment))
        ).finished:
            assert text(rest.text) and not rest.HasField("objection")
            assert rest.updates[-1].HasField("prompt") == rest.HasField("task")
            request = pb.PreviewRequest(moment={"lesson": moment}, picks=rest.solution)
            shown = await wire.coach.Preview(request)
            assert shown.prompt_id == rest.updates[-1].prompt.id
            sending = sorted((b for b in shown.buttons if b.notation), key=lambda b: not b.chosen)
            moment.steps.append(sending[0].notation if sending else "")


async def test_a_lesson_says_why_another_move_will_not_do(wire):
    moment = {"game": "red-cliffs", "steps": ["", "discard B1 B"]}
    rest = await wire.coach.PlayLesson(pb.PlayLessonRequest(moment=moment))
    assert "no set can follow a discard" in text(rest.objection) and not rest.updates


@every_game
async def test_a_finished_game_is_replayed_as_it_was_seen_and_reviewed(wire, game_id):
    table_id, seats = await wire.seated_game(game_id, rules=SHORT[game_id], seed=1)
    await play_out(seats)

    def replay(step, **fields):
        moment = {"table_id": table_id, "seat": 0, "step": step}
        return wire.coach.Replay(pb.ReplayRequest(moment=moment, **fields))

    first = await replay(0)
    rest = await replay(10**6, after_step=0)
    assert [*first.update.events, *rest.update.events] == seats[0].events
    assert rest.step == rest.stops[-1] and rest.update.HasField("result")

    reports = [each async for each in wire.coach.Review(pb.ReviewRequest(table_id=table_id))]
    assert [each.complete for each in reports] == [False] * (len(reports) - 1) + [True]
    assert len(reports[-1].decisions) > 2
    for decision in reports[-1].decisions:
        assert (await replay(decision.step)).played_option_id == decision.played.option_id > 0
    await refused(wire.coach.Review(pb.ReviewRequest(table_id=table_id, seat=2)), "BAD_ARGUMENT")


async def test_a_pause_withholds_the_prompt_and_a_resigned_game_has_its_result(wire):
    table_id, seat, _ = await deploying(wire)
    await wire.tables.Pause(tables.PauseRequest(token=seat.token))
    assert not (await wire.coach.Preview(pb.PreviewRequest(moment={"token": seat.token}))).prompt_id
    await wire.tables.Resume(tables.ResumeRequest(token=seat.token))
    await wire.tables.Resign(tables.ResignRequest(token=seat.token))
    end = await wire.coach.Replay(pb.ReplayRequest(moment={"table_id": table_id, "step": 99}))
    assert end.update.result.winning_seats == [1] and end.update.result.HasField("resigned_seat")
    *_, last = [each async for each in wire.coach.Review(pb.ReviewRequest(table_id=table_id))]
    assert last.complete and not last.decisions
    over = await wire.coach.Preview(pb.PreviewRequest(moment={"token": seat.token}))
    assert text(over.instruction) == "The game is over."


async def test_the_guide_follows_the_rules_asked_for(wire):
    guide = await wire.coach.GetGuide(
        pb.GetGuideRequest(game="battle-of", rules=SHORT["battle-of"])
    )
    assert "first to 1 point wins" in text(guide.sections[0].body) and guide.rule_changes


async def test_bad_requests_are_refused_with_their_cause(wire):
    _, seat, update = await deploying(wire)
    at_seat = {"moment": {"token": seat.token}}
    waiting = {"table_id": (await wire.create()).table.id}
    await refused(wire.coach.Preview(pb.PreviewRequest(moment=waiting)), "NOT_NOW", "not started")
    await refused(wire.coach.Hint(pb.HintRequest(token="NOPE.nope")), "BAD_TOKEN")
    picks = {"prompt_id": update.prompt.id, **at_seat}
    for request, words in [
        (pb.PreviewRequest(), "`moment` is empty"),
        (pb.PreviewRequest(picks=["own:9"], **picks), "no spot or option 'own:9'"),
        (pb.PreviewRequest(picks=["back"] * 65, **picks), "more than 64 picks"),
        (pb.ExplainRequest(spot="card:B7", **at_seat), "B7"),
        (pb.GetGuideRequest(game="chess"), "no game 'chess'"),
        (pb.GetGuideRequest(game="red-cliffs", rules=SHORT["battle-of"]), "rules"),
        (pb.PlayLessonRequest(moment={"game": "battle-of", "lesson": -1}), "no lesson -1"),
        (pb.PlayLessonRequest(moment={"game": "red-cliffs", "steps": ["end"]}), "only to be read"),
        (pb.PlayLessonRequest(moment={"game": "red-cliffs", "steps": ["", ""]}), "on offer"),
        (pb.PlayLessonRequest(moment={"game": "red-cliffs", "steps": ["", "x"]}), "'x'"),
    ]:
        method = getattr(wire.coach, type(request).__name__.removesuffix("Request"))
        await refused(method(request), "BAD_ARGUMENT", words)


async def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(tmp_path):
    request, others = pb.GetGuideRequest(game="battle-of"), set(psutil.Process().children())
    async with served(tmp_path, coach=PooledCoach) as wire:
        coach = CoachServiceStub(wire.channel)
        asking = coach.GetGuide(request)
        while not (workers := set(psutil.Process().children()) - others):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        workers.pop().kill()
        await refused(asking, "INTERNAL")
        assert (await coach.GetGuide(request)).lessons
    assert set(psutil.Process().children()) <= others


class HeldCoach:
    """Answers only when it is let go."""

    def __init__(self):
        self.let_go, self.working = asyncio.Event(), 0

    async def answer(self, request):
        self.working += 1
        await self.let_go.wait()
        return pb.GetGuideResponse()

    async def hint(self, update):
        return pb.HintResponse()

    async def close(self):
        pass


async def test_a_peer_gets_one_worker_at_a_time_a_short_queue_and_so_many_searches(tmp_path):
    held, limits = HeldCoach(), Limits(coach_calls_per_peer=3, searches_per_minute=2)
    async with served(tmp_path, coach=lambda: held, limits=limits) as wire:
        coach = CoachServiceStub(wire.channel)
        calls = [
            asyncio.ensure_future(coach.GetGuide(pb.GetGuideRequest(game="battle-of")))
            for _ in range(4)
        ]
        (turned_away,), waiting = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
        await refused(turned_away, "LIMIT", "coach_calls_per_peer=3")
        assert held.working == 1
        held.let_go.set()
        await asyncio.gather(*waiting)

        _, seat, update = await deploying(wire, hints=True)
        hint = pb.HintRequest(token=seat.token, prompt_id=update.prompt.id)
        await asyncio.gather(coach.Hint(hint), coach.Hint(hint))
        await refused(coach.Hint(hint), "LIMIT", "searches_per_minute=2")


def test_the_servers_process_imports_no_numpy_and_no_games_coach():
    script = (
        "import sys; from battletable_cli.processes.hosting import product_config; "
        "product_config(data_dir=None).coach(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "battletable_coach.service.pooled" in modules
    assert not {"numpy", "battletable_coach.red_cliffs", "uvicorn"} & set(modules)
