"""Keeps every test, and each process that one starts, out of the user's own folders."""

import os

import pytest
from hypothesis import settings

os.environ.setdefault("GRPC_VERBOSITY", "NONE")
# zeroconf binds every interface, so only tests inside network namespaces turn it on.
os.environ["BATTLETABLE_DISCOVERY"] = "off"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BATTLETABLE_HOME", str(home))
    monkeypatch.delenv("BATTLETABLE_PASSWORD", raising=False)
    return home
