import pytest

from tests.server.table.clockwork import Clockwork


@pytest.fixture
def make(tmp_path):
    """Makes tables, each with a data folder of its own."""
    made = []

    def make(*args, **fields):
        made.append(Clockwork(tmp_path / str(len(made)), *args, **fields))
        return made[-1]

    yield make
    for clockwork in made:
        clockwork.journal.close()
