"""The home screen. It imports each page only when it is opened, so that it appears quickly."""

import asyncio
from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from battletable_client.folders import seat_files
from battletable_games.manifest import manifests
from battletable_games.phrases import counted
from battletable_tui.controls.fields import ChoiceField, Form
from battletable_tui.dialogs import Box, Buttons, Question
from battletable_tui.flows import ask, run_flow
from battletable_tui.home.banner import Banner
from battletable_tui.home.learning import learn
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import shape_words
from battletable_tui.look.text import fit, plain
from battletable_tui.page import Page
from battletable_tui.preferences import LEVELS, LastTable
from battletable_tui.start import OpenLobby

_LINKS = (
    Binding("c", "carry_on", "Continue", tooltip="Go back to an unfinished game", show=False),
    Binding("l", "learn", "Learn to play", tooltip="Take a tutorial", show=False),
    Binding("h", "host", "Host a game night", tooltip="Start a server for friends", show=False),
    Binding("j", "join", "Join friends", tooltip="Find a server on the network", show=False),
    Binding("r", "past_games", "Past games", tooltip="Replay or review a game", show=False),
    Binding("s", "settings", "Settings", tooltip="Name, theme, ASCII mode, bell", show=False),
)


class HomeLink(Widget, can_focus=True):
    """A line of the menu, which presses its key."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "open", "Open", tooltip="Open the chosen line"),
        Binding("left", "screen.focus('#play')", show=False),
    ]

    def __init__(self, binding: Binding) -> None:
        super().__init__(id=binding.action)
        self.binding = binding
        self.remark = ""

    def render(self) -> Content:
        label = Content.assemble(self.binding.description, (f" {self.remark}", "$success"))
        line = fit(Content.assemble((f" {self.binding.key}  ", "bold $primary"), label), 26)
        return plain(line.plain, "bold reverse $primary") if self.has_focus else line

    def action_open(self) -> None:
        self.app.simulate_key(self.binding.key)

    def on_click(self) -> None:
        self.action_open()


class HomeScreen(Page):
    AUTO_FOCUS = "#play"
    VERTICAL_BREAKPOINTS = [(0, "-low"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,p", "play", "Play", tooltip="Play against bots"),
        Binding("o", "options", "Options", tooltip="Set a table's pace and rules", show=False),
        *_LINKS,
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        last = self.app.preferences.last_table
        games = [(manifest.short_title, game_id) for game_id, manifest in manifests().items()]
        self._game = ChoiceField("Game", games, last.game, id="game")
        self._shape = ChoiceField("Seats", self._shapes(), (last.seats, last.team_size))
        self._level = ChoiceField("Bots", [(level, level) for level in LEVELS], last.level)

    def compose(self) -> ComposeResult:
        yield Banner()
        with Form(), HorizontalGroup(id="choices"):
            with Box("Play now", id="quick"):
                yield from (self._game, self._shape, self._level)
                yield Static(plain(manifests()[self._game.value].blurb), id="blurb")
                yield Buttons(play="Play", options="Options")
            with Box("Or", id="links"):
                yield from map(HomeLink, _LINKS)
        yield KeyBar()

    def on_mount(self) -> None:
        # Somebody with a saved seat has come for Continue, which the offer would cover.
        if not seat_files() and self.app.first_offer_of_tutorial():
            run_flow(self, self._welcome())

    def on_screen_resume(self) -> None:
        """The files are counted at once and checked later, since pydantic is slow to import."""
        self._offer_to_continue(files := len(seat_files()))
        if files:
            self.call_after_refresh(
                self.run_worker, self._check_seats, group="seats", exclusive=True
            )

    async def _check_seats(self) -> None:
        self._offer_to_continue(await asyncio.to_thread(_count_usable_seats))

    def _offer_to_continue(self, saved: int) -> None:
        link = self.query_one("#carry_on", HomeLink)
        link.remark, link.display = f"({counted(saved, 'game')})", saved > 0
        link.refresh()
        if link.has_focus and not saved:
            self.query_one("#play").focus()

    def help_sections(self) -> Sequence[tuple[str, str | Content]]:
        return [(manifest.short_title, manifest.blurb) for manifest in manifests().values()]

    def why_not(self, action: str) -> str:
        if action == "carry_on" and not any(link.display for link in self.query("#carry_on")):
            return "You have no unfinished game."
        return ""

    @on(ChoiceField.Changed, "#game")
    def _change_game(self) -> None:
        self._shape.offer(self._shapes(), None)
        self.query_one("#blurb", Static).update(plain(manifests()[self._game.value].blurb))

    @on(Button.Pressed, "#play")
    def action_play(self) -> None:
        from battletable_tui.home.solo import play_now

        run_flow(self, play_now(self.app, self._remember_table()))

    @on(Button.Pressed, "#options")
    def action_options(self) -> None:
        from battletable_tui.home.solo import set_table_and_play

        self._remember_table()
        run_flow(self, set_table_and_play(self.app))

    def action_carry_on(self) -> None:
        from battletable_tui.home.unfinished import UnfinishedGames

        self.app.push_screen(UnfinishedGames())

    def action_learn(self) -> None:
        lines = [f"{manifest.short_title}: {manifest.blurb}" for manifest in manifests().values()]
        run_flow(self, self._learn("Learn to play", "\n\n".join(lines), "Close"))

    def action_host(self) -> None:
        from battletable_tui.lobby.hosting import HostForm

        self.app.push_screen(HostForm())

    def action_join(self) -> None:
        from battletable_tui.lobby.joining import join

        run_flow(self, join(self.app, OpenLobby()))

    def action_past_games(self) -> None:
        from battletable_tui.home.past_games import PastGames

        self.app.push_screen(PastGames())

    def action_settings(self) -> None:
        from battletable_tui.home.preferences_page import PreferencesPage

        self.app.push_screen(PreferencesPage())

    async def _welcome(self) -> None:
        offer = "New to these games? A tutorial teaches either one in a few minutes, by playing."
        await self._learn("Welcome to Battle Table", offer, "Not now")

    async def _learn(self, heading: str, text: str, refusal: str) -> None:
        titles = {game_id: manifest.short_title for game_id, manifest in manifests().items()}
        answer = await ask(self.app, Question(heading, text, **titles, no=refusal))
        if answer in manifests():
            if await learn(self.app, answer):
                from battletable_tui.home.solo import play_first_game

                await play_first_game(self.app, answer)
            self._game.offer([(title, game_id) for game_id, title in titles.items()], answer)
            self._change_game()
            self.query_one("#play").focus()

    def _shapes(self) -> list[tuple[str, tuple[int, int]]]:
        return [
            (shape_words(*shape), shape)
            for shape in manifests()[self._game.value].shapes_from_usual
        ]

    def _remember_table(self) -> LastTable:
        table = LastTable(self._game.value, *self._shape.value, self._level.value)
        self.app.preferences.last_table = table
        self.app.save_preferences()
        return table


def _count_usable_seats() -> int:
    from battletable_client.saved_seats import saved_seats

    return len(saved_seats())
