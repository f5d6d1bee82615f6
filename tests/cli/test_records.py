import asyncio

from battletable.v1.lobby_service_pb2 import ListRecordsRequest
from battletable_cli.commands.records import records
from battletable_server.limits import Limits
from tests.server.wire import play_out, refused, served


async def test_the_list_waits_for_the_servers_limit_and_goes_on(tmp_path, capsys):
    async with served(tmp_path, limits=Limits(records_per_minute=20)) as wire:
        table_id, seats = await wire.seated_game()
        await play_out(seats)
        pages = (wire.lobby.ListRecords(ListRecordsRequest()) for _ in range(25))
        await asyncio.gather(*pages, return_exceptions=True)
        await refused(wire.lobby.ListRecords(ListRecordsRequest()), "LIMIT")
        await asyncio.to_thread(records, wire.server.address)
    assert capsys.readouterr().out.startswith(table_id)
