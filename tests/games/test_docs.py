"""Each game's page is the text that the game itself shows. UPDATE_DOCS=1 rewrites the pages."""

import os
from pathlib import Path

import pytest

from battletable_games.registry import GAMES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_page_is_current(game):
    page, text = DOCS / f"{game.id}.md", game.rulebook_text(game.default_rules)
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(text, encoding="utf-8", newline="\n")
    assert page.read_text(encoding="utf-8") == text, "run this test with UPDATE_DOCS=1"
