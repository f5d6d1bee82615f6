"""A flow leads through several pages, as one coroutine: join a server, sit down, play."""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from battletable_client.errors import ClientError
from battletable_games.errors import GameError
from battletable_tui.base_app import BaseApp
from battletable_tui.dialogs import BusyDialog, Explanation
from battletable_tui.launcher import LaunchError
from battletable_tui.page import Dialog, Page

ResultT = TypeVar("ResultT")

#: Errors whose message is meant for the user.
FAULTS = (ClientError, GameError, LaunchError)


class GivenUpError(Exception):
    """The user backed out of a flow."""


def run_flow(page: Page, flow: Coroutine[Any, Any, None]) -> None:
    """Run a flow from a page, unless one is running already, and show what stops it."""
    if page.flow is not None and not page.flow.is_finished:
        flow.close()
    else:
        page.flow = page.run_worker(_reported(page.app, flow))


async def ask(app: BaseApp, dialog: Dialog[ResultT]) -> ResultT:
    """The dialog's answer. Closing it gives up the flow."""
    await app.visit(dialog)
    if dialog.answer is None:
        raise GivenUpError
    return dialog.answer


async def waiting(app: BaseApp, doing: str, work: Awaitable[ResultT]) -> ResultT:
    """Await `work` behind a box that says so, and that lets the user give up."""
    box = BusyDialog(doing)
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


async def _reported(app: BaseApp, flow: Awaitable[None]) -> None:
    try:
        await flow
    except FAULTS as fault:
        app.push_screen(Explanation("That did not work", str(fault)))
    except GivenUpError:
        pass
