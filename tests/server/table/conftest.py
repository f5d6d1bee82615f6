import pytest

from tests.server.table.fake_clock import FakeClockTable


@pytest.fixture
def make(tmp_path):
    """Makes tables, each with a data folder of its own."""
    made = []

    def make(*args, **fields):
        made.append(FakeClockTable(tmp_path / str(len(made)), *args, **fields))
        return made[-1]

    yield make
    for table in made:
        table.journal.close()
