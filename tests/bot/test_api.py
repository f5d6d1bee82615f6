import asyncio
import inspect

import pytest

import battletable_bot
from battletable.v1.table_pb2 import OCCUPANT_EMPTY
from battletable_ai.arena.entrants import parse_bot
from battletable_ai.arena.match import Match
from battletable_ai.arena.referee import play_scheduled
from battletable_bot import BotError, play
from battletable_bot.arena_entrant import function_entrant
from battletable_bot.seat import play_seats
from battletable_client.table_client import SeatClient
from battletable_games.errors import SetupError
from tests.support.running_server import running_server
from tests.support.tables import connected, first_option, new_table, running, table_now, until


def first(view, prompt):
    return prompt.options[0]


def test_the_offered_names_stay():
    assert set(battletable_bot.__all__) >= {"BotError", "PromptOption", "Prompt", "View", "play"}
    parameters = ["choose", "address", "table", "name", "password", "tls_ca"]
    assert list(inspect.signature(play).parameters)[:6] == parameters


async def test_two_functions_play_a_game_and_each_learns_whether_it_won(tmp_path, monkeypatch):
    seen = []

    def watchful(view, prompt):
        seen.append((view.game, view.seat, view.battle_of.seat, len(view.events)))
        assert view.table.rules.battle_of.points_to_win == 9
        return prompt.options[-1]

    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection, seed=3)
        monkeypatch.setenv("BATTLETABLE_ADDRESS", server.address)
        monkeypatch.setenv("BATTLETABLE_TABLE", table)
        won = await asyncio.gather(
            asyncio.to_thread(play, watchful), asyncio.to_thread(play, first, server.address, table)
        )
    assert sorted(won) == [False, True]
    assert all(game == "battle-of" and seat == own for game, seat, own, _ in seen)
    assert seen[-1][-1] > seen[0][-1] + 20


async def test_an_unknown_table_is_a_bot_error(tmp_path):
    async with running_server(tmp_path) as server:
        with pytest.raises(BotError, match="table"):
            await asyncio.to_thread(play, first, server.address, "NONE")


@pytest.mark.parametrize(
    ("choose", "error", "cause"),
    [
        (lambda view, prompt: 1, BotError, "one of `prompt.options`, not 1"),
        (lambda view, prompt: 1 / 0, ZeroDivisionError, "division"),
    ],
)
async def test_a_faulty_function_stops_with_its_cause(tmp_path, choose, error, cause):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection, bots=["random"])
        with pytest.raises(error, match=cause):
            await asyncio.to_thread(play, choose, server.address, table)


async def test_a_bot_that_is_stopped_before_the_start_gives_up_its_seat(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        player = SeatClient(connection, await new_table(connection), bot=True)
        async with running(play_seats([player], first_option)):
            await until(lambda: player.token)
        assert (await table_now(connection, player.table_id)).seats[0].occupant == OCCUPANT_EMPTY


def arena_outcome(tmp_path, source, game="red-cliffs"):
    (tmp_path / "my bot.py").write_text(source)
    match = Match(game, (function_entrant(f"{tmp_path / 'my bot.py'}"), parse_bot("random")), 1)
    return play_scheduled(match, match.schedule()[0])


@pytest.mark.parametrize("game", ["red-cliffs", "battle-of"])
def test_in_the_arena_a_function_gets_the_protocols_messages(tmp_path, game):
    source = f"""
def choose(view, prompt):
    position = getattr(view, {game.replace("-", "_")!r})
    assert view.game == {game!r} and position.seat == view.seat
    assert view.events[-1].text and prompt.text and all(o.label for o in prompt.options)
    assert view.table.rules.WhichOneof("game") and len(view.table.seats) == 2
    return prompt.options[0]
"""
    assert arena_outcome(tmp_path, source, game).forfeit is None


def test_in_the_arena_a_function_that_fails_forfeits_with_its_line(tmp_path):
    outcome = arena_outcome(tmp_path, "def choose(view, prompt):\n    return {}['x']\n")
    assert (outcome.winner, outcome.forfeit) == (1, (0, "KeyError: 'x' (line 2)"))


@pytest.mark.parametrize(
    ("source", "cause"),
    [("def other(): pass", "no function 'choose'"), ("def choose(:", "SyntaxError.*line 1")],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, source, cause):
    with pytest.raises(SetupError, match=f"my bot.py.*{cause}"):
        arena_outcome(tmp_path, source)
