import re

from markdown_it import MarkdownIt

from battletable_games.red_cliffs.engine.cards import deck
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES, Action, CommandCard, Effect
from battletable_games.red_cliffs.notation import parse_card
from battletable_games.red_cliffs.position import position
from battletable_games.red_cliffs.words.cards import explain_card
from battletable_games.red_cliffs.words.events import describe_event
from battletable_games.red_cliffs.words.moves import label, question
from battletable_games.red_cliffs.words.rulebook import rulebook_text
from battletable_games.state import events_for
from tests.support.red_cliffs import play, rules

NAMES = ["Ann", "{Bo}"]


def test_a_turn_reads_as_sentences():
    state = position("R7 G7", "Rwa", b="B7", draw="R0 W1 W2 W3 W4 W5", scores=[1], peng=True)
    view = state.view(0)
    assert question(view) == "Peng? The piles show blue 7."
    assert label(state.moves(0)[0], view, NAMES) == (
        "Peng! with red 7, green 7 and blue 7 from pile B, keeping red 7"
    )
    notices = play(state, "0: peng R7 G7 B7 from B keep B7", "go", "play R0", "end")
    assert [describe_event(event, view.rules, NAMES) for event in events_for(1, notices)][:6] == [
        "Ann calls Peng! and keeps blue 7 (red 7, green 7 and blue 7 from pile B).",
        "Ann draws one card.",
        "Ann plays red Zero to Raid.",
        "Ann takes red Warrior from {Bo}.",
        "Ann refills with five cards.",
        "It is {Bo}'s turn.",
    ]


def test_cards_are_explained_by_the_tables_rules():
    changed = rules(actions=(Action(Effect.MUSTER, 3),) * 8, event_name="Fog")
    assert "Draw three cards." in explain_card(parse_card("R0"), changed)
    assert "Draw three cards." in explain_card(parse_card("Wds"), changed)
    assert explain_card(deck()[-1], changed).startswith("Fog.")
    assert not any("Raid" in explain_card(card, rules(actions_enabled=False)) for card in deck())


def test_the_rulebook_has_each_rule_once_in_order_with_its_mark():
    found = re.findall(r"(?m)^- \*\*RC-(\d+)\*\* \((.*?)\)", rulebook_text(DEFAULT_RULES))
    assert [int(number) for number, _ in found] == list(range(1, 40))
    assert [int(number) for number, marks in found if marks == "H"] == [8, 10, 21, 38, 39]
    rulings = [int(number) for number, marks in found if "R" in marks]
    assert rulings == [2, 4, 6, 12, 15, 18, 23, 25, 29, 31, 33, 36]


def test_the_rulebook_follows_the_table():
    text = rulebook_text(rules(score_table=(*DEFAULT_RULES.score_table[:-1], (7, 10, 15))))
    assert "| Straight |  |  | 7 | 10 | 15 |" in text
    assert "scores **11**" in text


def test_names_stay_text_in_the_rulebook():
    name = "[a](b) *c* | <i> `d`"
    text = rulebook_text(rules(event_name=name, commands=(CommandCard(name, ()),)))
    html = MarkdownIt().enable("table").render(text)
    assert html.count("[a](b) *c* | &lt;i&gt; `d`") == 4
