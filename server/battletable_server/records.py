"""Finished games and the standings, straight from the journal."""

from dataclasses import replace

from battletable.v1 import lobby_service_pb2 as pb
from battletable_games.game import AnyGame
from battletable_games.records.record import Mover, Record
from battletable_games.records.text import format_record
from battletable_server.errors import DamagedGame, Reason, Refused, set_aside
from battletable_server.journal.journal import Entry, Journal
from battletable_server.table.credit import mover_of
from battletable_server.table.lifecycle import FINISHED
from battletable_server.table.services import table_label
from battletable_server.table_task import report_fault

_PAGE = 100
_MOST_STANDINGS = 500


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
            stored, (result, finished) = journal.table(entry), journal.result(entry.number)
        except DamagedGame as error:
            report_fault(table_label(*entry), error)
            continue
        summary = response.records.add(
            table_id=entry.id,
            game=stored.info.options.game.id,
            title=stored.info.options.title,
            names=stored.roster.names,
            winning_seats=result.winners,
            scores=result.scores,
            resigned_seat=result.resigned_seat,
            practice=stored.roster.practice,
        )
        summary.finish_time.FromDatetime(finished)
    return response


def standings(journal: Journal, game: AnyGame) -> pb.GetStandingsResponse:
    response = pb.GetStandingsResponse()
    for each in journal.standings(game.id, _MOST_STANDINGS):
        response.players.add(
            name=each.name,
            games=each.games,
            wins=each.wins,
            rating=each.rating,
            provisional=each.provisional,
            bot=each.bot,
        )
    return response


def record_text(journal: Journal, entry: Entry, newest_format: int) -> str:
    record = read_record(journal, entry)
    if newest_format < 2:
        if record.resigned_seat is not None:
            raise Refused(
                Reason.NOT_NOW,
                "The game was resigned, which a record of format 1 cannot hold. "
                "Upgrade the client, or set `newest_format` to 2.",
            )
        title = f"{record.title} (practice)".lstrip() if record.practice else record.title
        record = replace(record, title=title, other_movers={}, practice=False)
    return format_record(record)


def read_record(journal: Journal, entry: Entry) -> Record:
    try:
        stored = journal.table(entry)
        if stored.state is not FINISHED:
            raise Refused(
                Reason.NOT_NOW, "The game is not over, and its record has every hand. Ask later."
            )
        steps, (result, finished) = journal.steps(entry.number), journal.result(entry.number)
    except DamagedGame as error:
        report_fault(table_label(*entry), error)
        raise set_aside() from None
    options, roster = stored.info.options, stored.roster
    other_movers = {
        index: mover
        for index, (step, actor) in enumerate(steps)
        if step.seat is not None
        if (mover := mover_of(roster.at(step.seat, index + 1), actor))
        != Mover(roster.names[step.seat])
    }
    return Record(
        game=options.game,
        setup=options.setup,
        names=roster.names,
        steps=tuple(step for step, _ in steps),
        winners=result.winners,
        table_id=entry.id,
        title=options.title,
        finished=finished,
        other_movers=other_movers,
        resigned_seat=result.resigned_seat,
        practice=roster.practice,
    )
