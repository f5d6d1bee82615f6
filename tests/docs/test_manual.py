"""Holds the manual's links, commands and code to the product."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
import typer

from battletable_cli.main import app
from tests.support.commands import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "clients/examples/README.md"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_command_and_flag_exists(page):
    commands = typer.main.get_command(app).commands
    for name, rest in re.findall(
        r"(?:^|`)battletable (?!record\b)(\w+)([^`\n]*)", text_of(page), re.M
    ):
        assert name in commands
        known = {flag for parameter in commands[name].params for flag in parameter.opts}
        assert set(re.findall(r"(?<= )--[a-z-]+", rest.split(" -- ")[0])) <= known | {"--help"}


@each_page
def test_every_make_target_exists(page):
    for target in re.findall(r"(?:^|`)make ([a-z-]+)(?=`| +#|$)", text_of(page), re.MULTILINE):
        assert re.search(f"^{target}:", text_of(ROOT / "Makefile"), re.MULTILINE), target


def test_the_python_bot_of_the_manual_beats_random_and_passes_a_check(tmp_path):
    page = text_of(ROOT / "docs/python-bots.md")
    (tmp_path / "my_bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    arena = shlex.split(re.search(r"`battletable (arena .*?)`", page)[1])
    match = json.loads(run(*arena, "--games", 40, "--json", cwd=tmp_path).stdout)
    assert match["players"][0]["low"] > 0.5
    checked = run("check", "--only", "restart", "--", sys.executable, "my_bot.py", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
