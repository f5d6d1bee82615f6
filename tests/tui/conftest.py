import pytest

from tests.tui.serving import serving


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path / "server") as running:
        yield running
