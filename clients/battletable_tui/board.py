"""What every game's board has in common. A board draws a scene and posts a chosen move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from battletable_games.game import ViewT
from battletable_games.scene import Scene
from battletable_tui.dialogs import Explanation
from battletable_tui.key_reasons import KeyReasons
from battletable_tui.look.canvas import Canvas, Target, target_of
from battletable_tui.look.rows import Rows
from battletable_tui.look.text import as_content, plain

#: From this size on, a board is `roomy`.
ROOMY_WIDTH, ROOMY_HEIGHT = 100, 32
NOT_ASKED = "You have nothing to decide just now."
NO_HAND = "You hold no cards."


class Board(KeyReasons, Widget, Generic[ViewT], can_focus=True):
    """Keeps the focus, and its `BINDINGS` lead the footer and the help.

    A selection lives in the board's attributes, not in what is drawn, so resizing keeps it.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; text-wrap: nowrap; text-overflow: clip; }"

    @dataclass
    class Chosen(Message):
        prompt_id: int
        move: int
        planned: bool

    @dataclass
    class Refused(Message):
        reason: Content

    class Changed(Message):
        """The prompt line may read differently."""

    def __init__(self, scene: Scene[ViewT]) -> None:
        super().__init__()
        self.scene = scene
        #: On a board that sends a series of moves in one go: those that follow the one just sent.
        self.planned: tuple[int, ...] = ()
        self.auto_links = False
        self._rows = Rows()

    # For a game's board to fill in

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def scene_changed(self, new_prompt: bool) -> None:
        """`scene` is new, or the first. If `new_prompt`, what was picked no longer applies."""

    def clicked(self, target: Target) -> None:
        """A left click on something that was drawn with a target."""

    def inspected(self, target: Target) -> None:
        """A right click on it, which asks what it is."""

    def point_at(self, move: int) -> None:
        """Select one of the prompt's moves, unsent, as a hint or a lesson suggests."""

    def point_along(self, moves: Sequence[int]) -> None:
        """The same for a series of moves, which a board may let the player pick in one go."""
        self.point_at(moves[0])

    def prompt(self) -> Content:
        """The prompt line: what is asked at this step of a choice, or who is being waited for."""
        return plain(self.scene.prompt.text if self.scene.prompt else "")

    def least_rows(self) -> int:
        """The rows that this table needs at 80 columns. A panel may take the rest."""
        return 20

    # For a game's board to use

    @property
    def roomy(self) -> bool:
        return self.size.width >= ROOMY_WIDTH and self.size.height >= ROOMY_HEIGHT

    def choose(self, move: int, *, planned: bool = False) -> None:
        """Send one of the prompt's moves; `planned`, if the player chose it before it was asked."""
        if self.scene.prompt is not None:
            self.post_message(self.Chosen(self.scene.prompt.id, move, planned))

    def refuse(self, reason: str | Content) -> None:
        """Say why a pick is not allowed."""
        self.post_message(self.Refused(as_content(reason)))

    def explain(self, title: str, body: str | Content) -> None:
        """Show a card's text, or a pile, over the board."""
        self.app.push_screen(Explanation(title, as_content(body)))

    def redraw(self) -> None:
        """Call after the selection changes: the board, prompt line and footer follow."""
        self.refresh()
        self.refresh_bindings()
        self.post_message(self.Changed())

    # For the frame

    def show(self, scene: Scene[ViewT]) -> None:
        before, self.scene = self.scene, scene
        self.scene_changed(before.prompt_id != scene.prompt_id)
        self.redraw()

    def drawn(self) -> Canvas:
        canvas = Canvas(*self.size)
        self.draw(canvas)
        return canvas

    def render(self) -> Rows:
        self._rows.rows = self.drawn().rows
        return self._rows

    def on_compose(self) -> None:
        self.scene_changed(True)

    def on_click(self, event: events.Click) -> None:
        if (target := target_of(event)) is not None:
            (self.inspected if event.button == 3 else self.clicked)(target)
            self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.styles.pointer = "default" if target_of(event) is None else "pointer"


AnyBoard: TypeAlias = Board[Any]
