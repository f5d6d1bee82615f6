"""Run by an installed copy's own Python: plays a game of each kind, and opens the TUI on each."""

import asyncio
import sys

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable.v1.table_pb2 import PACE_FAST
from battletable_bot import play
from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.address import parse_address
from battletable_client.connection import connect
from battletable_client.discovery import find_servers  # noqa: F401 (zeroconf must import too)
from battletable_games.records.text import parse_record
from battletable_games.registry import GAMES
from battletable_tui.app import BattleTableApp
from battletable_tui.start import OpenReplay


async def main(address):
    async with await connect([parse_address(address)]) as connection:
        for game in GAMES:
            request = CreateTableRequest(game=game, seats=2, bots=["easy"], pace=PACE_FAST)
            table = (await connection.call(connection.lobby.CreateTable, request)).table.id
            await asyncio.to_thread(play, lambda view, prompt: prompt.options[0], address, table)
            record = parse_record(await connection.record_text(table), GAMES)
            app = BattleTableApp(ProcessLauncher(), OpenReplay(record), discovery=False)
            async with app.run_test() as pilot:
                await pilot.pause(1)
                await pilot.press("right", "right")
                assert record.names[1] in app.export_screenshot().replace("&#160;", " ")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
