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
from battletable_tui.controls.actions import Actions
from battletable_tui.controls.fields import Choice
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box
from battletable_tui.errands import run_errand, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import kit_for
from battletable_tui.live.chat import ChatInput, chat_line
from battletable_tui.live.reading import known_game
from battletable_tui.live.sitting import Sitting
from battletable_tui.lobby.details import free_seats, seat_row, table_details, table_name
from battletable_tui.look.text import clip, plain
from battletable_tui.page import Page, TitleBar
from battletable_tui.settings import LEVELS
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

    class News(Message):
        pass

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self._seats = Menu(self._row, lambda seat: seat.number, look_first=True)
        levels = [(level, level) for level in LEVELS]
        self._level = Choice("New bots", levels, self.app.settings.last_table.level)
        self._level.can_focus = False
        self._details = Static()
        self._chat_input = ChatInput(sitting)

    def compose(self) -> ComposeResult:
        table = self.sitting.table
        yield TitleBar(table_name(table), self.sitting.venue.invitation)
        with Horizontal(id="room"):
            with Box("Seats", classes="filling"):
                yield self._seats
                yield self._level
                yield Actions("move", "add_bot", "remove_bot")
                yield Actions("start", "fill")
            with Box("Table", classes="filling"), VerticalScroll():
                yield self._details
        yield Ticker("Chat", id="chat")
        yield PromptLine()
        yield KeyBar()
        yield self._chat_input

    def on_mount(self) -> None:
        self.sitting.changed = lambda: self.post_message(self.News())
        self.post_message(self.News())

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        game = known_game(self.sitting.table.game)
        return kit_for(game.id).guide(game.read_rules(self.sitting.table.rules))

    def input_began(self) -> None:
        self.query_one(PromptLine).clear_fault()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        seat, host = self._seats.current, self.sitting.is_host
        seated = self.sitting.own_seat is not None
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
        return free_seats(self.sitting.table)

    @property
    def _chosen_seat(self) -> int:
        return self._seats.highlighted or 0

    @on(News)
    def _take_news(self) -> None:
        sitting = self.sitting
        if sitting.scene is not None or sitting.fault is not None:
            self.close()
            return
        self._seats.show(sitting.table.seats)
        self._details.update(table_details(sitting.table))
        self._level.display = sitting.is_host
        self.query_one(Ticker).show([chat_line(said.line) for said in sitting.chat])
        notice = sitting.outage or self._state()
        self.query_one(PromptLine).show_notice(plain(notice))
        self.refresh_bindings()

    def _state(self) -> str:
        table = self.sitting.table
        if self._empty_seats:
            return f"Waiting for {counted(self._empty_seats, 'more player')} at table {table.id}."
        if self.sitting.is_host:
            return "Every seat is taken. Press s to start."
        host = next((seat.name for seat in table.seats if seat.host), "the host")
        return f"Waiting for {clip(host, 24).plain} to start the game."

    def _row(self, seat: Seat, width: int) -> Content:
        return seat_row(self.sitting.table, seat, width, you=seat.number == self.sitting.place.seat)

    @on(Menu.OptionHighlighted)
    def _look_at_seat(self) -> None:
        self.refresh_bindings()

    @on(Menu.OptionSelected)
    def action_move(self) -> None:
        if self.check_action("move", ()):
            self._arrange(
                self.sitting.lobby.ChooseSeat, service.ChooseSeatRequest(seat=self._chosen_seat)
            )

    def action_add_bot(self) -> None:
        request = service.AddBotsRequest(level=self._level.value, seat=self._chosen_seat)
        self._arrange(self.sitting.lobby.AddBots, request)

    def action_fill(self) -> None:
        self._arrange(self.sitting.lobby.AddBots, service.AddBotsRequest(level=self._level.value))

    def action_remove_bot(self) -> None:
        self._arrange(
            self.sitting.lobby.RemoveBot, service.RemoveBotRequest(seat=self._chosen_seat)
        )

    def action_start(self) -> None:
        self._arrange(self.sitting.lobby.StartTable, service.StartTableRequest())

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
        run_errand(self, self._leave())

    async def _leave(self) -> None:
        if self.sitting.own_seat is not None:
            with suppress(ClientError):  # the seat stays saved, and shows as away
                await waiting(self.app, "Leaving", self.sitting.leave())
        self.sitting.left = True
        self.close()

    def _arrange(self, method: object, request: object) -> None:
        async def arrange() -> None:
            try:
                await self.sitting.call(method, request)
            except ClientError as error:
                self.query_one(PromptLine).show_fault(plain(str(error)))

        self.run_worker(arrange())
