"""`battletable records`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from battletable_cli.commands.options import PasswordFile, ServerAddress, Tls, TlsCa
from battletable_cli.errors import CommandError

if TYPE_CHECKING:
    from battletable.v1.lobby_service_pb2 import RecordSummary
    from battletable_client.channel import Access

#: The server's limit on records refills within a minute, whatever it is set to.
_PATIENCE = 70


def records(
    address: ServerAddress,
    table: Annotated[
        str | None, Argument(metavar="[TABLE]", help="The table whose record to save.")
    ] = None,
    folder: Annotated[Path, Option("--to", metavar="FOLDER", help="Where to save it.")] = Path(),
    password_file: PasswordFile = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
) -> None:
    """List a server's finished games, or save one for `replay`."""
    import asyncio

    from battletable_cli.commands.access import given_access

    access = given_access(password_file, tls, tls_ca)
    asyncio.run(_list(address, access) if table is None else _save(address, access, table, folder))


async def _list(address: str, access: "Access") -> None:
    from battletable.v1.lobby_service_pb2 import ListRecordsRequest
    from battletable_cli.commands.access import open_connection
    from battletable_client.retrying import retried

    async with await open_connection(address, access) as connection:
        request = ListRecordsRequest()
        while True:
            page = await retried(
                lambda: connection.call(connection.lobby.ListRecords, request), _PATIENCE
            )
            if not (page.records or request.page_token):
                print("No public game has finished on this server.")
            for summary in page.records:
                print(_line(summary))
            if not (page.records and page.next_page_token):
                return
            request.page_token = page.next_page_token


def _line(summary: "RecordSummary") -> str:
    from datetime import UTC

    names = ", ".join(
        f"{name} (won)" if seat in summary.winning_seats else name
        for seat, name in enumerate(summary.names)
    )
    finished = summary.finish_time.ToDatetime(UTC).astimezone()
    return f"{summary.table_id}  {finished:%Y-%m-%d %H:%M}  {summary.game:10}  {names}"


async def _save(address: str, access: "Access", table: str, folder: Path) -> None:
    from battletable_cli.commands.access import open_connection
    from battletable_client.retrying import retried
    from battletable_games.records.store import save_record
    from battletable_games.records.text import parse_record
    from battletable_games.registry import GAMES

    async with await open_connection(address, access) as connection:
        text = await retried(lambda: connection.record_text(table), _PATIENCE)
    record = parse_record(text, GAMES)
    try:
        print(save_record(record, folder))
    except OSError as error:
        raise CommandError(f"Cannot save the record in {folder}: {error.strerror}.") from None
