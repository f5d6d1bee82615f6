"""The cursor, the picks and the buttons: all that a player has done and not yet sent."""

from collections.abc import Sequence
from enum import IntEnum

from battletable_games.battle_of.engine.cards import suit_of
from battletable_games.battle_of.engine.moves import (
    DONE,
    EXCHANGE,
    ROUT,
    SHOOT,
    TAKE_BACK,
    card_in,
    kind_of,
    move_of,
)
from battletable_games.battle_of.engine.rules import LANES
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.scene import Scene
from battletable_tui.battle_of.choices.attacking import Attacking
from battletable_tui.battle_of.choices.choice import Choice, PickError
from battletable_tui.battle_of.choices.filling import Filling
from battletable_tui.battle_of.choices.maneuvering import Maneuvering
from battletable_tui.battle_of.choices.powering import Powering
from battletable_tui.battle_of.choices.routing import Routing, why_no_rout
from battletable_tui.battle_of.choices.royals import Exchanging, Returning, why_no_jack
from battletable_tui.battle_of.choices.shooting import Shooting, why_no_arrow
from battletable_tui.battle_of.spots import BUTTONS, HAND, OWN, ROWS, Spot


class Button(IntEnum):
    CONFIRM = 0
    DONE = 1
    ARROW = 2
    JACK = 3
    KING = 4
    ROUT = 5
    BACK = 6


_USUAL: dict[Phase, type[Choice]] = {
    Phase.DEPLOY: Filling,
    Phase.ATTACK: Attacking,
    Phase.POWER: Powering,
    Phase.DEFEND: Powering,
    Phase.QUEEN: Returning,
    Phase.MANEUVER: Maneuvering,
    Phase.REINFORCE: Filling,
}
#: The choices that a button switches to, by the kind of move that they make.
_ASIDES: dict[int, type[Choice]] = {SHOOT: Shooting, EXCHANGE: Exchanging, ROUT: Routing}
_ASIDE_KINDS = {Button.ARROW: SHOOT, Button.JACK: EXCHANGE, Button.ROUT: ROUT}
_WHY_NOT = {SHOOT: why_no_arrow, EXCHANGE: why_no_jack, ROUT: why_no_rout}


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
        return held + [card_in(move) for move in self.choice.offered(TAKE_BACK)]

    def buttons(self) -> list[Button]:
        choice, aside = self.choice, self._is_aside()
        if self.scene.prompt is None:
            return []
        shown = {
            Button.CONFIRM: bool(choice.plan()),
            Button.DONE: bool(choice.offered(DONE)) and not aside,
            **{b: bool(choice.offered(kind)) and not aside for b, kind in _ASIDE_KINDS.items()},
            Button.KING: isinstance(choice, Powering) and choice.can_turn_card,
            Button.BACK: aside or (bool(choice.picked) and not isinstance(choice, Returning)),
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
        if isinstance(self.choice, Routing):
            self._begin()
        self.choice.pick(spot)
        self._rest_cursor(spot)

    def press(self, button: Button) -> tuple[int, ...]:
        """The moves to send, if the button sends any. Raises `PickError`."""
        choice = self.choice
        if button is Button.CONFIRM:
            return choice.plan()
        if button is Button.DONE:
            if not choice.offered(DONE):
                raise PickError(f"You cannot skip this. {choice.prompt()}")
            return (move_of(DONE),)
        if button is Button.BACK:
            self._back()
        elif button is not Button.KING:
            self._switch(_ASIDE_KINDS[button])
        elif isinstance(choice, Powering) and choice.can_turn_card:
            choice.turn_card()
        else:
            raise PickError("There is no choice of card to lay face up for a King.")
        return ()

    def point_along(self, moves: Sequence[int]) -> None:
        kind = kind_of(moves[0])
        self._begin(_ASIDES.get(kind))
        if kind == DONE:
            self.cursor = Spot(BUTTONS, Button.DONE)
        else:
            self.choice.point_along(moves)
            self._rest_cursor(self.choice.picked[-1] if self.choice.picked else None)

    def step(self, sideways: int, down: int) -> None:
        """Move the cursor. While aiming, it keeps to what fits, and picks as it goes."""
        if self.cursor is None or self.cursor not in (row := self.spots(self.cursor.row)):
            self.cursor = Spot(OWN, 0)
            return
        if down:
            rows = [spots for name in ROWS if (spots := self.spots(name))]
            below = rows[(rows.index(row) + down) % len(rows)]
            share = 0 if below[0].row == BUTTONS else (row.index(self.cursor) + 0.5) / len(row)
            picked = [spot for spot in below if spot in self.choice.picked]
            self.cursor = picked[-1] if picked else below[int(share * len(below))]
            return
        aiming = self.choice.follows_cursor and self.choice.picked[-1:] == [self.cursor]
        if aiming:
            row = [spot for spot in row if spot in self.choice.fitting()]
        self.cursor = row[(row.index(self.cursor) + sideways) % len(row)]
        if aiming:
            self.choice.pick(self.cursor)

    def entered(self) -> Spot | None:
        """What Enter acts on: a button, or else the spot to pick."""
        cursor = self.cursor
        on_button = cursor is not None and cursor.row == BUTTONS
        return Spot(BUTTONS, Button.CONFIRM) if self.choice.plan() and not on_button else cursor

    def _switch(self, kind: int) -> None:
        """Turn to an arrow, a Jack or a Rout, or away from it."""
        if not self.choice.offered(kind):
            raise PickError(_WHY_NOT[kind](self.scene.view))
        self._begin(None if isinstance(self.choice, _ASIDES[kind]) else _ASIDES[kind])

    def _back(self) -> None:
        picked = list(self.choice.picked)
        self.choice.back()
        if dropped := [spot for spot in picked if spot not in self.choice.picked]:
            self.cursor = dropped[0]
        else:
            self._begin()

    def _begin(self, kind: type[Choice] | None = None) -> None:
        if self.scene.prompt is None:
            self.choice = Choice(self.scene.view)
            self.cursor = None
            return
        self.choice = (kind or _USUAL[self.scene.view.phase])(self.scene.view, self.scene.moves)
        if isinstance(self.choice, Maneuvering):
            self.cursor = Spot(BUTTONS, Button.DONE)
        else:
            self._rest_cursor(None)

    def _rest_cursor(self, last: Spot | None) -> None:
        """Put the cursor where the next pick is likely to be."""
        choice, fitting = self.choice, self.choice.fitting()
        row = self.spots(choice.row)
        start = row.index(last) if last in row else 0
        ahead = [spot for spot in row[start:] + row[:start] if spot in fitting]
        if choice.follows_cursor and choice.picked:
            self.cursor = choice.picked[-1]
        elif ahead and (last is None or isinstance(choice, Filling) or not choice.plan()):
            self.cursor = ahead[0]
        else:
            self.cursor = last or Spot(BUTTONS, Button.CONFIRM)

    def _is_aside(self) -> bool:
        return isinstance(self.choice, tuple(_ASIDES.values()))
