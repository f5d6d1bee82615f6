"""A table before its game: who sits where, the bots, and the chat."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from battletable.v1 import lobby_service_pb2 as service
from battletable.v1.table_pb2 import OCCUPANT_EMPTY, ChatLine, Seat
from battletable_client.errors import ClientError
from battletable_games.phrases import counted
from battletable_tui.controls.fields import ChoiceField
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box
from battletable_tui.flows import run_flow, waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import kit_for
from battletable_tui.live import commands, details
from battletable_tui.live.chat import chat_line
from battletable_tui.live.invitation import show_invitation, table_link
from battletable_tui.live.notes import known_game
from battletable_tui.live.session_page import SESSION_KEYS, SessionPage
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import as_content, plain
from battletable_tui.page import TitleBar
from battletable_tui.preferences import LEVELS
from battletable_tui.table.log import Ticker, WholeLog
from battletable_tui.table.prompt_line import PromptLine

_FOR_THE_HOST = ("start", "fill", "add_bot", "remove", "level")
#: Named levels come and go with their bot hosts, and no stream tells of it.
_LEVELS_SECONDS = 5


class WaitingRoom(SessionPage):
    """Closes when the game starts, or the user leaves."""

    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    WaitingRoom {
        #room { height: 1fr; min-height: 14; }
        #chat { height: 25%; min-height: 5; border: round $faint; border-title-color: $muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "Start", tooltip="Host: start the game"),
        Binding("f", "fill", "Fill with bots", False, tooltip="Host: seat bots on all empty seats"),
        Binding("m", "move", "Sit here", False, tooltip="Move to the chosen seat, and its team"),
        Binding("b", "add_bot", "Add bot", False, tooltip="Host: seat a bot on the chosen seat"),
        Binding("x", "remove", "Remove", False, tooltip="Host: empty the chosen seat"),
        Binding("right", "level(1)", "Level", False, "←→", tooltip="Host: change new bots' level"),
        Binding("left", "level(-1)", show=False),
        *SESSION_KEYS,
        Binding("i", "invite", "Invite", tooltip="Show the table's link and its QR code"),
        Binding("v", "review", "Review", tooltip="After a rematch: go through the last game"),
        Binding("l", "log", "Log", tooltip="Read all that has been said and done"),
        Binding("q,escape", "leave", "Leave", tooltip="Leave the table"),
    ]

    def __init__(self, session: TableSession) -> None:
        self.session = session
        super().__init__()
        self._lobby = session.client.connection.lobby
        self._seats = Menu(self._row, lambda seat: seat.number, look_first=True)
        self.chat_input.returns_to = self._seats
        levels = [(level, level) for level in LEVELS]
        self._level = ChoiceField("New bots", levels, self.app.preferences.last_table.level)
        self._level.can_focus = False
        self._details = Static()

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal(id="room"):
            with Box("Seats", classes="filling"):
                yield self._seats
                yield self._level
                yield KeyButtons("move", "add_bot", "remove")
                yield KeyButtons("start", "fill")
            with Box("Table", classes="filling"):
                with VerticalScroll():
                    yield self._details
                yield KeyButtons("invite", "manage")
        yield Ticker("Chat", id="chat")
        yield PromptLine()
        yield KeyBar()
        yield self.chat_input

    def on_mount(self) -> None:
        self.run_worker(self._follow_levels())

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        game = known_game(self.session.table.game)
        return kit_for(game.id).guide(game.read_rules(self.session.table.rules))

    def input_began(self) -> None:
        self.query_one(PromptLine).clear_fault()

    def show_fault(self, fault: str | Content) -> None:
        self.query_one(PromptLine).show_fault(as_content(fault))

    def why_not(self, action: str) -> str:
        session, seat = self.session, self._seats.current or Seat(occupant=OCCUPANT_EMPTY)
        empty, own = seat.occupant == OCCUPANT_EMPTY, seat.number == session.client.seat
        match action:
            case _ if action in _FOR_THE_HOST and not session.is_host:
                return f"Only {session.host_name or 'the host'} can do that."
            case "start" if self._empty_seats:
                return "Every seat must be taken first. Press f to fill them with bots."
            case "fill" if not self._empty_seats:
                return "Every seat is taken."
            case "move" if session.own_seat is None:
                return "You are watching. To sit down, go back to the lobby."
            case "move" if own:
                return "You sit here already."
            case "move" if not (empty or session.is_host):
                return f"{seat.name} sits here. The host can swap seats."
            case "add_bot" if not empty:
                return f"{seat.name} sits here. Choose an empty seat."
            case "remove" if empty or own:
                return "That seat is empty." if empty else "That is your seat. Press q to leave."
            case "review" if session.last_game is None:
                return "You have played no game at this table yet."
        return super().why_not(action)

    @property
    def _empty_seats(self) -> int:
        return details.free_seats(self.session.table)

    @property
    def _chosen_seat(self) -> int:
        return self._seats.highlighted or 0

    # News

    def what_is_next(self) -> str:
        if self.session.scene is not None:
            return "The game has started."
        return "You are no longer at the table." if self.session.has_ended else ""

    def show_news(self, fresh_lines: list[ChatLine]) -> None:
        session, table = self.session, self.session.table
        invitation = table_link(session) or session.server.invitation
        self.query_one(TitleBar).show(details.table_name(table), invitation)
        self._seats.show(table.seats)
        self._details.update(details.table_details(table))
        self._level.display = session.is_host
        self.query_one(Ticker).show(self._log_lines())
        self.query_one(PromptLine).show_notice(plain(session.trouble or self._state()))
        if fresh_lines:
            self.app.call_attention()

    def _log_lines(self) -> list[Content]:
        return [chat_line(said.line) for said in self.session.chat]

    def _state(self) -> str:
        session, table = self.session, self.session.table
        if session.requests:
            return f"{details.request_words(table, session.requests[0])} Press g."
        if table.paused:
            return "The game begins when one of its players is here."
        if self._empty_seats:
            return f"Waiting for {counted(self._empty_seats, 'more player')} at table {table.id}."
        if not session.is_host:
            return f"Waiting for {session.host_name or 'the host'} to start the game."
        if away := [seat.name for seat in table.seats if seat.away and not seat.bot_level]:
            return f"Not here yet: {', '.join(away)}. Press s to start all the same."
        return "Every seat is taken. Press s to start."

    def _row(self, seat: Seat, width: int) -> Content:
        you = seat.number == self.session.client.seat
        return details.seat_row(self.session.table, seat, width, you=you)

    async def _follow_levels(self) -> None:
        connection = self.session.client.connection
        while True:
            with suppress(ClientError):  # the levels stay as they were
                offer = await connection.call(self._lobby.ListGames, service.ListGamesRequest())
                named = details.named_levels(offer, self.session.table.game)
                self._level.offer([*((n, n) for n in LEVELS), *named], self._level.value)
            await asyncio.sleep(_LEVELS_SECONDS)

    # Keys

    @on(Menu.OptionHighlighted)
    def _look_at_seat(self) -> None:
        self.refresh_bindings()

    @on(Menu.OptionSelected)
    def action_move(self) -> None:
        seat = self._seats.current
        if reason := self.why_not("move"):
            self.show_fault(reason)
        elif seat is None or seat.occupant == OCCUPANT_EMPTY:
            self._arrange(self._lobby.ChooseSeat, service.ChooseSeatRequest(seat=self._chosen_seat))
        else:
            own = self.session.client.seat or 0
            swap = service.SwapSeatsRequest(seat=own, other_seat=seat.number)
            self._arrange(self._lobby.SwapSeats, swap)

    def action_add_bot(self) -> None:
        request = service.AddBotsRequest(level=self._level.value, seat=self._chosen_seat)
        self._arrange(self._lobby.AddBots, request)

    def action_fill(self) -> None:
        self._arrange(self._lobby.AddBots, service.AddBotsRequest(level=self._level.value))

    def action_remove(self) -> None:
        if (seat := self._seats.current) is not None and not seat.bot_level:
            run_flow(self, commands.remove(self.app, self.session, seat))
        else:
            self._arrange(self._lobby.RemoveBot, service.RemoveBotRequest(seat=self._chosen_seat))

    def action_start(self) -> None:
        self._arrange(self._lobby.StartTable, service.StartTableRequest())

    def action_level(self, step: int) -> None:
        self._level.action_step(step)

    def action_invite(self) -> None:
        run_flow(self, show_invitation(self.app, self.session))

    def action_review(self) -> None:
        if self.session.last_game is not None:
            self.review(*self.session.last_game)

    @on(Ticker.Opened)
    def action_log(self) -> None:
        self.app.push_screen(WholeLog(self._log_lines()))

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
                self.show_fault(str(error))

        self.run_worker(arrange())
