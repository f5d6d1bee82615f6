"""Holds the manual's links, commands and code to the product."""

import json
import re
import shlex
import sys
from pathlib import Path

import typer

from battletable_cli.commands.app import app
from tests.support.commands import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "clients/examples/README.md"]
SOURCES = ("games", "ai", "server", "clients", "tests", "bench", "tools")


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def found_in_pages(pattern):
    """Each page with each match. A pattern that finds nothing would check nothing."""
    found = [(page, match) for page in PAGES for match in re.findall(pattern, text_of(page), re.M)]
    assert len(found) >= 10, pattern
    return found


def test_every_link_leads_somewhere():
    for page, link in found_in_pages(r"\]\((?!https?:)([^)]+)\)"):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), (page, link)
        assert not anchor or anchor in anchors(target), (page, link)


def test_every_command_and_flag_exists():
    commands = typer.main.get_command(app).commands
    for page, (name, rest) in found_in_pages(r"(?:^|`)battletable (?!record\b)(\w+)([^`\n]*)"):
        assert name in commands, page
        known = {flag for parameter in commands[name].params for flag in parameter.opts}
        flags = set(re.findall(r"(?<= )--[a-z-]+", rest.split(" -- ")[0]))
        assert flags <= known | {"--help"}, (page, name)


def test_every_make_target_exists():
    for page, target in found_in_pages(r"(?:^|`)make ([a-z-]+)(?=`| +#|$)"):
        assert re.search(f"^{target}:", text_of(ROOT / "Makefile"), re.MULTILINE), (page, target)


def test_every_source_file_that_is_named_exists():
    files = [path.as_posix() for folder in SOURCES for path in (ROOT / folder).rglob("*.py")]
    for page, name in found_in_pages(r"`([a-z_]+(?:/[a-z_]+)+\.py)`"):
        assert any(file.endswith(f"/{name}") for file in files), (page, name)


def test_the_python_bot_of_the_manual_beats_random_and_passes_a_check(tmp_path):
    page = text_of(ROOT / "docs/python-bots.md")
    (tmp_path / "my_bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    arena = shlex.split(re.search(r"`battletable (arena .*?)`", page)[1])
    match = json.loads(run(*arena, "--games", 40, "--json", cwd=tmp_path).stdout)
    assert match["players"][0]["low"] > 0.5
    checked = run("check", "--only", "restart", "--", sys.executable, "my_bot.py", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout
