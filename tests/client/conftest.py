import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.namespaces import ip


@pytest.fixture
def new_host():
    """Makes a namespace with only loopback, and gives its name."""
    if shutil.which("ip") is None:
        pytest.skip("network namespaces need Linux and its `ip` command")
    with ExitStack() as made:

        def make(label):
            name = f"battletable-{os.getpid()}-{label}"
            try:
                ip("netns", "add", name)
            except subprocess.CalledProcessError as error:
                pytest.skip(f"cannot make a network namespace: {error.stderr.strip()}")
            made.callback(ip, "netns", "delete", name)
            ip("-n", name, "link", "set", "lo", "up")
            return name

        yield make
