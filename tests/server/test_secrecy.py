"""Games that differ only in what a viewer may not know send that viewer the same stream."""

import asyncio

import grpc
import pytest

from battletable.v1 import coach_service_pb2 as coach
from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable.v1.coach_service_pb2_grpc import CoachServiceStub
from battletable_games.battle_of import position as battle
from battletable_games.red_cliffs.position import position as cliffs
from battletable_games.registry import GAMES
from battletable_server.players import tokens
from tests.server.staging import staged
from tests.server.web.channel import served_by
from tests.support.coaching import LocalCoach, use_small_budgets

NO_CLOCKS = {"decision": {}, "claim": {}}


async def heard_by_others(form, data_dir, game_id, state, script):
    """Every byte sent to seat 0, after its token, and to a spectator; and by the coach."""
    game = GAMES[game_id]
    async with served_by(form, data_dir, games=staged(state, game_id), coach=LocalCoach) as wire:
        table_id = (await wire.create(game_id, timers=NO_CLOCKS, hints=True)).table.id
        spectator = wire.watch(table_id)
        await spectator.next("table")
        seats = [await wire.join(table_id), await wire.join(table_id)]
        task = wire.server.lobby.find(table_id, None)

        async def game_at_rest():
            while await task.ask(lambda table, now: table.due() <= now):
                pass
            return task.table.driver(0).live

        for seat, text in script:
            prompt = (await game_at_rest()).prompts[seat]
            option_id = prompt.moves.index(game.parse_move(text)) + 1
            outcome = await wire.answer(seats[seat].token, prompt.id, option_id, prompt.interrupt)
            assert outcome == "accepted"
        prompt = (await game_at_rest()).prompts.get(0)
        coached = await told_by_coach(CoachServiceStub(wire.channel), table_id, seats[0], prompt)
        await pause_hand_over_and_resign(wire, table_id, *seats)
        return [*await asyncio.gather(*map(until_the_end, (seats[0], spectator))), coached]


async def pause_hand_over_and_resign(wire, table_id, viewer, other):
    await wire.tables.Pause(tables.PauseRequest(token=viewer.token))
    asker = wire.knock(table_id=table_id, seat=1, name="Cy", ask_for_seat=True)
    await asker.next("heartbeat")
    await wire.lobby.DecideSeatRequest(lobby.DecideSeatRequestRequest(token=other.token, id=1))
    offer = await wire.lobby.OfferSeat(lobby.OfferSeatRequest(token=other.token))
    newcomer = await wire.join(table_id, seat_code=offer.code, name="Di")
    await wire.tables.Resume(tables.ResumeRequest(token=newcomer.token))
    await wire.tables.Resign(tables.ResignRequest(token=newcomer.token))


async def told_by_coach(stub, table_id, seat, prompt):
    told = []
    for moment in ({"token": seat.token}, {"table_id": table_id}):
        told.append(shown := await stub.Preview(coach.PreviewRequest(moment=moment)))
        for name in ["seat:1", *(spot.spot for spot in shown.spots)]:
            told.append(await stub.Explain(coach.ExplainRequest(moment=moment, spot=name)))
    if prompt:
        told.append(await stub.Hint(coach.HintRequest(token=seat.token, prompt_id=prompt.id)))
    return told


async def until_the_end(follower):
    heard = []
    while (message := await follower.call.read()) is not grpc.aio.EOF:
        if not message.HasField("heartbeat"):
            heard.append(message.SerializeToString())
    return heard


def red(hand, **changes):
    return cliffs("R2 G5 W9", hand, **{"b": "B7", "draw": "R6 W3 G6 B3 R1", **changes})


def lanes(hand, line="5S 7C 3C 2D", **changes):
    return battle.position(("9D 2C 6C 4H", line), ("3S 8H", hand), draw="AS AH AD AC", **changes)


def deployment(*cards):
    return [(1, f"deploy {lane} {card}") for lane, card in enumerate(cards, 1)]


TWINS = {
    "nobody could Peng, or somebody passed": (
        "red-cliffs",
        (red("B1 W4 G8", peng=True), [(0, "discard R2 C")]),
        (red("R7 G7 G8", peng=True), [(1, "pass"), (0, "discard R2 C")]),
    ),
    "another seat's turn, with or without a set in hand": (
        "red-cliffs",
        (red("B1 W4 G8 R9", active_seat=1, draw="B2 B3 B4 G6"), [(1, "discard R9 C"), (1, "end")]),
        (red("G1 G2 G3 R9", active_seat=1, draw="W1 W2 W3 G6"), [(1, "discard R9 C"), (1, "end")]),
    ),
    "deployment": (
        "battle-of",
        (battle.dealt(("2C 3C 4C 5C 6C", "2H 3H 4H 5H 6H")), deployment("2H", "3H", "4H")),
        (battle.dealt(("2C 3C 4C 5C 6C", "9S 10S JS QS KS")), deployment("KS")),
    ),
    "Combat Power face down": (
        "battle-of",
        (lanes("6H 10S", active_seat=1), [(1, "attack 2 2"), (1, "power 6H")]),
        (lanes("KD 4S", active_seat=1), [(1, "attack 2 2"), (1, "power KD")]),
    ),
}


@pytest.fixture(params=["grpc", "page", "curl"])
def form(request, monkeypatch):
    monkeypatch.setattr(tokens, "new_table_id", lambda length: "TWIN")
    use_small_budgets(monkeypatch)
    return request.param


@pytest.mark.parametrize("case", TWINS)
async def test_twin_games_send_the_same_bytes(tmp_path, form, case):
    game_id, one, other = TWINS[case]
    heard = await heard_by_others(form, tmp_path / "one", game_id, *one)
    assert heard == await heard_by_others(form, tmp_path / "other", game_id, *other)
    assert all(heard)


async def test_the_comparison_sees_a_difference_that_is_public(tmp_path, form):
    state = red("R7 G7 G8", peng=True)
    passed = await heard_by_others(form, tmp_path / "one", "red-cliffs", state, [(1, "pass")])
    claim = [(1, "peng R7 G7 B7 from B keep R7")]
    claimed = await heard_by_others(form, tmp_path / "other", "red-cliffs", state, claim)
    assert all(one != other for one, other in zip(passed, claimed, strict=True))
