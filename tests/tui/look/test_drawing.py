from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.color import Color

from battletable_tui.look.ascii_filter import STAND_INS, to_ascii
from battletable_tui.look.canvas import Canvas
from battletable_tui.look.cards import CardSize, Face, Mark, draw_card
from battletable_tui.look.text import fit, plain
from battletable_tui.look.themes import THEMES

names = st.text("ab [/]\\é\u0301赤壁ｗ\x1b\u202e", max_size=12)


@given(names, st.integers(0, 16), st.sampled_from(["left", "center", "right"]))
def test_fitted_text_has_exactly_its_width(name, width, align):
    assert cell_len(fit(name, width, align).plain) == width


@given(st.text())
def test_ascii_mode_keeps_the_width(text):
    text = plain(text).plain.replace("\n", "")
    assert to_ascii(text).isascii()
    assert len(to_ascii(text)) == cell_len(text)


def test_markup_stays_text_and_control_characters_go():
    content = plain("[b]x[/]\x1b[2J")
    assert (content.plain, content.spans) == ("[b]x[/][2J", [])


def test_no_glyph_is_an_emoji_or_a_playing_piece():
    assert max(map(ord, STAND_INS)) < 0x2800
    assert not set(STAND_INS) & set("♠♥♦♣▶◀✔✖▪▫◻◼◽◾↔↕↖↗↘↙↩↪☑⚠⚔⏩⏪⏸⌛")


@pytest.mark.parametrize("size", CardSize)
def test_each_state_of_a_card_has_its_own_shape_even_in_ascii(size):
    marks = [Mark.NONE, Mark.PICKED, Mark.FITTING, Mark.DIMMED]
    marks += [mark | Mark.CURSOR for mark in marks]
    shapes = [[to_ascii(row.plain) for row in draw_card(Face("B7"), size, m)] for m in marks]
    assert all(one != other for one, other in combinations(shapes, 2))
    assert {(len(row), len(shape)) for shape in shapes for row in shape} == {size.value}


def test_drawing_over_half_a_wide_character_keeps_the_columns():
    canvas = Canvas(8, 1)
    canvas.put(0, 0, "赤壁之戰")
    canvas.put(1, 0, "ab")
    assert canvas.content().plain == " ab 之戰"
    assert not canvas.overflowed


def test_what_falls_outside_is_cut_and_noted():
    canvas = Canvas(4, 1)
    canvas.put(2, 0, "abc")
    canvas.put(0, 1, "x")
    assert (canvas.content().plain, canvas.overflowed) == ("  ab", True)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_of_text_has_the_contrast_that_wcag_asks(theme):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in Color.parse(colour).normalized
        ]
        return 0.05 + sum(c * w for c, w in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    kinds = ("card-", "suit-", "team-", "muted")
    inks = [ink for name, ink in theme.variables.items() if name.startswith(kinds)]
    for ink in (*inks, theme.primary, theme.secondary, theme.error, theme.success, theme.warning):
        dark, light = sorted((luminance(ink), luminance(theme.background)))
        assert light / dark >= 4.5, ink
