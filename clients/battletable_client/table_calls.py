"""The plain calls that a seat, a table's host or a spectator can make."""

from typing import Any

from battletable.v1 import lobby_service_pb2 as lobby
from battletable.v1 import table_service_pb2 as tables
from battletable_client.connection import Connection


class TableCalls:
    """Each raises `RefusedError` for a caller who may not make it."""

    def __init__(self, connection: Connection, table_id: str, token: str = "") -> None:
        self.connection = connection
        self.table_id = table_id
        #: Empty for a spectator, and for a player until they are seated.
        self.token = token

    async def call(self, method: Any, request: Any) -> Any:
        """Make a call with this seat's token."""
        request.token = self.token
        return await self.connection.call(method, request)

    async def say(self, text: str, name: str = "") -> None:
        """`name` is a spectator's."""
        request = tables.SayRequest(text=text, table_id=self.table_id, name=name)
        await self.call(self.connection.tables.Say, request)

    async def skip_wait(self) -> None:
        await self.call(self.connection.tables.SkipWait, tables.SkipWaitRequest())

    async def reclaim(self) -> None:
        await self.call(self.connection.tables.Reclaim, tables.ReclaimRequest())

    async def pause(self) -> None:
        await self.call(self.connection.tables.Pause, tables.PauseRequest())

    async def resume(self) -> None:
        await self.call(self.connection.tables.Resume, tables.ResumeRequest())

    async def resign(self) -> None:
        await self.call(self.connection.tables.Resign, tables.ResignRequest())

    async def take_back(self) -> None:
        await self.call(self.connection.tables.TakeBack, tables.TakeBackRequest())

    async def leave(self) -> None:
        await self.call(self.connection.lobby.LeaveTable, lobby.LeaveTableRequest())

    async def offer_seat(self, seat: int | None = None) -> lobby.OfferSeatResponse:
        """By default, one's own."""
        request = lobby.OfferSeatRequest(token=self.token, seat=seat)
        return await self.connection.call(self.connection.lobby.OfferSeat, request)

    async def decide_seat_request(self, request_id: int, *, approve: bool) -> None:
        request = lobby.DecideSeatRequestRequest(id=request_id, approve=approve)
        await self.call(self.connection.lobby.DecideSeatRequest, request)

    # The rest are for the table's host.

    async def remove_player(self, seat: int) -> None:
        await self.call(self.connection.lobby.RemovePlayer, lobby.RemovePlayerRequest(seat=seat))

    async def swap_seats(self, seat: int, other_seat: int) -> None:
        request = lobby.SwapSeatsRequest(seat=seat, other_seat=other_seat)
        await self.call(self.connection.lobby.SwapSeats, request)

    async def shuffle_seats(self) -> None:
        await self.call(self.connection.lobby.ShuffleSeats, lobby.ShuffleSeatsRequest())

    async def change_table(self, changes: lobby.ChangeTableRequest) -> None:
        await self.call(self.connection.lobby.ChangeTable, changes)

    async def pass_host(self, seat: int) -> None:
        await self.call(self.connection.lobby.PassHost, lobby.PassHostRequest(seat=seat))

    async def start_rematch(self, *, gather: bool = False) -> None:
        request = lobby.StartRematchRequest(gather=gather)
        await self.call(self.connection.lobby.StartRematch, request)

    async def close_table(self) -> None:
        await self.call(self.connection.lobby.CloseTable, lobby.CloseTableRequest())
