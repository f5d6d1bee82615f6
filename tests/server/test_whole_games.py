"""Whole games over real connections."""

import asyncio

import pytest

from battletable.v1.table_pb2 import PACE_NORMAL
from battletable_games.registry import GAMES
from battletable_server.config import Timing
from tests.server.wire import play_out, random_bots, served


@pytest.mark.parametrize("game", GAMES)
async def test_clients_finish_a_game_with_revisions_that_have_no_gap(wire, game):
    table_id = (await wire.create(game)).table.id
    spectator = wire.watch(table_id)
    await spectator.next("table")
    viewers = [await wire.join(table_id), await wire.join(table_id), spectator]

    results = await play_out(viewers)

    assert results[0] == results[1] == results[2]
    for viewer in viewers:
        revisions = [update.revision for update in viewer.updates]
        assert revisions == list(range(1, len(revisions) + 1))
        assert [update.HasField("table") for update in viewer.updates[:2]] == [True, False]
        assert all(event.text for event in viewer.events)
    assert not any(update.HasField("prompt") for update in spectator.updates)


@pytest.mark.parametrize("game", GAMES)
async def test_a_bot_host_plays_many_tables_at_once(wire, game):
    async with random_bots(wire.server.address) as offers:
        made = [await wire.create(game, bots=["easy"]) for _ in range(3)]
        await asyncio.gather(*[(await wire.join(each.table.id)).play() for each in made])

        assert [(offer.table_id, offer.level) for offer in offers] == [
            (each.table.id, "easy") for each in made
        ]
        status = await wire.status()
        assert (status.playing_tables, status.bot_hosts[0].seats) == (0, 0)


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_at_the_normal_pace_runs_on_real_timers(tmp_path, game):
    timing = Timing(beat=0.01, reveal=0.01, round_end=0.01)
    timers = {"claim_minimum": {"nanos": 10_000_000}}
    async with served(tmp_path, timing=timing) as wire, random_bots(wire.server.address):
        made = await wire.create(game, bots=["easy"], pace=PACE_NORMAL, timers=timers, seed=1)
        assert (await (await wire.join(made.table.id)).play()).winning_seats
