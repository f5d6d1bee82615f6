"""The way into a tutorial, which needs no server."""

from battletable_tui.base_app import BaseApp


async def learn(app: BaseApp, game_id: str) -> bool:
    """Show a game's tutorial. True: at its end, the user asked for a game."""
    from battletable_tui.tutorial.screen import TutorialScreen

    await app.visit(tutorial := TutorialScreen(game_id))
    return tutorial.wants_game
