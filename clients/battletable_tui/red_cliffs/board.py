"""The board as a widget: its keys, and whether it shows the table or a round's scores."""

from collections.abc import Callable
from typing import ClassVar, TypeVarTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from battletable_coach.errors import PickError
from battletable_coach.red_cliffs.draft import Awaiting
from battletable_coach.red_cliffs.prompts import prompt_for
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import PILE_B, PILE_C
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_tui.board import NO_HAND, NOT_ASKED, Board
from battletable_tui.closable import LEAST_SIZE
from battletable_tui.guarded_app import GuardedApp
from battletable_tui.look.canvas import Canvas, Target, target_of
from battletable_tui.red_cliffs.cursor import across, along
from battletable_tui.red_cliffs.drawing.layout import draw_table, least_rows
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.drawing.score_sheet import draw_sheet
from battletable_tui.red_cliffs.explaining import explanation
from battletable_tui.red_cliffs.painting import paint
from battletable_tui.red_cliffs.selection import DIGITS, Explain, Reaction, Selection
from battletable_tui.red_cliffs.sheet import Sheet

_Arguments = TypeVarTuple("_Arguments")

_MOVING = "Move the cursor over seats, piles, cards and buttons"
_PICKING = "Pick a hand card, or take a numbered choice"
_PILES = "Pick the top of B or C; twice, to discard onto it"


def _quiet(keys: str, action: str, description: str, tooltip: str) -> Binding:
    """A key that the board's own buttons name, so that the footer need not."""
    return Binding(keys, action, description, show=False, tooltip=tooltip)


