"""Opening a finished game that the user chose from a list."""

from battletable_games.records.record import Record
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.list_question import ListQuestion
from battletable_tui.flows import ask


def _own_seat(app: BaseApp, record: Record) -> int | None:
    return next((seat for seat, name in record.players() if name == app.player_name), None)


async def open_replay(app: BaseApp, record: Record) -> None:
    from battletable_tui.review.replay import ReplayScreen  # the coach is slow to import

    await app.visit(ReplayScreen(record, _own_seat(app, record)))


async def open_review(app: BaseApp, record: Record) -> None:
    from battletable_tui.review.screen import ReviewScreen

    name = app.player_name
    if (seat := _own_seat(app, record)) is None:
        players = record.players()
        seat, name = players[await ask(app, ListQuestion("Whose game?", [n for _, n in players]))]
    await app.visit(ReviewScreen(record, seat, name))
