"""A table before its game: who sits where, the bots, and the chat."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from battletable.v1 import lobby_service_pb2 as service
from battletable.v1.table_pb2 import OCCUPANT_EMPTY, Seat
from battletable_client.errors import ClientError
from battletable_games.phrases import counted
from battletable_tui.controls.fields import ChoiceField
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box
from battletable_tui.flows import run_flow, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import kit_for
from battletable_tui.live.chat import ChatInput, chat_line
from battletable_tui.live.details import free_seats, seat_row, table_details, table_name
from battletable_tui.live.notes import known_game
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import clip, plain
from battletable_tui.page import Page, TitleBar
from battletable_tui.preferences import LEVELS
from battletable_tui.table.log import Ticker
from battletable_tui.table.prompt_line import PromptLine


class WaitingRoom(Page):
    """Closes when the game starts, or the user leaves."""

    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    WaitingRoom {
        #room { height: 1fr; min-height: 14; }
        #chat { height: 25%; min-height: 5; border: round $faint; border-title-color: $muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start", tooltip="Start the game"),
        Binding("f", "fill", "Fill with bots", tooltip="Seat a bot on every empty seat"),
        Binding("m", "move", "Sit here", tooltip="Move to the chosen seat, and so to its team"),
        Binding("b", "add_bot", "Add bot", tooltip="Seat a bot on the chosen seat"),
        Binding("x", "remove_bot", "Remove bot", tooltip="Empty the chosen seat"),
        Binding("right", "level(1)", "Level", key_display="←→", tooltip="Change new bots' level"),
        Binding("left", "level(-1)", show=False),
        Binding("t", "talk", "Talk", tooltip="Say something to the table"),
        Binding("q,escape", "leave", "Leave", tooltip="Leave the table"),
    ]

    class Changed(Message):
        pass

    def __init__(self, session: TableSession) -> None:
        super().__init__()
        self.session = session
        self._lobby = session.client.connection.lobby
        self._seats = Menu(self._row, lambda seat: seat.number, look_first=True)
        levels = [(level, level) for level in LEVELS]
        self._level = ChoiceField("New bots", levels, self.app.preferences.last_table.level)
        self._level.can_focus = False
        self._details = Static()
        self._chat_input = ChatInput(session.client)

    def compose(self) -> ComposeResult:
        table = self.session.table
        yield TitleBar(table_name(table), self.session.server.invitation)
        with Horizontal(id="room"):
            with Box("Seats", classes="filling"):
                yield self._seats
                yield self._level
                yield KeyButtons("move", "add_bot", "remove_bot")
                yield KeyButtons("start", "fill")
            with Box("Table", classes="filling"), VerticalScroll():
                yield self._details
        yield Ticker("Chat", id="chat")
        yield PromptLine()
        yield KeyBar()
        yield self._chat_input

    def on_mount(self) -> None:
        self.session.changed = lambda: self.post_message(self.Changed())
        self.post_message(self.Changed())

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        game = known_game(self.session.table.game)
        return kit_for(game.id).guide(game.read_rules(self.session.table.rules))

    def input_began(self) -> None:
        self.query_one(PromptLine).clear_fault()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        seat, host = self._seats.current, self.session.is_host
        seated = self.session.own_seat is not None
        empty = seat is not None and seat.occupant == OCCUPANT_EMPTY
        return {
            "start": host and not self._empty_seats,
            "fill": host and self._empty_seats > 0,
            "level": host,
            "move": seated and empty,
            "add_bot": host and empty,
            "remove_bot": host and seat is not None and bool(seat.bot_level),
            "talk": seated,
        }.get(action, True)

    @property
    def _empty_seats(self) -> int:
        return free_seats(self.session.table)

    @property
    def _chosen_seat(self) -> int:
        return self._seats.highlighted or 0

    @on(Changed)
    def _take_news(self) -> None:
        session = self.session
        if session.scene is not None or session.fault is not None:
            self.close()
            return
        self._seats.show(session.table.seats)
        self._details.update(table_details(session.table))
        self._level.display = session.is_host
        self.query_one(Ticker).show([chat_line(said.line) for said in session.chat])
        notice = session.outage or self._state()
        self.query_one(PromptLine).show_notice(plain(notice))
        self.refresh_bindings()

    def _state(self) -> str:
        table = self.session.table
        if self._empty_seats:
            return f"Waiting for {counted(self._empty_seats, 'more player')} at table {table.id}."
        if self.session.is_host:
            return "Every seat is taken. Press s to start."
        host = next((seat.name for seat in table.seats if seat.host), "the host")
        return f"Waiting for {clip(host, 24).plain} to start the game."

    def _row(self, seat: Seat, width: int) -> Content:
        return seat_row(
            self.session.table, seat, width, you=seat.number == self.session.client.seat
        )

    @on(Menu.OptionHighlighted)
    def _look_at_seat(self) -> None:
        self.refresh_bindings()

    @on(Menu.OptionSelected)
    def action_move(self) -> None:
        if self.check_action("move", ()):
            self._arrange(self._lobby.ChooseSeat, service.ChooseSeatRequest(seat=self._chosen_seat))

    def action_add_bot(self) -> None:
        request = service.AddBotsRequest(level=self._level.value, seat=self._chosen_seat)
        self._arrange(self._lobby.AddBots, request)

    def action_fill(self) -> None:
        self._arrange(self._lobby.AddBots, service.AddBotsRequest(level=self._level.value))

    def action_remove_bot(self) -> None:
        self._arrange(self._lobby.RemoveBot, service.RemoveBotRequest(seat=self._chosen_seat))

    def action_start(self) -> None:
        self._arrange(self._lobby.StartTable, service.StartTableRequest())

    def action_level(self, step: int) -> None:
        self._level.action_step(step)

    @on(Ticker.Opened)
    def action_talk(self) -> None:
        if self.check_action("talk", ()):
            self._chat_input.open()

    @on(ChatInput.Done)
    def _back_to_seats(self) -> None:
        self.set_focus(self._seats)

    def action_leave(self) -> None:
        run_flow(self, self._leave())

    async def _leave(self) -> None:
        if self.session.own_seat is not None:
            with suppress(ClientError):  # the seat stays saved, and shows as away
                await waiting(self.app, "Leaving", self.session.leave())
        self.session.left = True
        self.close()

    def _arrange(self, method: object, request: object) -> None:
        async def arrange() -> None:
            try:
                await self.session.client.call(method, request)
            except ClientError as error:
                self.query_one(PromptLine).show_fault(plain(str(error)))

        self.run_worker(arrange())
