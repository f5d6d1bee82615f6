"""The benchmarks that send functions of their own to workers."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.compiled import compiled_only


@compiled_only
@pytest.mark.parametrize(
    "words", ["search_balance --games 4", "search_calibration --game red-cliffs --games 2 --hint 9"]
)
def test_a_benchmark_runs_on_several_workers(words):
    command = [sys.executable, "-m", *f"bench.{words} --workers 2".split()]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "%" in done.stdout
