"""The games in which this user still has a seat."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from battletable_client.address import parse_address
from battletable_client.errors import UnreachableError
from battletable_client.saved_seats import SavedSeat, saved_seats
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box, Question
from battletable_tui.flows import GivenUpError, ask, run_flow
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import title_of
from battletable_tui.live.resuming import resume
from battletable_tui.lobby.hosting import HostForm
from battletable_tui.look.text import columns, moment
from battletable_tui.page import InnerPage, TitleBar


class UnfinishedGames(InnerPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "resume", "Continue", priority=True, tooltip="Take your seat again"),
        Binding("x", "forget", "Forget", tooltip="Take the game off this list"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu(_row, lambda seat: seat.token, look_first=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Continue")
        with Box("Unfinished games", classes="filling"):
            yield self._menu
            yield KeyButtons("resume", "forget")
        yield KeyBar()

    def on_mount(self) -> None:
        self._menu.show(saved_seats())

    @on(Menu.OptionSelected)
    def action_resume(self) -> None:
        if (seat := self._menu.current) is not None:
            run_flow(self, self._resume(seat))

    def action_forget(self) -> None:
        if (seat := self._menu.current) is not None:
            run_flow(self, self._forget(seat))

    async def _resume(self, seat: SavedSeat) -> None:
        try:
            await resume(self.app, seat)
        except UnreachableError:
            if seat.private_server or not seat.address.startswith("127."):
                raise
            await self._host_again(seat)
        finally:
            self._menu.show(saved_seats())
        self.close()

    async def _host_again(self, seat: SavedSeat) -> None:
        text = (
            f"{seat.server_name} was on this machine, and is not running now. "
            "If you were its host, host again and you will be offered your seat."
        )
        question = Question("The server is not running", text, host="Host again", no="Close")
        if await ask(self.app, question) != "host":
            raise GivenUpError
        await self.app.visit(HostForm(parse_address(seat.address).port))

    async def _forget(self, seat: SavedSeat) -> None:
        warning = "You will not be able to take this seat again."
        question = Question("Forget this game?", warning, keep="Keep", forget="Forget")
        if await ask(self.app, question) == "forget":
            seat.forget()
            self._menu.show(saved_seats())
            if not self._menu.items:
                self.close()


def _row(seat: SavedSeat, width: int) -> Content:
    where = f"as {seat.name}, table {seat.table_id} on {seat.server_name}"
    about = seat.company if seat.private_server else where
    return columns(width, (moment(seat.saved), 17), (title_of(seat.game), 15), (about, 0))
