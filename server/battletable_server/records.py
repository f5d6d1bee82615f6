"""Finished games, straight from the journal."""

from battletable.v1 import lobby_service_pb2 as pb
from battletable_games.records.record import Record
from battletable_games.records.text import format_record
from battletable_server.errors import DamagedGame, Reason, Refused, set_aside
from battletable_server.journal.journal import Entry, Journal
from battletable_server.table.lifecycle import FINISHED
from battletable_server.table.services import table_label
from battletable_server.table_task import report_fault

_PAGE = 100


def list_records(journal: Journal, request: pb.ListRecordsRequest) -> pb.ListRecordsResponse:
    if request.page_size < 0:
        raise Refused(Reason.BAD_ARGUMENT, f"`page_size` is negative. It takes 0 to {_PAGE}.")
    page_token = request.page_token or "9" * 18
    if not (page_token.isascii() and page_token.isdigit() and len(page_token) <= 18):
        raise Refused(
            Reason.BAD_ARGUMENT, "The `page_token` is not one from `next_page_token`. Leave it out."
        )
    size = min(request.page_size or _PAGE, _PAGE)
    found = journal.finished_entries(int(page_token), size + 1)
    response = pb.ListRecordsResponse()
    if len(found) > size:
        response.next_page_token = str(found[size - 1][0])
    for _, entry in found[:size]:
        try:
            stored, result = journal.table(entry), journal.result(entry.number)
        except DamagedGame as error:
            report_fault(table_label(*entry), error)
            continue
        summary = response.records.add(
            table_id=entry.id,
            game=stored.info.options.game.id,
            title=stored.info.options.title,
            names=stored.roster.names,
            winning_seats=result.winners,
        )
        summary.finish_time.FromDatetime(result.time)
    return response


def record_text(journal: Journal, entry: Entry) -> str:
    try:
        stored = journal.table(entry)
        if stored.state is not FINISHED:
            raise Refused(
                Reason.NOT_NOW, "The game is not over, and its record has every hand. Ask later."
            )
        steps, result = journal.steps(entry.number), journal.result(entry.number)
    except DamagedGame as error:
        report_fault(table_label(*entry), error)
        raise set_aside() from None
    options = stored.info.options
    return format_record(
        Record(
            game=options.game,
            setup=options.setup,
            names=stored.roster.names,
            steps=tuple(step for step, _ in steps),
            winners=result.winners,
            table_id=entry.id,
            title=options.title,
            finished=result.time,
        )
    )
