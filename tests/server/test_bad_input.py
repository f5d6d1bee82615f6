"""Each wrong request is refused with its cause, and changes nothing."""

import re
from pathlib import Path

import grpc
import pytest

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_server.errors import Reason
from battletable_server.transports.grpc.statuses import STATUSES
from tests.server.staging import turn, window
from tests.server.wire import failure, host_bots, outcome_of, play_out, reason_of, refused, served

PROTOS = Path(__file__).parents[2] / "protos/battletable/v1"


def test_each_reason_has_the_status_that_the_protocol_names():
    comments = re.findall(
        r"// ([A-Z_]+)\. [^=]*?REFUSAL_REASON_(\w+) =", (PROTOS / "refusal.proto").read_text()
    )
    assert {reason.name: STATUSES[reason].name for reason in Reason} == {
        name: status for status, name in comments
    }


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"game": "chess"}, "no game 'chess'. The games are red-cliffs, battle-of"),
        ({"game": "x" * 20_000}, "no game 'xxx"),
        ({"game": "\x1b[2J"}, r"no game '\x1b[2J'"),
        ({"seats": 8}, "8 seats without teams"),
        ({"seats": 5, "team_size": 2}, "5 seats in teams of 2"),
        ({"seats": 0}, "`seats` is not set"),
        ({"seats": -1}, "-1 seats"),
        ({"seats": 2**31 - 1, "team_size": -5}, "cannot be played"),
        ({"game": "battle-of", "seats": 3}, "It takes 2 seats"),
        ({"game": "battle-of", "team_size": 2}, "in teams of 2"),
        ({"game": "battle-of", "rules": {"red_cliffs": {"long_game": True}}}, "rules"),
        ({"rules": {"battle_of": {"points_to_win": 3}}}, "another game"),
        ({"rules": {"red_cliffs": {"max_rounds": -3}}}, "max_rounds"),
        ({"starting_seat": 2}, "Seat 2 cannot start"),
        ({"bots": ["brilliant"]}, "no bot level 'brilliant'"),
        ({"bots": ["easy"] * 3}, "3 bots do not fit in 2 seats"),
        ({"pace": 7}, "no pace 7"),
        ({"timers": {"claim": {"seconds": -1}}}, "`claim` is -1 s"),
        ({"timers": {"away": {"seconds": 2**62}}}, "0 s to 24 hours"),
        ({"title": "two\nlines"}, "control character (U+000A)"),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_an_impossible_table_is_refused(wire, fields, words):
    error = await refused(wire.create(**fields), "BAD_ARGUMENT", words)
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert not (await wire.lobby.ListTables(lobby.ListTablesRequest())).tables


@pytest.mark.parametrize("table_id", ["", "NOPE", "'; DROP TABLE tables; --", "\0", "é" * 5000])
async def test_an_unknown_table_is_not_found(wire, table_id):
    for call in (wire.table, wire.join, wire.record):
        await refused(call(table_id), "UNKNOWN_TABLE", "Check the id")
    await refused(wire.watch(table_id).call, "UNKNOWN_TABLE")
    await refused(wire.stay(table_id).call, "UNKNOWN_TABLE")


async def test_a_table_id_may_be_typed_in_any_case(wire):
    table = (await wire.create()).table
    assert len(table.id) == 4
    assert (await wire.table(f" {table.id.lower()} ")).id == table.id


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\x1b[31m", "control character (U+001B)"),
        ("a\u202eb", "direction override (U+202E)"),
        ("x" * 501, "501 characters"),
    ],
)
async def test_names_and_chat_must_be_plain_text(wire, text, words):
    table = (await wire.create()).table
    await refused(wire.join(table.id, name=text), "BAD_ARGUMENT", words)
    await refused(host_bots(wire, name=text).call, "BAD_ARGUMENT", words)
    assert await wire.table(table.id) == table
    seat = await wire.join(table.id)
    say = wire.tables.Say(tables.SayRequest(token=seat.token, text=text))
    await refused(say, "BAD_ARGUMENT", words)


async def test_a_wrong_or_foreign_token_is_refused(wire):
    made = await wire.create()
    seat = await wire.join(made.table.id)
    foreign = await wire.join((await wire.create()).table.id)
    forged = f"{made.table.id}.{foreign.token.partition('.')[2]}"

    for token in ("nonsense", foreign.token, forged, seat.token[:-1], made.host_token):
        error = await refused(wire.join(made.table.id, token=token), "BAD_TOKEN", "`seated`")
        assert error.code() == grpc.StatusCode.UNAUTHENTICATED and token not in error.details()
    for token in ("", "nonsense", forged, made.table.id):
        assert await wire.answer(token, 1, 1) == "BAD_TOKEN"
        await refused(wire.lobby.LeaveTable(lobby.LeaveTableRequest(token=token)), "BAD_TOKEN")
        await refused(wire.lobby.StartTable(lobby.StartTableRequest(token=token)), "BAD_TOKEN")


