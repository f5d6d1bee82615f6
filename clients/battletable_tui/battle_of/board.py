"""The lane battle's board: its keys and clicks."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from battletable_coach.battle_of.spots import ENEMY, OWN, Spot
from battletable_coach.battle_of.waiting import waiting_text
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import NO_CARD
from battletable_games.battle_of.engine.events import Damaged
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.words.cards import unit_name
from battletable_games.battle_of.words.guide import about_card, about_gap
from battletable_games.scene import Scene
from battletable_tui.battle_of.lanes import draw_lanes
from battletable_tui.battle_of.layout import LEAST_ROWS, lay_out
from battletable_tui.battle_of.painting import paint
from battletable_tui.battle_of.picture import Picture
from battletable_tui.battle_of.report_box import draw_report
from battletable_tui.battle_of.selection import BUTTONS, Button, Selection
from battletable_tui.battle_of.sides import SEEN, draw_sides
from battletable_tui.board import NO_HAND, NOT_ASKED, Board
from battletable_tui.look.canvas import Canvas, Target

#: How long a point is shown before the damage that came with it.
POINT_SECONDS = 0.6


class BattleBoard(Board[BattleView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", "Cursor", show=False, tooltip="Move the cursor"),
        Binding("right", "step(1, 0)", "Cursor", show=False, tooltip="Move the cursor"),
        Binding("up", "step(0, -1)", "Cursor", show=False, tooltip="Move the cursor"),
        Binding("down", "step(0, 1)", "Cursor", show=False, tooltip="Move the cursor"),
        Binding("space", "pick", "Pick", tooltip="Pick what the cursor is on, or put it back"),
        Binding("1", "digit(1)", "Pick", False, "1-9", tooltip="Pick the card with that number"),
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(2, 10)),
        Binding("enter", "enter", "Confirm", tooltip="Send the move; until it is whole, pick"),
        Binding("escape,backspace", "press('BACK')", "Back", False, tooltip="Take a pick back"),
        Binding("a", "press('ARROW')", "Arrow", False, tooltip="Shoot an arrow"),
        Binding("j", "press('JACK')", "Jack", False, tooltip="Exchange your unit with a Jack"),
        Binding("k", "press('KING')", "King", False, tooltip="Choose the King's face-up card"),
        Binding("r", "press('ROUT')", "Rout", False, tooltip="Rout instead of defending"),
        Binding("d", "press('DONE')", "Done", False, tooltip="Be done with Move and Regroup"),
        Binding("i", "explain", "Explain", tooltip="Explain the card at the cursor (right click)"),
        Binding("s", "sort", "Sort", tooltip="Sort the hand by rank or by kind"),
    ]

    def __init__(self, scene: Scene[BattleView]) -> None:
        super().__init__(scene)
        self.selection = Selection(scene)
        self._planned_in = scene.view
        self._withheld: Damaged | None = None

    # For the frame

    def least_rows(self) -> int:
        return LEAST_ROWS

    def draw(self, canvas: Canvas) -> None:
        picture = self._picture()
        draw_sides(canvas, picture)
        draw_lanes(canvas, picture)
        draw_report(canvas, picture)

    def prompt(self) -> Content:
        return paint(
            self.selection.draft.prompt() if self.scene.prompt else waiting_text(self.scene)
        )

    def scene_changed(self, new_prompt: bool) -> None:
        scene = self.scene
        self.selection.follow(scene, new_prompt)
        self._withhold_damage()
        view, before = scene.view, self._planned_in
        if (view.turn, view.phase) != (before.turn, before.phase):
            self.planned = ()
        if self.planned and new_prompt and scene.prompt is not None:
            plan, self.planned = self.planned, ()
            # Each move of a plan lays one card. If none has gone, the last was refused.
            if len(view.hand) == len(before.hand) - 1 and plan[0] in scene.moves:
                self.selection.point_along(plan)
                self._send(plan, planned=True)

    def point_at(self, move: int) -> None:
        self.point_along([move])

    def point_along(self, moves: Sequence[int]) -> None:
        if moves[0] in self.scene.moves:
            self.selection.point_along(moves)

    def clicked(self, target: Target) -> None:
        if target[0] == SEEN or self.scene.prompt is None:
            self.inspected(target)
        else:
            self._use(Spot(str(target[0]), int(target[1])))

    def inspected(self, target: Target) -> None:
        row, card = str(target[0]), int(target[1])
        picture, line = self._picture(), None
        if row in (OWN, ENEMY):
            line = picture.line(row)
            card = picture.draft.pending_units().get(Spot(row, card), line[card])
        if row == BUTTONS:
            self.refuse("Move the cursor to a card first, or right-click one.")
        elif card == NO_CARD:
            self.explain(f"Lane {int(target[1]) + 1}", about_gap(self.scene.view))
        else:
            self.explain(unit_name(card), paint(about_card(card, line, self.scene.view.rules)))

    # Keys

    def why_not(self, action: str) -> str:
        if action in ("pick", "digit", "enter", "press") and self.scene.prompt is None:
            return NOT_ASKED
        return NO_HAND if action == "sort" and not self.selection.hand else ""

    def action_step(self, sideways: int, down: int) -> None:
        self.selection.step(sideways, down)
        self.redraw()

    def action_pick(self) -> None:
        self._use(self.selection.cursor)

    def action_enter(self) -> None:
        self._use(self.selection.entered())

    def action_digit(self, digit: int) -> None:
        spots = self.selection.spots(self.selection.draft.row)
        if digit > len(spots):
            self.refuse(f"Nothing has the number {digit}. The numbers are on the cards' edges.")
        else:
            self._use(spots[digit - 1])

    def action_press(self, button: str) -> None:
        self._use(Spot(BUTTONS, Button[button]))

    def action_explain(self) -> None:
        if self.selection.cursor is None:
            self.refuse("Move the cursor to a card with the arrows first, or right-click one.")
        else:
            self.inspected(tuple(self.selection.cursor))

    def action_sort(self) -> None:
        self.selection.by_kind = not self.selection.by_kind
        self.redraw()

    # Picks and moves

    def _use(self, spot: Spot | None) -> None:
        if spot is not None:
            try:
                if spot.row != BUTTONS:
                    self.selection.pick(spot)
                elif moves := self.selection.press(Button(spot.at)):
                    self._send(moves)
            except PickError as error:
                self.refuse(paint(error.reason))
            self.redraw()

    def _send(self, moves: Sequence[int], *, planned: bool = False) -> None:
        self.planned, self._planned_in = tuple(moves[1:]), self.scene.view
        self.choose(moves[0], planned=planned)

    def _picture(self) -> Picture:
        enter_key = self.app.get_key_display(Binding("enter", "enter"))
        return Picture(self.selection, lay_out(*self.size, self.roomy), self._withheld, enter_key)

    def _withhold_damage(self) -> None:
        """Show a skirmish's damage a moment after its point."""
        # Only the discards follow it, unless the scene brings later news too.
        damage = [event for event in self.scene.events[-2:] if isinstance(event, Damaged)]
        just_fought = self.scene.view.phase in (Phase.QUEEN, Phase.MANEUVER)
        self._withheld = None
        if damage and just_fought and self.app.animation_level != "none":
            self._withheld = damage[0]
            self.set_timer(POINT_SECONDS, self._show_damage)

    def _show_damage(self) -> None:
        self._withheld = None
        self.refresh()
