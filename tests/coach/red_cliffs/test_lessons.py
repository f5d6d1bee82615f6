"""What the lessons and the guide say is what the game does."""

from battletable_coach.lesson import Do, Read
from battletable_coach.red_cliffs.lessons import LESSONS
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.words.cards import explain_event
from battletable_games.red_cliffs.words.guide import guide


def test_the_lessons_tell_of_the_event_and_that_the_draw_pile_is_kept():
    steps = [step for lesson in LESSONS for step in lesson.script]
    taught = " ".join(step.text for step in steps if isinstance(step, Read | Do))
    assert DEFAULT_RULES.event_name in taught
    assert explain_event(DEFAULT_RULES) in taught
    for text in (taught, dict(guide(DEFAULT_RULES))["The next round"]):
        assert "from what is left of the draw pile" in text
