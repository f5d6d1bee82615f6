"""`battletable status`."""

from datetime import timedelta
from typing import TYPE_CHECKING

from battletable_cli.commands.options import PasswordFile, ServerAddress, Tls, TlsCa

if TYPE_CHECKING:
    from battletable.v1.table_pb2 import Seat, Table
    from battletable_client.channel import Access


def status(
    address: ServerAddress = "localhost",
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
) -> None:
    """Show a server's tables, seats, bot hosts, uptime and limits."""
    import asyncio

    from battletable_cli.commands.access import given_access

    print("\n".join(asyncio.run(_report(address, given_access(password_file, tls, tls_ca)))))


async def _report(address: str, access: "Access") -> list[str]:
    import textwrap

    from battletable.v1.lobby_service_pb2 import GetStatusRequest, ListTablesRequest
    from battletable_cli.commands.access import open_connection

    async with await open_connection(address, access) as connection:
        load = await connection.call(connection.lobby.GetStatus, GetStatusRequest())
        public = await connection.call(connection.lobby.ListTables, ListTablesRequest())
    server = connection.server
    limits = " ".join(f"{name}={value}" for name, value in sorted(load.limits.items()))
    return [
        f"{server.name} at {connection.address}, version {server.version}",
        *filter(None, [load.storage_fault]),
        f"Uptime: {timedelta(seconds=min(load.uptime.seconds, 2**40))}",
        f"Tables: {load.playing_tables} playing, {load.waiting_tables} waiting",
        *map(_table_line, public.tables),
        f"Seats: {load.person_seats} people, {load.bot_seats} bots; {load.spectators} watching",
        f"Bot hosts: {len(load.bot_hosts)}",
        *(f"  {host.name}: {host.seats} of {host.capacity} seats" for host in load.bot_hosts),
        "Limits:",
        *textwrap.wrap(limits, 80, initial_indent="  ", subsequent_indent="  "),
    ]


def _table_line(table: "Table") -> str:
    from battletable.v1.table_pb2 import TABLE_STATUS_WAITING

    stage = "waiting" if table.status == TABLE_STATUS_WAITING else "playing"
    stage = "paused" if table.paused else stage
    title = f' "{table.title}"' if table.title else ""
    return f"  {table.id} {table.game}{title}, {stage}: {', '.join(map(_occupant, table.seats))}"


def _occupant(seat: "Seat") -> str:
    mark = " (covered)" if seat.covered else " (away)" if seat.away else ""
    return f"{seat.name}{mark}" if seat.name else "empty"
