"""What stands under the board when the game is over."""

from textual.content import Content

from battletable_games.phrases import listed
from battletable_games.scene import AnyScene
from battletable_tui.controls.actions import Actions
from battletable_tui.live.sitting import Sitting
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


class Ending(Actions):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Ending { height: auto; padding: 0 1; text-wrap: wrap; }
    .-wide Ending { border: round $primary; }
    """

    def __init__(self, sitting: Sitting) -> None:
        super().__init__("rematch", "review", "leave")
        self.border_title = "The game is over"
        self._sitting = sitting

    def render(self) -> Content:
        return Content("\n").join(filter(None, [super().render(), plain(self._remark(), "$muted")]))

    def _remark(self) -> str:
        sitting = self._sitting
        if sitting.fault is not None or sitting.outage:
            return sitting.outage or str(sitting.fault)
        if sitting.is_host:
            return "" if sitting.is_alone else "A rematch seats all who are still here."
        host = next((seat.name for seat in sitting.table.seats if seat.host), None)
        return f"Stay, and {clip(host, 20).plain} can call a rematch." if host else ""
