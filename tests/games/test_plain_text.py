import pytest

from battletable_games.plain_text import clean_text, text_fault


@pytest.mark.parametrize("text", ["Zoë", "[/]", "周瑜", "👨\u200d🔧", "x" * 10])
def test_plain_text_is_left_alone(text):
    assert (text_fault(text, 10), clean_text(text)) == (None, text)


@pytest.mark.parametrize("character", ["\x1b", "\n", "\x9b", "\u202e", "\u2028", "\ud800"])
def test_what_could_act_on_a_terminal_is_named_and_removed(character):
    assert f"U+{ord(character):04X}" in text_fault(f"a{character}b", 10)
    assert clean_text(f"a{character}b") == "ab"


def test_long_text_is_named_and_cut():
    assert text_fault("abc", 2) == "has 3 characters, and the limit is 2"
    assert clean_text("abc", 2) == "ab"
