"""Where a table screen gets its scenes, and sends its moves."""

from collections.abc import AsyncIterator
from typing import Protocol

from battletable_games.scene import AnyScene, ScenePrompt


class MoveRefusedError(Exception):
    """The move was not made, and the prompt is still open. The message is shown."""


class Source(Protocol):
    def scenes(self) -> AsyncIterator[AnyScene]:
        """Each new scene, for as long as the screen is open or until there are no more."""

    async def answer(self, prompt: ScenePrompt, move: int) -> None:
        """Make one of the prompt's moves, or raise `MoveRefusedError`."""

    async def skip_wait(self) -> None:
        """Hurry on to the viewer's next decision."""
