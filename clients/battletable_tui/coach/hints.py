"""Hints: the search's best options for the decision at hand, from the player's own view."""

import asyncio
from collections.abc import Sequence

from battletable_ai import Budget, Estimate
from battletable_games.messages import whole_update
from battletable_games.scene import AnyScene
from battletable_tui.coach.options_panel import Option, OptionsPanel
from battletable_tui.coach.searchers import SearchError, Searchers, searchers_of
from battletable_tui.coach.searches import advise
from battletable_tui.coach.wording import name_and_reason
from battletable_tui.table.screen import TableScreen

BUDGET = Budget(10_000, seconds=1.0)
#: For each later move of a series.
SEQUEL_BUDGET = Budget(1_000, seconds=0.1)


async def toggle_hint(table: TableScreen) -> None:
    """Open the hint; then show each of its options on the board in turn; then close it."""
    panel = table.panel
    if not isinstance(panel, OptionsPanel):
        assert table.scene is not None
        panel = OptionsPanel(table, "Hint", "Thinking…")
        await panel.present()
        table.run_worker(_fill(table, table.scene, panel), group="hint", exclusive=True)
    elif not panel.options:
        return
    elif (following := 0 if panel.current is None else panel.current + 1) < len(panel.options):
        panel.point(following)
    else:
        await table.show_panel(None)


async def find_options(searchers: Searchers, scene: AnyScene) -> list[Option]:
    """Raises `SearchError`."""
    update = await asyncio.to_thread(whole_update, scene)
    advice = await searchers.run(advise, update.SerializeToString(), BUDGET, SEQUEL_BUDGET)
    marks = _about_equal([estimate for _, estimate in advice])
    return [
        Option(moves, estimate.chance, *name_and_reason(scene, moves), as_good=mark)
        for (moves, estimate), mark in zip(advice, marks, strict=True)
    ]


def _about_equal(estimates: Sequence[Estimate]) -> list[bool]:
    """The best and its rivals, if it has any. Chances that read the same are marked the same."""
    shown = [round(100 * each.chance) for each in estimates]
    least = min(n for n, each in zip(shown, estimates, strict=True) if not each.is_surely_worse)
    marks = [number >= least for number in shown]
    return marks if sum(marks) > 1 else [False] * len(marks)


async def _fill(table: TableScreen, scene: AnyScene, panel: OptionsPanel) -> None:
    try:
        options = await find_options(searchers_of(table.app.closers), scene)
    except SearchError as error:
        if table.panel is panel:
            await table.show_panel(None)
            table.show_fault(str(error))
        return
    if table.panel is panel:
        doubt = " (≈ about equal)" if any(option.as_good for option in options) else ""
        await panel.present(options, f"Chance to win{doubt}. h shows each on the board.")
