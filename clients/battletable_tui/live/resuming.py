"""Going back to a saved seat."""

from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.saved_seats import SavedSeat
from battletable_client.table_client import SeatClient
from battletable_tui.base_app import BaseApp
from battletable_tui.live.seating import sit_at_table
from battletable_tui.live.server_session import ServerSession, network_session, private_session


async def resume(app: BaseApp, saved: SavedSeat) -> None:
    if saved.private_server:
        entering = private_session(app, saved.server_id)
    else:
        access = Access(tls=saved.tls, tls_ca=saved.tls_ca)
        entering = network_session(app, [parse_address(saved.address)], access, saved.server_id)
    async with entering as server:
        await resume_at(app, server, saved)


async def resume_at(app: BaseApp, server: ServerSession, saved: SavedSeat) -> None:
    await sit_at_table(
        app, server, SeatClient(server.connection, saved.table_id, token=saved.token)
    )
