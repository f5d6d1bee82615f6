"""The part of a table's public message that changes."""

from battletable.v1 import table_pb2
from battletable_server.table.seating import Seating
from battletable_server.table.settings import Settings


def describe_seats(
    settings: Settings, seating: Seating, finished: bool, message: table_pb2.Table
) -> None:
    roster = seating.roster
    if finished:
        message.status = table_pb2.TABLE_STATUS_FINISHED
    elif roster.started:
        message.status = table_pb2.TABLE_STATUS_PLAYING
    else:
        message.status = table_pb2.TABLE_STATUS_WAITING
    message.hints = settings.hints or len(roster.people) <= 1
    message.spectators = len(seating.spectators)
    for number, (who, presence) in enumerate(zip(roster.seats, seating.seats, strict=True)):
        seat = message.seats.add(number=number, side=number % settings.setup.shape.sides)
        if who is None:
            seat.occupant = table_pb2.OCCUPANT_EMPTY
            continue
        seat.occupant = table_pb2.OCCUPANT_PERSON if who.person else table_pb2.OCCUPANT_BOT
        seat.name, seat.bot_level = who.name, who.level
        seat.host = number == roster.host_seat
        seat.covered = presence.covered
        if who.level:
            seat.away = presence.bot_wanted_since is not None and presence.lease is None
        else:
            seat.away = presence.client is None
        if presence.lease and not presence.lease.host.own:
            seat.bot_host = presence.lease.host.name
