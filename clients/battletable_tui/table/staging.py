"""Scenes made from a game in this process, as a server would have told them."""

from collections.abc import Sequence
from typing import Any

from battletable.v1 import update_pb2
from battletable_games.game import AnyGame
from battletable_games.state import Notice, State, View, events_for
from battletable_tui.table.scene import AnyScene, Ask, Scene, SeatInfo, Told


class Stage:
    """Follows one game for one viewer, who may be `SPECTATOR`."""

    def __init__(self, game: AnyGame, rules: Any, names: Sequence[str], viewer: int) -> None:
        self.game = game
        self.rules = rules
        self.names = names
        self.viewer = viewer
        self._history: tuple[Told, ...] = ()
        self._asks = 0

    def scene(
        self,
        state: State,
        notices: Sequence[Notice] = (),
        *,
        asking: bool = True,
        open_hands: bool = False,
    ) -> AnyScene:
        """The scene after a step that gave these notices. Each ask gets a new id."""
        fresh = tuple(map(self._told, events_for(self.viewer, list(notices))))
        self._history += fresh
        view = state.view(self.viewer)
        return Scene(
            game=self.game,
            rules=self.rules,
            view=view,
            seats=tuple(SeatInfo(n, state.side_of(n), name) for n, name in enumerate(self.names)),
            history=self._history,
            fresh=len(fresh),
            ask=self._ask(state, view) if asking and self.viewer in state.owing() else None,
            open_views=tuple(map(state.view, range(state.seats))) if open_hands else (),
            winners=tuple(state.winners()) if state.is_over() else None,
        )

    def _told(self, event: Any) -> Told:
        message = update_pb2.Event()
        self.game.write_event(event, self.rules, self.names, message)
        return Told(event, message.text)

    def _ask(self, state: State, view: View) -> Ask:
        moves = state.moves(self.viewer)
        options = [update_pb2.PromptOption() for _ in moves]
        for move, option in zip(moves, options, strict=True):
            self.game.write_move(move, view, self.names, option)
        self._asks += 1
        return Ask(
            id=self._asks,
            text=self.game.question(view, self.names),
            moves=tuple(moves),
            labels=tuple(option.label for option in options),
            interrupt=state.is_interrupt(self.viewer),
        )
