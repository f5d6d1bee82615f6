"""ASCII mode: every line is translated on its way out, Textual's own borders and marks too."""

import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_GLYPHS_BY_STAND_IN = {
    "-": "─╴╶–—−▔",
    "=": "━═╸╺▬▄▅▀",
    "|": "│┃▏▕▎▊▌▐▍▋▉",
    "#": "║╔╗╚╝█▓▆▇■",
    "+": "┌┐└┘├┤┬┴┼┏┓┗┛",
    ".": "╭╮╌┄┈·…░",
    "'": "╰╯‘’",
    '"': "“”",
    ":": "╎┆┊▒",
    "_": "▁▂▃",
    ">": "►▸→›»",
    "<": "◄◂←‹«⏎⌫",
    "^": "▲▴↑",
    "v": "▼▾↓",
    "*": "●•★◆✓",
    "o": "○◇□",
    "x": "×✗╳",
    "/": "╱",
    "\\": "╲",
    "~": "≈±",
    " ": "\u00a0",
}

#: Every glyph beyond ASCII that the TUI may draw. None is an emoji, as the suits' signs are.
STAND_INS = {glyph: plain for plain, glyphs in _GLYPHS_BY_STAND_IN.items() for glyph in glyphs}


def to_ascii(text: str) -> str:
    """The text in ASCII, at the same width."""
    if text.isascii():
        return text
    plain = "".join(map(_stand_in, text))
    width = cell_len(text)  # joined characters can be narrower than their parts
    return plain[:width].ljust(width)


def _stand_in(character: str) -> str:
    if character in STAND_INS:
        return STAND_INS[character]
    unaccented = unicodedata.normalize("NFKD", character)[0]
    width = cell_len(character)
    return unaccented.ljust(width) if unaccented.isascii() and width else "?" * width


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
