"""Keeps every test repeatable and, with each process that it starts, out of the user's folders."""

import os
import random
import signal

import pytest
from hypothesis import settings

os.environ.setdefault("GRPC_VERBOSITY", "NONE")
# zeroconf binds every interface, so only tests inside network namespaces turn it on.
os.environ["BATTLETABLE_DISCOVERY"] = "off"
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--brief",
        action="store_true",
        help="run one case of each long test for each game, shortened",
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--brief"):
        items[:] = {_kind(item): item for item in items}.values()


def _kind(item):
    game = getattr(item, "callspec", None) and item.callspec.params.get("game")
    return item.function, game


@pytest.fixture
def scaled(request):
    """A long test's count of games, kills or seconds: a tenth of it under --brief."""
    brief = request.config.getoption("--brief") and request.node.get_closest_marker("long")
    return lambda count: count // 10 if brief else count


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """A server in the test's own process deals alike in every run, even at an unseeded table."""
    deals = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: deals)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BATTLETABLE_HOME", str(home))
    monkeypatch.delenv("BATTLETABLE_PASSWORD", raising=False)
    return home
