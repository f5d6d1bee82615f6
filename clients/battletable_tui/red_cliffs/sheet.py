"""When a round's scores cover the table."""

from battletable_coach.red_cliffs.recap import scored_rounds
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_games.red_cliffs.engine.view import Phase


class Sheet:
    """Opens at the end of a round, and stays until the player has read it or may Peng."""

    def __init__(self, scene: CliffsScene) -> None:
        self.rounds = scored_rounds(scene)
        #: An index into `rounds`, or None while the table shows.
        self.shown: int | None = None
        self._was_asked_for = False
        self._events_seen = -1

    def follow(self, scene: CliffsScene, *, new_prompt: bool) -> None:
        known, self.rounds = len(self.rounds), scored_rounds(scene)
        has_moved, self._events_seen = len(scene.history) != self._events_seen, len(scene.history)
        between_rounds = scene.view.phase in (Phase.ROUND_END, Phase.OVER)
        if self.rounds and (len(self.rounds) > known or (between_rounds and has_moved)):
            self.shown, self._was_asked_for = len(self.rounds) - 1, False
        # Nobody may be at a spectator's keys.
        is_unattended = scene.seat is None and not self._was_asked_for and scene.view.turn > 1
        is_past = len(self.rounds) < known or (has_moved and (scene.replayed or is_unattended))
        is_urgent = new_prompt and scene.prompt is not None and scene.prompt.interrupt
        if is_urgent or (is_past and not between_rounds):
            self.shown = None

    def toggle(self) -> None:
        self.shown = len(self.rounds) - 1 if self.rounds and self.shown is None else None
        self._was_asked_for = True

    def turn(self, step: int) -> None:
        if self.shown is not None:
            self.shown = min(max(0, self.shown + step), len(self.rounds) - 1)
