"""Going back to a saved seat."""

from typing import TYPE_CHECKING

from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.saved_seats import SavedSeat
from battletable_client.table_client import SeatClient
from battletable_tui.live.seating import attend
from battletable_tui.live.venue import Venue, distant_venue, private_venue

if TYPE_CHECKING:
    from battletable_tui.app import BattleTableApp


async def resume(app: "BattleTableApp", saved: SavedSeat) -> None:
    if saved.private_server:
        entering = private_venue(app, saved.server_id)
    else:
        access = Access(tls=saved.tls, tls_ca=saved.tls_ca)
        entering = distant_venue(app, [parse_address(saved.address)], access, saved.server_id)
    async with entering as venue:
        await resume_at(app, venue, saved)


async def resume_at(app: "BattleTableApp", venue: Venue, saved: SavedSeat) -> None:
    await attend(app, venue, SeatClient(venue.connection, saved.table_id, token=saved.token))
