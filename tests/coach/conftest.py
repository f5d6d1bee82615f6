import pytest

from battletable_coach.searches import search_pool
from tests.support.coaching import use_small_budgets


@pytest.fixture
async def pool(monkeypatch):
    use_small_budgets(monkeypatch)
    async with search_pool() as pool:
        yield pool