async def test_each_answer_gets_one_reply_and_a_refusal_leaves_the_stream_open(tmp_path):
    async with served(tmp_path, games=turn()) as wire:
        _, (mover, other) = await wire.seated_game()
        prompt = (await mover.next("update")).prompt
        stream = wire.tables.Act()
        for token, prompt_id, option_id, outcome in [
            ("wrong", 1, 1, "BAD_TOKEN"),
            (other.token, 1, 1, "UNKNOWN_PROMPT"),
            (mover.token, 0, 1, "UNKNOWN_PROMPT"),
            (mover.token, 2, 1, "UNKNOWN_PROMPT"),
            (mover.token, 1, 0, "UNKNOWN_OPTION"),
            (mover.token, 1, len(prompt.options) + 1, "UNKNOWN_OPTION"),
            (mover.token, 1, 1, "accepted"),
            (mover.token, 1, 1, "accepted"),
            (mover.token, 1, 2, "STALE_PROMPT"),
            (mover.token, 1, 0, "STALE_PROMPT"),
        ]:
            request = tables.ActRequest(token=token, prompt_id=prompt_id, option_id=option_id)
            await stream.write(request)
            reply = await stream.read()
            assert (reply.prompt_id, outcome_of(reply)) == (prompt_id, outcome)
        await stream.done_writing()
        assert await stream.read() is grpc.aio.EOF
        assert len(wire.server.lobby.journal.steps(1)) == 2


async def test_an_answer_on_the_wrong_stream_names_the_right_one(tmp_path):
    async with served(tmp_path, games=window("can", "cannot")) as wire:
        _, (claimant, _) = await wire.seated_game()
        request = tables.ActRequest(token=claimant.token, prompt_id=1, option_id=1)
        reply = await wire.tables.Act(iter([request])).read()
        assert outcome_of(reply) == "WRONG_STREAM" and "on Interrupt" in reply.refusal.message


async def test_after_the_end_the_last_answer_is_accepted_again_and_another_is_stale(wire):
    _, seats = await wire.seated_game("battle-of", rules={"battle_of": {"points_to_win": 1}})
    await play_out(seats)
    prompt = next(update.prompt for update in seats[0].updates[::-1] if update.prompt.id)
    outcomes = [await wire.answer(seats[0].token, prompt.id, each.id) for each in prompt.options]
    assert outcomes.count("accepted") == 1 and set(outcomes) <= {"accepted", "STALE_PROMPT"}


@pytest.mark.parametrize("garbage", [b"\xff\xff\xff", b"\x0a\x02\xc3\x28"])
async def test_bytes_that_are_no_message_are_the_clients_fault(wire, garbage):
    create = wire.channel.unary_unary("/battletable.v1.LobbyService/CreateTable")
    await refused(create(garbage), "BAD_ARGUMENT", "not a well-formed CreateTableRequest")
    act = wire.channel.stream_stream("/battletable.v1.TableService/Act")
    replies = [tables.ActResponse.FromString(raw) async for raw in act(iter([garbage, b""]))]
    assert list(map(outcome_of, replies)) == ["BAD_ARGUMENT", "BAD_TOKEN"]


async def test_a_call_without_a_request_is_refused(wire):
    create = wire.channel.stream_unary("/battletable.v1.LobbyService/CreateTable")
    await refused(create(iter([])), "BAD_ARGUMENT", "without a request")


async def test_an_unknown_method_is_unimplemented(wire):
    error = await failure(wire.channel.unary_unary("/battletable.v1.LobbyService/Cheat")(b""))
    assert (error.code(), reason_of(error)) == (grpc.StatusCode.UNIMPLEMENTED, None)


async def test_a_newcomers_mistakes_are_explained(wire):
    await refused(wire.tables.Say(tables.SayRequest(text="Hi")), "BAD_TOKEN", "No token")
    early = await wire.join((await wire.create()).table.id)
    request = tables.ActRequest(token=early.token, prompt_id=1, option_id=1)
    assert "has not started" in (await wire.tables.Act(iter([request])).read()).refusal.message
    start = wire.lobby.StartTable(lobby.StartTableRequest(token=early.token))
    await refused(start, "NOT_HOST", "CreateTable's `host_token`")


async def test_a_negative_revision_is_refused_and_takes_no_seat(wire):
    table = (await wire.create()).table
    await refused(wire.join(table.id, after_revision=-1), "BAD_ARGUMENT", "after_revision")
    assert await wire.table(table.id) == table


@pytest.mark.parametrize(
    ("fields", "reason", "words"),
    [
        ({"key": "guess"}, "BAD_TOKEN", "leave it empty"),
        ({"capacity": 0}, "BAD_ARGUMENT", "at least 1"),
        ({"levels": ["brilliant"]}, "BAD_ARGUMENT", "easy, normal"),
    ],
)
async def test_a_bad_bot_host_is_refused(wire, fields, reason, words):
    await refused(host_bots(wire, **fields).call, reason, words)
