"""What stands under the board when the game is over."""

from textual.content import Content

from battletable_games.phrases import listed
from battletable_games.scene import AnyScene
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import clip, plain


def result_line(scene: AnyScene) -> str:
    winners = scene.winners or ()
    if not winners:
        return "The game is a draw."
    names = ["You"] if scene.seat in winners else []
    names += [clip(scene.names[seat], 20).plain for seat in winners if seat != scene.seat]
    if scene.seat in winners:
        return f"{listed(names)} win!"
    return f"{listed(names)} {'wins' if len(names) == 1 else 'win'} the game."


class Ending(KeyButtons):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Ending { height: auto; padding: 0 1; text-wrap: wrap; }
    .-wide Ending { border: round $primary; }
    """

    def __init__(self, session: TableSession) -> None:
        super().__init__("rematch", "review", "leave")
        self.border_title = "The game is over"
        self._session = session

    def render(self) -> Content:
        return Content("\n").join(filter(None, [super().render(), plain(self._remark(), "$muted")]))

    def _remark(self) -> str:
        session = self._session
        if session.fault is not None or session.outage:
            return session.outage or str(session.fault)
        if session.is_host:
            return "" if session.is_alone else "A rematch seats all who are still here."
        host = next((seat.name for seat in session.table.seats if seat.host), None)
        return f"Stay, and {clip(host, 20).plain} can call a rematch." if host else ""
