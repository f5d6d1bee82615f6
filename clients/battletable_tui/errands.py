"""An errand leads through several pages, as one coroutine: join a server, sit down, play.

This module is on the way to the first screen, so it imports each errand only when it is run.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from battletable_client.errors import ClientError
from battletable_games.errors import GameError
from battletable_tui.dialogs import Explanation, Waiting
from battletable_tui.launcher import LaunchError
from battletable_tui.page import Dialog, Page
from battletable_tui.start import Home, Join, Play, Replay, Start

if TYPE_CHECKING:
    from battletable_tui.app import BattleTableApp

ResultT = TypeVar("ResultT")

#: Errors whose message is meant for the user.
FAULTS = (ClientError, GameError, LaunchError)


class GivenUpError(Exception):
    """The user backed out of an errand."""


async def open_at(app: BattleTableApp, start: Start) -> None:
    """The app ends when its first errand does."""
    try:
        await _first_errand(app, start)
    except FAULTS as fault:
        app.fault = str(fault)
        app.exit(return_code=1)
    except GivenUpError:
        app.exit()
    else:
        app.exit()


def run_errand(page: Page, errand: Coroutine[Any, Any, None]) -> None:
    """Run an errand from a page, unless one is running already, and show what stops it."""
    if page.errand is not None and not page.errand.is_finished:
        errand.close()
    else:
        page.errand = page.run_worker(reported(page.app, errand))


async def ask(app: BattleTableApp, dialog: Dialog[ResultT]) -> ResultT:
    """The dialog's answer. Closing it gives up the errand."""
    await app.visit(dialog)
    if dialog.answer is None:
        raise GivenUpError
    return dialog.answer


async def waiting(app: BattleTableApp, doing: str, work: Awaitable[ResultT]) -> ResultT:
    """Await `work` behind a box that says so, and that lets the user give up."""
    box = Waiting(doing)
    app.push_screen(box)
    task, given_up = asyncio.ensure_future(work), asyncio.ensure_future(box.closed.wait())
    try:
        await asyncio.wait([task, given_up], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise GivenUpError
        return task.result()
    finally:
        task.cancel()
        given_up.cancel()
        if app.is_running:
            box.close()


async def reported(app: BattleTableApp, errand: Awaitable[None]) -> None:
    try:
        await errand
    except FAULTS as fault:
        app.push_screen(Explanation("That did not work", str(fault)))
    except GivenUpError:
        pass


async def _first_errand(app: BattleTableApp, start: Start) -> None:
    match start:
        case Home():
            from battletable_tui.home.screen import HomeScreen

            await app.visit(HomeScreen())
        case Play(request):
            from battletable_tui.live.solo import play_or_continue

            await play_or_continue(app, request)
        case Join():
            from battletable_tui.lobby.joining import join

            await join(app, start)
        case Replay(record):
            from battletable_tui.coach.replay import ReplayScreen

            await app.visit(ReplayScreen(record))
