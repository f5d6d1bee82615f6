"""LobbyService: finding, making and arranging tables, and fetching finished games."""

import time

from battletable.v1 import lobby_service_pb2 as pb
from battletable_server import records
from battletable_server.api.call import Call, stream_from
from battletable_server.lobby import Lobby
from battletable_server.players import seat_codes
from battletable_server.players.outbox import Outbox
from battletable_server.table import arranging, handover, rematch
from battletable_server.table.options import find_game


class LobbyService:
    def __init__(self, lobby: Lobby, about: pb.GetServerResponse) -> None:
        self._lobby, self._about, self._config = lobby, about, lobby.config
        self._started_at = time.monotonic()

    async def GetServer(self, request: pb.GetServerRequest, call: Call) -> pb.GetServerResponse:
        return self._about

    async def GetStatus(self, request: pb.GetStatusRequest, call: Call) -> pb.GetStatusResponse:
        status = pb.GetStatusResponse(
            limits=self._config.limits.as_dict(), storage_fault=self._lobby.journal.fault
        )
        status.uptime.FromSeconds(int(time.monotonic() - self._started_at))
        for table in self._lobby.tables():
            roster = table.roster
            status.playing_tables += roster.started
            status.waiting_tables += not roster.started
            status.person_seats += len(roster.people)
            status.bot_seats += len(roster.seats) - len(roster.people) - len(roster.empty_seats)
            status.spectators += len(table.seating.spectators)
        for host in self._lobby.bots.hosts:
            status.bot_hosts.add(
                name=host.name, own=host.own, seats=len(host.leases), capacity=host.capacity
            )
        return status

    async def ListGames(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        games = [
            pb.GameInfo(
                id=game.id,
                title=game.title,
                shapes=[pb.Shape(seats=seats, team_size=size) for seats, size in game.shapes],
                rules=game.write_rules(self._config.rules_of(game)),
            )
            for game in self._config.games.values()
        ]
        named = self._lobby.bots.named_levels
        return pb.ListGamesResponse(
            games=games, bot_levels=[*self._config.bot_levels, *named], named_levels=named.values()
        )

    async def CreateTable(
        self, request: pb.CreateTableRequest, call: Call
    ) -> pb.CreateTableResponse:
        task, host_token = self._lobby.create(request, call.peer)
        return pb.CreateTableResponse(table=task.table.message, host_token=host_token)

    async def GetTable(self, request: pb.GetTableRequest, call: Call) -> pb.GetTableResponse:
        task = self._lobby.find(request.table_id, call.peer)
        return pb.GetTableResponse(table=await task.ask(lambda table, now: table.message))

    async def ListTables(self, request: pb.ListTablesRequest, call: Call) -> pb.ListTablesResponse:
        return self._lobby.listing()

    async def WatchTables(self, request: pb.WatchTablesRequest, call: Call) -> None:
        outbox = Outbox(pb.WatchTablesResponse, self._config.limits)
        outbox.send(list=self._lobby.listing())
        self._lobby.watchers.add(outbox)
        try:
            await stream_from(outbox, call, self._config.timing.heartbeat)
        finally:
            self._lobby.watchers.discard(outbox)

    async def ChooseSeat(self, request: pb.ChooseSeatRequest, call: Call) -> pb.ChooseSeatResponse:
        await self._lobby.ask(call.peer, arranging.choose_seat, request.token, request.seat)
        return pb.ChooseSeatResponse()

    async def AddBots(self, request: pb.AddBotsRequest, call: Call) -> pb.AddBotsResponse:
        seat = request.seat if request.HasField("seat") else None
        await self._lobby.ask(call.peer, arranging.add_bots, request.token, request.level, seat)
        return pb.AddBotsResponse()

    async def RemoveBot(self, request: pb.RemoveBotRequest, call: Call) -> pb.RemoveBotResponse:
        await self._lobby.ask(call.peer, arranging.remove_bot, request.token, request.seat)
        return pb.RemoveBotResponse()

    async def StartTable(self, request: pb.StartTableRequest, call: Call) -> pb.StartTableResponse:
        await self._lobby.ask(call.peer, arranging.start, request.token)
        return pb.StartTableResponse()

    async def LeaveTable(self, request: pb.LeaveTableRequest, call: Call) -> pb.LeaveTableResponse:
        await self._lobby.ask(call.peer, arranging.leave, request.token)
        return pb.LeaveTableResponse()

    async def StartRematch(
        self, request: pb.StartRematchRequest, call: Call
    ) -> pb.StartRematchResponse:
        lobby, owner = self._lobby, call.peer.address
        new_seat = await lobby.ask(
            call.peer, rematch.start_rematch, request.token, request.gather, lobby, owner
        )
        return pb.StartRematchResponse(rematch=new_seat)

    async def ListRecords(
        self, request: pb.ListRecordsRequest, call: Call
    ) -> pb.ListRecordsResponse:
        call.peer.count_record(time.monotonic())
        return records.list_records(self._lobby.journal, request)

    async def GetRecord(self, request: pb.GetRecordRequest, call: Call) -> pb.GetRecordResponse:
        entry = self._lobby.entry(request.table_id)
        call.peer.count_record(time.monotonic())
        return pb.GetRecordResponse(
            text=records.record_text(self._lobby.journal, entry, request.newest_format)
        )

    async def GetStandings(
        self, request: pb.GetStandingsRequest, call: Call
    ) -> pb.GetStandingsResponse:
        game = find_game(request.game, self._config)
        call.peer.count_record(time.monotonic())
        return records.standings(self._lobby.journal, game)

    async def OfferSeat(self, request: pb.OfferSeatRequest, call: Call) -> pb.OfferSeatResponse:
        seat = request.seat if request.HasField("seat") else None
        response = pb.OfferSeatResponse(
            code=await self._lobby.ask(call.peer, handover.offer_seat, request.token, seat)
        )
        response.time_left.FromSeconds(seat_codes.LIFETIME)
        return response

    async def DecideSeatRequest(
        self, request: pb.DecideSeatRequestRequest, call: Call
    ) -> pb.DecideSeatRequestResponse:
        await self._lobby.ask(
            call.peer, handover.decide, request.token, request.id, request.approve
        )
        return pb.DecideSeatRequestResponse()

    async def RemovePlayer(
        self, request: pb.RemovePlayerRequest, call: Call
    ) -> pb.RemovePlayerResponse:
        await self._lobby.ask(call.peer, arranging.remove_player, request.token, request.seat)
        return pb.RemovePlayerResponse()

    async def SwapSeats(self, request: pb.SwapSeatsRequest, call: Call) -> pb.SwapSeatsResponse:
        await self._lobby.ask(
            call.peer, arranging.swap_seats, request.token, request.seat, request.other_seat
        )
        return pb.SwapSeatsResponse()

    async def ShuffleSeats(
        self, request: pb.ShuffleSeatsRequest, call: Call
    ) -> pb.ShuffleSeatsResponse:
        await self._lobby.ask(call.peer, arranging.shuffle_seats, request.token)
        return pb.ShuffleSeatsResponse()

    async def ChangeTable(
        self, request: pb.ChangeTableRequest, call: Call
    ) -> pb.ChangeTableResponse:
        await self._lobby.ask(call.peer, arranging.change_table, request.token, request)
        return pb.ChangeTableResponse()

    async def PassHost(self, request: pb.PassHostRequest, call: Call) -> pb.PassHostResponse:
        await self._lobby.ask(call.peer, arranging.pass_host, request.token, request.seat)
        return pb.PassHostResponse()

    async def CloseTable(self, request: pb.CloseTableRequest, call: Call) -> pb.CloseTableResponse:
        await self._lobby.ask(call.peer, arranging.close_table, request.token)
        return pb.CloseTableResponse()
