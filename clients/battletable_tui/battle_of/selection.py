"""The cursor, the picks and the buttons: all that a player has done and not yet sent."""

from collections.abc import Sequence
from enum import IntEnum

from battletable_coach.battle_of.drafts import ALTERNATIVES, draft_for
from battletable_coach.battle_of.drafts.filling import Filling
from battletable_coach.battle_of.drafts.maneuvering import Maneuvering
from battletable_coach.battle_of.drafts.powering import Powering
from battletable_coach.battle_of.drafts.routing import Routing
from battletable_coach.battle_of.drafts.royals import Returning
from battletable_coach.battle_of.spots import ENEMY, HAND, OWN, Spot
from battletable_coach.errors import PickError
from battletable_games.battle_of.engine.cards import suit_of
from battletable_games.battle_of.engine.moves import (
    DONE,
    EXCHANGE,
    ROUT,
    SHOOT,
    TAKE_BACK,
    card_in,
    kind_of,
)
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.view import BattleView
from battletable_games.scene import Scene

#: The row whose spots are `Button`s.
BUTTONS = "button"
#: From the top down.
ROWS = (ENEMY, OWN, HAND, BUTTONS)


class Button(IntEnum):
    CONFIRM = 0
    DONE = 1
    ARROW = 2
    JACK = 3
    KING = 4
    ROUT = 5
    BACK = 6


_MOVE_KINDS = {Button.ARROW: SHOOT, Button.JACK: EXCHANGE, Button.ROUT: ROUT}


class Selection:
    def __init__(self, scene: Scene[BattleView]) -> None:
        self.scene = scene
        self.by_kind = False
        self.cursor: Spot | None = None
        self._begin()

    @property
    def hand(self) -> list[int]:
        """The hand as it is laid out, and after it what a Queen could return."""
        scene = self.scene
        view = scene.open_views[0] if scene.open_views and scene.seat is None else scene.view
        held = sorted(view.hand, key=lambda card: (suit_of(card) * self.by_kind, card))
        return held + [card_in(move) for move in self.draft.offered(TAKE_BACK)]

    def buttons(self) -> list[Button]:
        draft, switched = self.draft, self._is_alternative()
        if self.scene.prompt is None:
            return []
        shown = {
            Button.CONFIRM: bool(draft.plan()),
            Button.DONE: bool(draft.offered(DONE)) and not switched,
            **{b: bool(draft.offered(kind)) and not switched for b, kind in _MOVE_KINDS.items()},
            Button.KING: isinstance(draft, Powering) and draft.can_turn_card,
            Button.BACK: switched or (bool(draft.picked) and not isinstance(draft, Returning)),
        }
        return [button for button in Button if shown[button]]

    def spots(self, row: str) -> list[Spot]:
        places = self.hand if row == HAND else self.buttons() if row == BUTTONS else range(LANES)
        return [Spot(row, int(place)) for place in places]

    def follow(self, scene: Scene[BattleView], new_prompt: bool) -> None:
        cursor, self.scene = self.cursor, scene
        if new_prompt or scene.prompt is None:
            self._begin()
        if not new_prompt and cursor is not None and cursor in self.spots(cursor.row):
            self.cursor = cursor

    def pick(self, spot: Spot) -> None:
        """Raises `PickError`."""
        if isinstance(self.draft, Routing):
            self._begin()
        self.draft.pick(spot)
        self._rest_cursor(spot)

    def press(self, button: Button) -> tuple[int, ...]:
        """The moves to send, if the button sends any. Raises `PickError`."""
        draft = self.draft
        if button is Button.CONFIRM:
            return draft.plan()
        if button is Button.DONE:
            return (draft.skip(),)
        if button is Button.BACK:
            self._back()
        elif button is not Button.KING:
            self._switch(_MOVE_KINDS[button])
        elif isinstance(draft, Powering) and draft.can_turn_card:
            draft.turn_card()
        else:
            raise PickError("There is no choice of card to lay face up for a King.")
        return ()

    def point_along(self, moves: Sequence[int]) -> None:
        kind = kind_of(moves[0])
        self._begin(kind)
        if kind == DONE:
            self.cursor = Spot(BUTTONS, Button.DONE)
        else:
            self.draft.point_along(moves)
            self._rest_cursor(self.draft.picked[-1] if self.draft.picked else None)

    def step(self, sideways: int, down: int) -> None:
        """Move the cursor. While aiming, it keeps to what fits, and picks as it goes."""
        if self.cursor is None or self.cursor not in (row := self.spots(self.cursor.row)):
            self.cursor = Spot(OWN, 0)
            return
        if down:
            rows = [spots for name in ROWS if (spots := self.spots(name))]
            below = rows[(rows.index(row) + down) % len(rows)]
            share = 0 if below[0].row == BUTTONS else (row.index(self.cursor) + 0.5) / len(row)
            picked = [spot for spot in below if spot in self.draft.picked]
            self.cursor = picked[-1] if picked else below[int(share * len(below))]
            return
        aiming = self.draft.aims and self.draft.picked[-1:] == [self.cursor]
        if aiming:
            row = [spot for spot in row if spot in self.draft.fitting()]
        self.cursor = row[(row.index(self.cursor) + sideways) % len(row)]
        if aiming:
            self.draft.pick(self.cursor)

    def entered(self) -> Spot | None:
        """What Enter acts on: a button, or else the spot to pick."""
        cursor = self.cursor
        on_button = cursor is not None and cursor.row == BUTTONS
        return Spot(BUTTONS, Button.CONFIRM) if self.draft.plan() and not on_button else cursor

    def _switch(self, kind: int) -> None:
        """Turn to an arrow, a Jack or a Rout, or away from it."""
        self._begin(None if isinstance(self.draft, ALTERNATIVES[kind]) else kind)

    def _back(self) -> None:
        picked = list(self.draft.picked)
        self.draft.back()
        if dropped := [spot for spot in picked if spot not in self.draft.picked]:
            self.cursor = dropped[0]
        else:
            self._begin()

    def _begin(self, kind: int | None = None) -> None:
        self.draft = draft_for(self.scene, kind=kind)
        if self.scene.prompt is None:
            self.cursor = None
        elif isinstance(self.draft, Maneuvering):
            self.cursor = Spot(BUTTONS, Button.DONE)
        else:
            self._rest_cursor(None)

    def _rest_cursor(self, last: Spot | None) -> None:
        """Put the cursor where the next pick is likely to be."""
        draft, fitting = self.draft, self.draft.fitting()
        row = self.spots(draft.row)
        start = row.index(last) if last in row else 0
        ahead = [spot for spot in row[start:] + row[:start] if spot in fitting]
        if draft.aims and draft.picked:
            self.cursor = draft.picked[-1]
        elif ahead and (last is None or isinstance(draft, Filling) or not draft.plan()):
            self.cursor = ahead[0]
        else:
            self.cursor = last or Spot(BUTTONS, Button.CONFIRM)

    def _is_alternative(self) -> bool:
        return isinstance(self.draft, tuple(ALTERNATIVES.values()))