class CliffsBoard(Board[RedCliffsView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "along(1)", "Move", key_display="←↑↓→", tooltip=_MOVING),
        Binding("left", "along(-1)", show=False),
        Binding("up,shift+tab", "across(-1)", show=False),
        Binding("down,tab", "across(1)", show=False),
        Binding("enter,space", "activate", "Pick", tooltip="Pick a card, or press a button"),
        Binding("escape,backspace", "back", "Back", tooltip="Put back the cards that you picked"),
        Binding("enter,space,escape", "close_scores", "Table", tooltip="Leave a round's scores"),
        Binding("1", "digit('1')", "Pick card 1", show=False, key_display="1-9", tooltip=_PICKING),
        *(Binding(key, f"digit('{key}')", show=False) for key in DIGITS[1:]),
        _quiet("b", f"pile({PILE_B})", "Pile B", _PILES),
        _quiet("c", f"pile({PILE_C})", "Pile C", _PILES),
        _quiet("m", "make_set", "Best set", "Pick the set that adds the most points"),
        _quiet("d", "discard", "Discard", "Discard the picked card, or the one at the cursor"),
        _quiet("z", "zero", "Play a Zero", "Pick a Zero; press again to play its action"),
        _quiet("e", "end_turn", "End turn", "End your turn"),
        _quiet("p", "peng", "Peng!", "Call Peng!"),
        _quiet("n", "decline", "No", "Let a Peng or a Beauty's action go"),
        Binding(
            "i", "explain", "Explain", tooltip="Explain what the cursor is on (or right-click)"
        ),
        Binding("s", "sort", "Sort", tooltip="Sort your hand by number or by colour"),
        _quiet("a", "piles", "Piles", "Look through piles A, B and C"),
        _quiet("o", "scores", "Scores", "Show the scores of the rounds played"),
    ]

    def __init__(self, scene: CliffsScene) -> None:
        super().__init__(scene)
        self.selection = Selection(scene)
        self.sheet = Sheet(scene)
        self._last_clicked: Target = ()

    def scene_changed(self, new_prompt: bool) -> None:
        self.selection.follow(self.scene, new_prompt=new_prompt)
        self.sheet.follow(self.scene, new_prompt=new_prompt)

    def draw(self, canvas: Canvas) -> None:
        if canvas.width < LEAST_SIZE.width:  # the page shows a message instead
            return
        if self.sheet.shown is not None:
            draw_sheet(canvas, self.scene, self.sheet.rounds, self.sheet.shown)
            return
        selection = self.selection
        picture = Picture(
            self.scene, selection.draft, selection.offers, selection.cursor, selection.hand
        )
        draw_table(canvas, picture, roomy=self.roomy)

    def prompt(self) -> Content:
        if self.sheet.shown is not None and self.scene.prompt:
            return Content("It is your move. Enter goes back to the table.")
        return paint(prompt_for(self.scene, self.selection.draft))

    def least_rows(self) -> int:
        return least_rows(self.scene)

    def point_at(self, move: int) -> None:
        self.sheet.shown = None
        self.selection.point_at(move)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        """The first click on a set or a pile raises a question, which a double must not answer."""
        before, self._last_clicked = self._last_clicked, target_of(event) or ()
        aimed = before[:1] == ("pile",) and self.selection.draft.awaiting is Awaiting.DISCARD
        if event.chain > 1 and (aimed or before[:1] == ("set",)):
            event.prevent_default()

    def clicked(self, target: Target) -> None:
        match target:
            case ("do", str(action)):
                self.call_next(self.run_action, action)
            case ("round", int(step)):
                self.action_along(step)
            case _:
                self._carry_out(self.selection.activate, target)

    def inspected(self, target: Target) -> None:
        self._carry_out(Explain, target)

    def why_not(self, action: str) -> str:
        if action == "scores":
            return "" if self.sheet.rounds else "No round has been scored yet."
        if self.sheet.shown is not None:
            applies = action == "close_scores" or (action == "along" and len(self.sheet.rounds) > 1)
            return "" if applies else "These are a round's scores. Enter goes back to the table."
        draft, cursor = self.selection.draft, self.selection.cursor
        in_turn = draft.takes_cards and self.scene.view.phase is Phase.ACTIONS
        match action:
            case "activate" | "explain" if not cursor:
                return "Move the cursor with the arrows first."
            case "back" if not (draft.picks or (cursor and not draft.offered)):
                return "You have picked nothing."
            case "close_scores":
                return "No scores are shown."
            case "digit" | "pile" if not draft.offered:
                return NOT_ASKED
            case "make_set" | "discard" | "zero" | "end_turn" if not in_turn:
                return "First answer what is asked." if draft.offered else NOT_ASKED
            case "make_set" if draft.awaiting is not Awaiting.PICK:
                return "Finish this choice first, or go back with Escape."
            case "make_set" if not draft.of_kind(moves.SET):
                return "Your cards make no set that you can play."
            case "peng" if not draft.is_peng:
                return "There is no Peng for you to call."
            case "decline" if not (draft.is_peng or draft.awaiting is Awaiting.BEAUTY):
                return "There is no Peng or Beauty's action to let go."
            case "sort" if not self.scene.view.hand:
                return NO_HAND
        return ""

    def action_along(self, step: int) -> None:
        if self.sheet.shown is None:
            self.selection.move_cursor(along, step)
        else:
            self.sheet.turn(step)
        self.redraw()

    def action_across(self, step: int) -> None:
        self.selection.move_cursor(across, step)
        self.redraw()

    def action_activate(self) -> None:
        self.clicked(self.selection.cursor)

    def action_back(self) -> None:
        self.selection.back()
        self.redraw()

    def action_digit(self, key: str) -> None:
        self._carry_out(self.selection.digit, key)

    def action_pile(self, pile: int) -> None:
        self._carry_out(self.selection.use_pile, pile)

    def action_make_set(self) -> None:
        self._carry_out(self.selection.make_set)

    def action_discard(self) -> None:
        self._carry_out(self.selection.discard)

    def action_zero(self) -> None:
        self._carry_out(self.selection.play_zero)

    def action_end_turn(self) -> None:
        self._carry_out(self.selection.end_turn)

    def action_peng(self) -> None:
        self._carry_out(self.selection.peng)

    def action_decline(self) -> None:
        self.choose(moves.NO_PENG if self.selection.draft.is_peng else moves.NO_BEAUTY)

    def action_explain(self) -> None:
        self.inspected(self.selection.cursor)

    def action_piles(self) -> None:
        self.inspected(("do", "piles"))

    def action_sort(self) -> None:
        self.selection.by_colour = not self.selection.by_colour
        self.redraw()

    def action_scores(self) -> None:
        self.sheet.toggle()
        self.redraw()

    def action_close_scores(self) -> None:
        self.action_scores()

    def _carry_out(self, act: Callable[[*_Arguments], Reaction], *arguments: *_Arguments) -> None:
        reaction: Reaction | PickError
        try:
            reaction = act(*arguments)
        except PickError as error:
            reaction = error
        match reaction:
            case int(move):
                self.choose(move)
            case PickError(reason=reason):
                self.refuse(paint(reason))
            case Explain(target):
                self.explain(*explanation(self.scene, target))
            case None if self.selection.cursor[:1] == ("move",):
                self._await_fresh_key()
        self.redraw()

    def _await_fresh_key(self) -> None:
        """The key that brought a move under the cursor must not send it by being held."""
        if isinstance(self.app, GuardedApp) and self.app.held_keys is not None:
            self.app.held_keys.prompt_appeared()
