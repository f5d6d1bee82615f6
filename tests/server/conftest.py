import pytest

from tests.server.wire import served


@pytest.fixture
async def wire(tmp_path):
    """A connection to a real server with the usual settings, and no bot host."""
    async with served(tmp_path / "data") as wire:
        yield wire
