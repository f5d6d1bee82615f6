"""One game in one process: step it, and ask what a seat may know."""

from collections.abc import Sequence
from typing import Any

from battletable_games.chance import Chance
from battletable_games.decision import Decision
from battletable_games.game import AnyGame
from battletable_games.scene import AnyScene, LogEntry, Scene, ScenePrompt, SeatInfo
from battletable_games.state import Event, Notice, State, View, events_for


class Playthrough:
    """Holds the true state, so that players can be handed their own `Decision` alone."""

    def __init__(self, game: AnyGame, state: State, chance: Chance) -> None:
        self.game = game
        self.state = state
        #: All that has been told, to anyone.
        self.notices: list[Notice] = []
        self._chance = chance
        #: By seat: how many notices have been read for it, and its events among them.
        self._histories: dict[int, tuple[int, tuple[Event, ...]]] = {}

    def play(self, seat: int, move: int) -> None:
        self.notices += self.state.play(seat, move, self._chance)

    def end_pause(self) -> None:
        self.notices += self.state.proceed(self._chance)

    def next_seat(self) -> int | None:
        """End pauses until a seat must decide, and give that seat. None: the game is over."""
        while not self.state.is_over():
            if not self.state.can_advance():
                return self.state.owing()[0]
            self.end_pause()
        return None

    def decision(self, seat: int) -> Decision:
        read, history = self._histories.get(seat, (0, ()))
        history += tuple(events_for(seat, self.notices[read:]))
        self._histories[seat] = len(self.notices), history
        state = self.state
        view, moves = state.view(seat), state.moves(seat)
        return Decision(self.game, view, history, moves, state.is_interrupt(seat))


class SceneBuilder:
    """Follows one game for one viewer, who may be `SPECTATOR`, as a server would have told it."""

    def __init__(self, game: AnyGame, rules: Any, names: Sequence[str], viewer: int) -> None:
        self.game = game
        self.rules = rules
        self.names = names
        self.viewer = viewer
        self._history: tuple[LogEntry, ...] = ()
        self._prompts = 0

    def scene(
        self,
        state: State,
        notices: Sequence[Notice] = (),
        *,
        asking: bool = True,
        open_hands: bool = False,
    ) -> AnyScene:
        """The scene after a step that gave these notices. Each prompt gets a new id."""
        fresh = tuple(
            LogEntry(event, self.game.describe_event(event, self.rules, self.names))
            for event in events_for(self.viewer, list(notices))
        )
        self._history += fresh
        view = state.view(self.viewer)
        return Scene(
            game=self.game,
            view=view,
            seats=tuple(SeatInfo(n, state.side_of(n), name) for n, name in enumerate(self.names)),
            history=self._history,
            fresh=len(fresh),
            prompt=self._prompt(state, view) if asking and self.viewer in state.owing() else None,
            open_views=tuple(map(state.view, range(state.seats))) if open_hands else (),
            winners=tuple(state.winners()) if state.is_over() else None,
        )

    def _prompt(self, state: State, view: View) -> ScenePrompt:
        moves = state.moves(self.viewer)
        self._prompts += 1
        return ScenePrompt(
            id=self._prompts,
            text=self.game.question(view, self.names),
            moves=tuple(moves),
            labels=tuple(self.game.describe_move(move, view, self.names) for move in moves),
            interrupt=state.is_interrupt(self.viewer),
        )
