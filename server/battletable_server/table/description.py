"""The part of a table's public message that changes."""

from battletable.v1 import table_pb2
from battletable_server.table.lifecycle import FINISHED, WAITING
from battletable_server.table.options import TableOptions
from battletable_server.table.seat_state import UNSERVED, WANTED
from battletable_server.table.seating import Seating

_STATUSES = {WAITING: table_pb2.TABLE_STATUS_WAITING, FINISHED: table_pb2.TABLE_STATUS_FINISHED}


def describe_seats(options: TableOptions, seating: Seating, message: table_pb2.Table) -> None:
    roster = seating.roster
    message.status = _STATUSES.get(seating.life.state, table_pb2.TABLE_STATUS_PLAYING)
    message.hints = options.hints or len(roster.people) <= 1
    message.spectators = len(seating.spectators)
    message.paused, message.practice = seating.life.paused, roster.practice
    message.paused_by = roster.paused_by if message.paused else ""
    message.take_backs = seating.life.in_play and roster.allows_take_backs
    for number, request in seating.requests.items():
        seat_number = roster.seats.index(request.occupant)
        message.seat_requests.add(id=number, seat=seat_number, name=request.join.name.strip())
    for number, (who, live_seat) in enumerate(zip(roster.seats, seating.seats, strict=True)):
        seat = message.seats.add(number=number, side=number % options.setup.shape.sides)
        if who is None:
            seat.occupant = table_pb2.OCCUPANT_EMPTY
            continue
        seat.occupant = table_pb2.OCCUPANT_PERSON if who.person else table_pb2.OCCUPANT_BOT
        seat.name, seat.bot_level = who.name, who.level
        seat.host = number == roster.host_seat
        seat.covered = live_seat.covered or seating.has_stand_in(number)
        seat.named_level = seating.has_named_level(number)
        if who.level:
            seat.away = live_seat.bot.state in (WANTED, UNSERVED)
        else:
            seat.away = live_seat.client is None
        if (lease := live_seat.bot.lease) and not lease.host.own:
            seat.bot_host = lease.host.name
