import pytest

from tests.page.browsers import launched, serving_page
from tests.page.guest import guest_of
from tests.support.coaching import use_small_budgets


@pytest.fixture
async def server(tmp_path, monkeypatch):
    use_small_budgets(monkeypatch)
    async with serving_page(tmp_path / "server") as running:
        yield running


@pytest.fixture
async def chromium():
    async with launched("chromium") as browser:
        yield browser


@pytest.fixture
async def phone(server, chromium):
    async with guest_of(chromium) as guest:
        yield guest
