"""Snapshots as text: the screen's characters, then a checksum of each row's styles.

A diff of one can be read, and it takes a few kilobytes where an SVG takes sixty.
`UPDATE_SNAPSHOTS=1` rewrites them, and `SNAPSHOT_PICTURES=FOLDER` saves each as a PNG too.
"""

import os
import re
import zlib
from difflib import unified_diff
from itertools import groupby
from pathlib import Path

import pytest

from tests.tui.harness import LARGE, SMALL, save_picture, screen_text, strips

#: Gives a test `size` and `colour`.
every_look = pytest.mark.parametrize(
    ("size", "colour"),
    [(SMALL, True), (SMALL, False), (LARGE, True), (LARGE, False)],
    ids=["80x24", "80x24-plain", "140x40", "140x40-plain"],
)


def assert_snapshot(app, name, masks=()):
    """Each of `masks` is a pattern for what differs from run to run. It is written as `?`s."""
    look = f"{app.size.width}x{app.size.height}{'-plain' if app.no_color else ''}"
    path = Path(__file__).parent / "snapshots" / f"{name}-{look}.txt"
    styles = " ".join(_checksum(strip) for strip in strips(app))
    actual = f"{screen_text(app)}\nstyles: {styles}\n"
    for mask in masks:
        actual = re.sub(mask, lambda match: "?" * len(match[0]), actual)
    if folder := os.environ.get("SNAPSHOT_PICTURES"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        save_picture(app, Path(folder) / f"{path.stem}.png")
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(actual, encoding="utf-8")
    assert path.exists(), f"{path.name} is missing: run with UPDATE_SNAPSHOTS=1, and look at it"
    expected = path.read_text(encoding="utf-8")
    changes = unified_diff(expected.splitlines(), actual.splitlines(), path.name, lineterm="")
    assert actual == expected, "\n".join(changes)


def _checksum(strip):
    cells = [_look(segment.style) for segment in strip for _ in range(segment.cell_length)]
    runs = [(look, len(list(run))) for look, run in groupby(cells)]
    return f"{zlib.crc32(repr(runs).encode()) & 0xFFFF:04x}"


def _look(style):
    if style is None:
        return None
    colours = (colour and colour.name for colour in (style.color, style.bgcolor))
    return (*colours, *map(bool, (style.bold, style.dim, style.reverse, style.underline)))
