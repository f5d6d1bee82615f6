import pytest

from battletable_ai import Budget
from battletable_tui.coach import hints, judging
from battletable_tui.coach.searchers import Searchers


@pytest.fixture(autouse=True)
def small_repeatable_budgets(monkeypatch):
    """With no clock, a search gives the same answer however busy the machine is."""
    monkeypatch.setattr(hints, "BUDGET", Budget(60))
    monkeypatch.setattr(hints, "SEQUEL_BUDGET", Budget(10))
    monkeypatch.setattr(judging, "FIRST_LOOK", Budget(20))
    monkeypatch.setattr(judging, "SECOND_LOOK", Budget(40))


@pytest.fixture
async def searchers():
    searchers = Searchers()
    yield searchers
    await searchers.close()
