"""The board fits, and shows everything, at any table and size."""

from dataclasses import replace

import pytest

from battletable_games.red_cliffs.engine.events import RoundScored
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.notation import format_card
from battletable_games.red_cliffs.words.cards import explain_command
from battletable_games.state import SPECTATOR
from battletable_tui.look.ascii_filter import STAND_INS
from battletable_tui.look.canvas import Canvas
from battletable_tui.red_cliffs.cursor import target_at
from battletable_tui.red_cliffs.drawing.layout import draw_table, least_rows
from battletable_tui.red_cliffs.drawing.picture import Picture
from battletable_tui.red_cliffs.drawing.score_sheet import draw_sheet
from battletable_tui.red_cliffs.selection import Selection
from tests.support.red_cliffs_scenes import (
    HAND,
    HOSTILE_NAMES,
    LAVISH,
    USUAL,
    random_scenes,
    scene_of,
    table,
)

#: The board's share of 80×24 and 140×40, the least that is roomy, and two odd ones.
SIZES = ((80, 20), (104, 36), (100, 32), (115, 23), (214, 66))


def drawn(selection, width, height):
    canvas = Canvas(width, height)
    picture = Picture(
        selection.scene, selection.draft, selection.offers, selection.cursor, selection.hand
    )
    draw_table(canvas, picture, roomy=width >= 100 and height >= 32)
    assert not canvas.overflowed, f"at {width}×{height}:\n{canvas.content().plain}"
    return canvas.content()


def targets_in(content):
    styles = (span.style for span in content.spans if not isinstance(span.style, str))
    return {style.meta.get("target") for style in styles}


def one_of_each_kind(scenes):
    """A scene for each phase and question, and the one with the largest hand."""
    kinds = {(scene.view.phase, scene.prompt and scene.prompt.text[:9]): scene for scene in scenes}
    return [*kinds.values(), max(scenes, key=lambda scene: len(scene.view.hand))]


@pytest.mark.parametrize("shape", RED_CLIFFS.shapes, ids=str)
def test_every_table_fits_with_the_longest_names_and_lavish_rules(shape):
    rules = replace(LAVISH, max_rounds=1)
    scenes = one_of_each_kind(list(random_scenes(shape, rules, names=HOSTILE_NAMES)))
    for number, scene in enumerate(scenes):
        selection = Selection(scene)
        for size in ((80, least_rows(scene)), SIZES[number % len(SIZES)]):
            shown = targets_in(drawn(selection, *size))
            assert {("seat", seat) for seat in range(shape.seats)} <= shown
            assert {target_at(spot) for spot in selection.hand} <= shown
            assert {offer.target for offer in selection.offers.commands} <= shown
            if scene.prompt:
                assert selection.cursor in shown
                selection.point_at(scene.moves[0])
    assert least_rows(scenes[0]) <= 20


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
@pytest.mark.parametrize(("seats", "team_size"), [(2, 1), (4, 2), (6, 1), (7, 1), (9, 3)])
def test_a_replay_shows_every_open_hand(seats, team_size, viewer):
    state = table(HAND, seats, team_size=team_size)
    scene = scene_of(state, viewer=viewer, asking=False, open_hands=True)
    for size in SIZES:
        text = drawn(Selection(scene), *size).plain
        for hand in state.hands:
            assert " ".join(map(format_card, hand)) in text
        assert {glyph for glyph in text if not glyph.isascii()} <= set(STAND_INS)


@pytest.mark.parametrize("command", DEFAULT_RULES.commands, ids=lambda command: command.name)
def test_ones_own_command_card_is_never_cut_short(command):
    whole = f"{command.name}: {explain_command(command)}"
    for seats in range(2, 8):
        selection = Selection(scene_of(table(HAND, seats, commands={0: command})))
        text = " ".join(drawn(selection, 80, 20).plain.replace("─", "").split())
        assert whole in text or (seats == 7 and f"{command.name}: click to read it" in text)


def test_a_spectator_sees_no_hand():
    text = drawn(Selection(scene_of(table(HAND), viewer=SPECTATOR)), 80, 20).plain
    assert "Your hand" not in text
    assert "Bda" not in text
    assert "Ann's turn" in text


@pytest.mark.parametrize("shape", RED_CLIFFS.shapes, ids=str)
def test_a_rounds_scores_show_every_category_and_sum(shape):
    scene = list(random_scenes(shape, USUAL, viewer=SPECTATOR))[-1]
    rounds = [event for event in scene.all_events if isinstance(event, RoundScored)]
    under_a_panel = Canvas(80, least_rows(scene))
    draw_sheet(under_a_panel, scene, rounds, 0)
    assert not under_a_panel.overflowed
    for size in SIZES:
        canvas = Canvas(*size)
        draw_sheet(canvas, scene, rounds, 0)
        text = " ".join(canvas.content().plain.split())
        assert not canvas.overflowed
        assert "…" not in text
        for side in rounds[0].sides:
            total = side.before + side.gained
            assert f"{side.before} + {side.gained} = {total}" in text
            assert side.after == total or f"= {total} falls to {side.after}" in text
        for line in (line for seat in rounds[0].seats for line in seat.lines):
            assert f"{line.category.name.split('_')[-1].lower()} {line.points}" in text.lower()
