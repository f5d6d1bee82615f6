"""Fits typed or pasted text into a field of one line, and says what had to be left out."""

from typing import NamedTuple

from textual.widgets import Input

from battletable_games.look_alikes import describe
from battletable_games.plain_text import clean_text

_LONGEST_FIELD = 1000
_LONGEST_QUOTE = 40


class Fitted(NamedTuple):
    text: str
    #: Empty if all of it was taken.
    note: str


NO_FIELD = Fitted("", "Nothing was pasted, since the cursor is not in a text field.")


def fit_into(field: Input, text: str, *, pasted: bool) -> Fitted:
    notes = []
    if pasted:
        lines = [line for line in text.replace("\t", " ").splitlines() if line.strip()]
        if field.password and len(lines) > 1:
            lines = lines[:1]
            notes.append("Only the first line was taken.")
        text = " ".join(map(str.strip, lines)) if len(lines) > 1 else "".join(lines)
        text = text if min(field.selection) else text.lstrip()
    if (clean := clean_text(text, len(text))) != text:
        notes.append(f"Left out {describe(next(each for each in text if not clean_text(each)))}.")
    longest = field.max_length or _LONGEST_FIELD
    room = max(0, longest - len(field.value) + len(field.selected_text))
    if rest := clean[room:].strip():
        quote = rest if len(rest) <= _LONGEST_QUOTE else f"{rest[:_LONGEST_QUOTE]}…"
        left_out = f" Left out: {quote}" if pasted and not field.password else ""
        notes.append(f"Only {longest} characters fit here.{left_out}")
    return Fitted(clean[:room], " ".join(notes))
