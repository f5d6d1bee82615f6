"""Who has done well on a server, game by game."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from battletable.v1.lobby_service_pb2 import Standing
from battletable_client.connection import Connection
from battletable_games.manifest import manifests
from battletable_tui.base_app import BaseApp
from battletable_tui.controls.fields import ChoiceField
from battletable_tui.controls.menu import Menu
from battletable_tui.dialogs import Box
from battletable_tui.flows import waiting
from battletable_tui.key_bar import KeyBar
from battletable_tui.kits import title_of
from battletable_tui.look.text import clip, columns, fit, plain
from battletable_tui.page import InnerPage, TitleBar

_WIDTH = 70
_LEGEND = (
    "? marks a rating from too few games to say much. A newcomer has 1500.\n"
    "Seeded games, private tables and practice games do not count."
)


async def show_standings(app: BaseApp, connection: Connection) -> None:
    async def fetch_all() -> dict[str, list[Standing]]:
        return {game_id: await connection.standings(game_id) for game_id in manifests()}

    await app.visit(Standings(connection.server.name, await waiting(app, "Asking", fetch_all())))


class Standings(InnerPage):
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = "Standings > Box.filling { max-width: 80; } Standings #heads { margin-top: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "right",
            "game(1)",
            "Game",
            key_display="←→",
            priority=True,
            tooltip="Show another game's",
        ),
        Binding("left", "game(-1)", show=False),
    ]

    def __init__(self, server_name: str, players: dict[str, list[Standing]]) -> None:
        super().__init__()
        self._server_name = server_name
        self._players = players
        most_played = max(players, key=lambda game: sum(each.games for each in players[game]))
        self._game = ChoiceField("Game", [(title_of(game), game) for game in players], most_played)
        self._game.can_focus = False
        self._menu: Menu[tuple[int, Standing]] = Menu(_row, lambda entry: entry[0])
        self._heads = Static(id="heads")

    def compose(self) -> ComposeResult:
        yield TitleBar("Standings", self._server_name)
        with Box("Standings", classes="filling"):
            yield from (self._game, self._heads, self._menu, Static(plain(_LEGEND, "$muted")))
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_players()

    @on(ChoiceField.Changed)
    def _show_players(self) -> None:
        players = self._players[self._game.value]
        heads = " " + _cells("", plain("Player"), "Games", "Wins", "Rating ").stylize("$muted")
        self._heads.update(heads if players else plain("No game has counted yet."))
        self._menu.show(list(enumerate(players, 1)))

    def action_game(self, step: int) -> None:
        self._game.action_step(step)


def _row(entry: tuple[int, Standing], width: int) -> Content:
    place, player = entry
    name = clip(player.name, 32).stylize("bold") + plain(" (bot)" if player.bot else "", "$muted")
    rating = f"{player.rating:.0f}{'?' if player.provisional else ' '}"
    return _cells(str(place), name, str(player.games), str(player.wins), rating)


def _cells(place: str, name: Content, *figures: str) -> Content:
    right = ((fit(figure, 7, "right"), 7) for figure in figures)
    return columns(_WIDTH, (fit(place, 3, "right"), 3), (name, 0), *right)
