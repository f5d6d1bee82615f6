"""What a player can do to a table besides playing: seats changing hands, and the host's part."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

from textual.content import Content

from battletable.v1.lobby_service_pb2 import ChangeTableRequest
from battletable.v1.table_pb2 import OCCUPANT_EMPTY, OCCUPANT_PERSON, Seat, SeatRequest
from battletable_games.phrases import counted
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.list_question import ListQuestion
from battletable_tui.dialogs import Question
from battletable_tui.flows import GivenUpError, ask, waiting
from battletable_tui.live.details import seat_row
from battletable_tui.live.invitation import page_link, show_invitation
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import clip, plain

T = TypeVar("T")
Command: TypeAlias = Callable[[BaseApp, TableSession], Awaitable[object]]

_ROW_WIDTH = 54


async def choose_and_run(app: BaseApp, session: TableSession) -> None:
    labels, actions = zip(*on_offer(session), strict=True)
    await actions[await ask(app, ListQuestion("Manage the table", labels))](app, session)


def on_offer(session: TableSession) -> list[tuple[str, Command]]:
    """The most pressing first."""
    shared, seated = not session.server.private, session.own_seat is not None
    offers: list[tuple[str, Command]] = []
    if shared:
        offers.append(("Invite somebody", show_invitation))
        offers += [(f"Answer {each.name}", partial(_answer, each)) for each in session.requests]
        offers.reverse()
    if shared and seated and not session.is_over:
        offers.append(("Move to another device", _move_device))
        if _seats_to_offer(session):
            offers.append(("Offer a seat to somebody", _offer_seat))
    if shared and session.is_host:
        offers += _for_the_host(session)
    if seated and session.is_playing and len(session.table.seats) == 2:
        offers.append(("Resign", _resign))
    return offers


def _for_the_host(session: TableSession) -> Iterator[tuple[str, Command]]:
    client, table = session.client, session.table
    if session.scene is None:
        yield "Change the settings", _change_settings
        yield "Swap two seats", _swap
        what = "teams" if table.team_size > 1 else "seats"
        yield f"Shuffle the {what}", lambda app, _: _send(app, client.shuffle_seats())
    talk = ChangeTableRequest(spectators_talk=not table.spectators_talk)
    label = "Let spectators talk" if talk.spectators_talk else "Stop spectators talking"
    yield label, lambda app, _: _send(app, client.change_table(talk))
    if _other_people(session):
        yield "Make somebody else the host", _pass_host
    if _other_clients(session) and not session.is_over:
        yield "Remove a player", _choose_and_remove
    yield "Close the table", _close


def _others(session: TableSession) -> list[Seat]:
    seats = session.table.seats
    return [s for s in seats if s.occupant != OCCUPANT_EMPTY and s.number != session.client.seat]


def _other_clients(session: TableSession) -> list[Seat]:
    return [seat for seat in _others(session) if not seat.bot_level]


def _other_people(session: TableSession) -> list[Seat]:
    return [seat for seat in _others(session) if seat.occupant == OCCUPANT_PERSON]


def _seats_to_offer(session: TableSession) -> list[Seat]:
    return [seat for seat in _others(session) if session.may_offer(seat)]


async def _send(app: BaseApp, call: Awaitable[T]) -> T:
    return await waiting(app, "Asking the server", call)


async def _choose_seat(
    app: BaseApp, session: TableSession, what: str, seats: Sequence[Seat]
) -> Seat:
    if not seats:  # they went while the menu was open
        raise GivenUpError
    rows = [seat_row(session.table, seat, _ROW_WIDTH).plain for seat in seats]
    return seats[await ask(app, ListQuestion(what, rows))]


async def _confirm(app: BaseApp, heading: str, text: str, deed: str) -> None:
    if await ask(app, Question(heading, text, no="No", yes=deed)) != "yes":
        raise GivenUpError


# Seats changing hands


async def _answer(request: SeatRequest, app: BaseApp, session: TableSession) -> None:
    holder = session.table.seats[request.seat].name
    whose = "your seat" if request.seat == session.client.seat else f"{holder}'s seat"
    text = f"Somebody called {request.name} asks for {whose}, and would see its hand. "
    text += "Anybody can type a name, so make sure who it is."
    question = Question("Give the seat?", text, yes="Give it", no="Refuse", later="Later")
    if (answer := await ask(app, question)) != "later":
        await _send(app, session.client.decide_seat_request(request.id, approve=answer == "yes"))


async def _move_device(app: BaseApp, session: TableSession) -> None:
    remark = "You play here until it is used."
    await _show_code(app, session, None, "Move to another device", remark)


async def _offer_seat(app: BaseApp, session: TableSession) -> None:
    seat = await _choose_seat(app, session, "Offer which seat?", _seats_to_offer(session))
    heading = f"{clip(seat.name, 24).plain}'s seat"
    await _show_code(app, session, seat.number, heading, "Whoever uses it sees that hand.")


async def _show_code(
    app: BaseApp, session: TableSession, seat: int | None, heading: str, remark: str
) -> None:
    offer = await _send(app, session.client.offer_seat(seat))
    minutes = counted(max(1, round(offer.time_left.ToSeconds() / 60)), "minute")
    ways = [f"In a terminal, run {session.server.invitation} and press k."]
    if page := page_link(session.server):
        ways.append(f"In a browser, open {page} and choose Enter a code.")
    text = Content.assemble(
        "The code is  ",
        plain(offer.code, "bold $primary"),
        plain("\n\nType it on the other device.\n" + "\n".join(ways)),
        f"\n\nIt works once, within {minutes}. {remark}",
    )
    await app.visit(Question(heading, text, close="Close"))


async def _resign(app: BaseApp, session: TableSession) -> None:
    await _confirm(app, "Resign?", "The game ends here, and you lose it.", "Resign")
    await _send(app, session.client.resign())


# The host's


async def remove(app: BaseApp, session: TableSession, seat: Seat) -> None:
    after = "The seat is then empty." if session.scene is None else "A bot then takes the seat."
    await _confirm(app, "Remove a player?", f"{seat.name} has to leave. {after}", "Remove")
    # Seats may have been taken or left while the question was open.
    if [each.name for each in session.table.seats if each.number == seat.number] == [seat.name]:
        await _send(app, session.client.remove_player(seat.number))
    else:
        app.notify(f"{seat.name} is no longer on that seat, so nobody was removed.")


async def _choose_and_remove(app: BaseApp, session: TableSession) -> None:
    seat = await _choose_seat(app, session, "Remove whom?", _other_clients(session))
    await remove(app, session, seat)


async def _swap(app: BaseApp, session: TableSession) -> None:
    one = await _choose_seat(app, session, "Swap which seat?", session.table.seats)
    rest = [seat for seat in session.table.seats if seat.number != one.number]
    other = await _choose_seat(app, session, f"Swap seat {one.number} with which?", rest)
    await _send(app, session.client.swap_seats(one.number, other.number))


async def _pass_host(app: BaseApp, session: TableSession) -> None:
    seat = await _choose_seat(app, session, "Who is to be the host?", _other_people(session))
    await _send(app, session.client.pass_host(seat.number))


async def _change_settings(app: BaseApp, session: TableSession) -> None:
    from battletable_tui.live.change_table import change_table  # rules files are slow to import

    await change_table(app, session)


async def _close(app: BaseApp, session: TableSession) -> None:
    loss = ", and the game is gone for good" if session.is_playing else ""
    await _confirm(app, "Close the table?", f"Everybody has to leave{loss}.", "Close it")
    await waiting(app, "Closing the table", session.close_table())
