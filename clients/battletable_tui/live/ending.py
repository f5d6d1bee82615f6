"""What stands under the board when the game is over."""

from textual.content import Content

from battletable.v1.update_pb2 import GameResult
from battletable_games.phrases import listed
from battletable_games.scene import AnyScene
from battletable_tui.controls.key_buttons import KeyButtons
from battletable_tui.live.details import tally_words
from battletable_tui.live.table_session import TableSession
from battletable_tui.look.text import clip, plain


def result_line(scene: AnyScene, result: GameResult) -> str:
    if not result.HasField("resigned_seat"):
        return _who_won(scene)
    seat = result.resigned_seat
    who = "You" if seat == scene.seat else clip(scene.names[seat], 20).plain
    return f"{who} resigned. {_who_won(scene)}"


def _who_won(scene: AnyScene) -> str:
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
        buttons, remark = super().render(), plain(self._remark(), "$muted")
        table = self._session.table
        tally = plain(tally_words(table), "bold")
        if not any(line.games > 1 for line in table.tally):  # it would only repeat the result
            lines = [buttons, remark]
        elif self.screen.has_class("-wide"):
            lines = [tally, buttons, remark]
        else:
            lines = [clip(line, self.size.width) for line in (buttons + "  " + remark, tally)]
        return Content("\n").join(filter(None, lines))

    def _remark(self) -> str:
        session = self._session
        if session.fault is not None or session.outage:
            return session.outage or str(session.fault)
        if session.table.practice:
            return "That was a practice game."
        if session.is_host:
            return "" if session.server.private else "A rematch goes by the waiting room."
        return session.host_name and f"Stay, and {session.host_name} can call a rematch."
