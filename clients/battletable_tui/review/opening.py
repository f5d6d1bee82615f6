"""Opening a finished game that the user chose from a list."""

from battletable_games.records.record import Record
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.list_question import ListQuestion
from battletable_tui.flows import ask


def own_seat(app: BaseApp, record: Record) -> int | None:
    name = app.player_name
    return record.names.index(name) if name in record.names else None


async def open_replay(app: BaseApp, record: Record) -> None:
    from battletable_tui.review.replay import ReplayScreen  # the coach is slow to import

    await app.visit(ReplayScreen(record, own_seat(app, record)))


async def open_review(app: BaseApp, record: Record) -> None:
    from battletable_tui.review.screen import ReviewScreen

    if (seat := own_seat(app, record)) is None:
        seat = await ask(app, ListQuestion("Whose game?", record.names))
    await app.visit(ReviewScreen(record, seat))
