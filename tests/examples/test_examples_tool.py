"""What `make examples` does, as far as that needs only Python."""

import re
import sys
from dataclasses import replace

import pytest

from tools import examples

# On the product's own copy of the stubs, which needs no build.
PYTHON = replace(
    examples.EXAMPLES[-1], command=[sys.executable, str(examples.FOLDER / "python/main.py")]
)


async def test_the_python_example_joins_one_table_and_makes_another(tmp_path):
    passed = await examples.play_games([PYTHON], tmp_path)
    assert passed == {"Red Cliffs together": True, "python: a lane battle": True}


@pytest.mark.parametrize("code", ["exit(1)", "exit(0)"])
async def test_a_client_that_does_not_play_fails_every_game_that_it_is_in(code, tmp_path):
    broken = replace(PYTHON, command=[sys.executable, "-c", code])
    assert set((await examples.play_games([broken], tmp_path)).values()) == {False}


def test_a_missing_toolchain_is_named_before_anything_is_built(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["examples", "--only", "java", "--only", "python"])
    with pytest.raises(SystemExit, match=r"^The java example needs JDK 17 .* mvn not found\.$"):
        examples.main()


def test_a_failed_build_names_its_step():
    with pytest.raises(SystemExit, match=r"python example.* failed: .*exit\(1\)"):
        examples.build(replace(PYTHON, build=[[sys.executable, "-c", "exit(1)"]]))


def test_the_lock_file_names_no_registry():
    lock = (examples.FOLDER / "node/package-lock.json").read_text(encoding="utf-8")
    assert not re.search(r'"resolved"', lock)
