"""Games that differ only in what a viewer may not know send that viewer the same stream."""

import asyncio

import pytest

from battletable.v1 import table_service_pb2 as tables
from battletable_games.battle_of import position as battle
from battletable_games.red_cliffs.position import position as cliffs
from battletable_games.registry import GAMES
from battletable_server.players import tokens
from tests.server.staging import staged
from tests.server.wire import served

NO_CLOCKS = {"decision": {}, "claim": {}}


async def heard_by_others(data_dir, game_id, state, script):
    """Every byte sent to seat 0, after its token, and to a spectator."""
    game = GAMES[game_id]
    async with served(data_dir, games=staged(state, game_id)) as wire:
        table_id = (await wire.create(game_id, timers=NO_CLOCKS)).table.id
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
        await game_at_rest()
        await wire.tables.Say(tables.SayRequest(token=seats[0].token, text="The end"))
        return await asyncio.gather(*map(until_chat, (seats[0], spectator)))


async def until_chat(follower):
    heard = []
    while not (message := await follower.call.read()).HasField("chat"):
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


@pytest.mark.parametrize("case", TWINS)
async def test_twin_games_send_the_same_bytes(tmp_path, monkeypatch, case):
    monkeypatch.setattr(tokens, "new_table_id", lambda length: "TWIN")
    game_id, one, other = TWINS[case]
    heard = await heard_by_others(tmp_path / "one", game_id, *one)
    assert heard == await heard_by_others(tmp_path / "other", game_id, *other)
    assert all(heard)


async def test_the_comparison_sees_a_difference_that_is_public(tmp_path, monkeypatch):
    monkeypatch.setattr(tokens, "new_table_id", lambda length: "TWIN")
    state = red("R7 G7 G8", peng=True)
    passed = await heard_by_others(tmp_path / "one", "red-cliffs", state, [(1, "pass")])
    claim = [(1, "peng R7 G7 B7 from B keep R7")]
    claimed = await heard_by_others(tmp_path / "other", "red-cliffs", state, claim)
    assert passed[0] != claimed[0] and passed[1] != claimed[1]
