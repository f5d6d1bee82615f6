import pytest

from tests.server.wire import served
from tests.support import commands


@pytest.fixture
async def wire(tmp_path):
    """A connection to a real server with the usual settings, and no bot host."""
    async with served(tmp_path / "data") as wire:
        yield wire


@pytest.fixture
def serve(tmp_path):
    """A real `battletable serve` in a process of its own, with its bot host."""
    with commands.served(tmp_path) as server:
        yield server
