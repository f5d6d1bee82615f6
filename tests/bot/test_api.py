import asyncio
import inspect

import pytest

import battletable_bot
from battletable.v1.table_pb2 import OCCUPANT_EMPTY
from battletable_bot import BotError, play
from battletable_bot.seat import play_seats
from battletable_client.table_client import SeatClient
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


async def test_a_class_is_made_for_its_seat_and_told_the_result(tmp_path):
    told = []

    class Counting:
        decisions = 0

        def choose(self, view, prompt):
            self.decisions += 1
            return prompt.options[0]

        def game_over(self, view, winners):
            told.append((self.decisions, view.seat in winners, view.events[-1].text))

    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection, seed=3)
        won = await asyncio.gather(
            *(asyncio.to_thread(play, Counting, server.address, table) for _ in range(2))
        )
    assert sorted(won) == sorted(won for _, won, _ in told) == [False, True]
    assert all(decisions > 5 and "wins" in text for decisions, _, text in told)
