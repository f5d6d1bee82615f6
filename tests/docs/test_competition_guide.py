"""Enters a competition from the docs alone."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.support.commands import run

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.long
def test_every_command_and_file_of_the_guide_works(tmp_path):
    for page in ("python-bots.md", "competitions.md"):
        for source in blocks(page, "python"):
            (tmp_path / source.split()[1]).write_text(source)
    for line in "".join(blocks("competitions.md", "sh")).splitlines():
        done = run(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0 and "95% interval" in done.stdout, done.stderr
        assert "forfeited" not in done.stdout
    asked = run("ask_again.py", command=[sys.executable], cwd=tmp_path).stdout.splitlines()
    assert asked and all(re.search(r"Then: (.*) Now: \1$", line) for line in asked)
