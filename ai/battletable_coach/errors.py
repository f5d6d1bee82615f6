"""The coach's refusal."""

from battletable_games.prose import Prose


class PickError(Exception):
    """A pick that is not allowed, and the reason to show the player."""

    def __init__(self, reason: Prose) -> None:
        super().__init__(reason)
        self.reason = reason
