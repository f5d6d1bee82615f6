"""Characters that only look right: an input method's wide forms, a word processor's quotes."""

import re
import unicodedata
from collections.abc import Callable
from math import inf

from battletable_games.errors import GameError

#: What input methods give for these keys, and Unicode does not count as wide forms of them.
_INPUT_METHOD = str.maketrans("。、ー【】", ".,-[]")
_RESEMBLING = {
    '"': "“”„‟″«»「」",
    "'": "‘’‚′´ʼ",
    "-": "‐‑‒–—―−",
    "x": "×",
}
# Cyrillic, then Greek.
_LETTERS = zip(
    "аеіјорсѕухАВЕІЈКМНОРСЅТХ" + "οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "aeijopcsyxABEIJKMHOPCSTX" + "oABEZHIKMNOPTYX",
    strict=True,
)
_ORDINARY = {odd: meant for meant, odds in _RESEMBLING.items() for odd in odds} | dict(_LETTERS)
_MOST_LINES_TRIED = 20
#: A raised digit is no wide form: 10² is not 102.
_NOT_RAISED = re.compile("[^⁰¹²³⁴-⁹]+")


def narrow(text: str) -> str:
    """An address, id, code, number or password as it was meant: ` ＢＣ７２ ` is `BC72`."""
    wide = _NOT_RAISED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    wide = wide.translate(_INPUT_METHOD)
    return "".join(each for each in wide if unicodedata.category(each) != "Cf").strip()


def as_meant(text: str) -> str:
    """Any typed line, without outer spaces. If wide forms alone keep it from ASCII, they go too."""
    unusual = (each for each in text.translate(_INPUT_METHOD) if not each.isascii())
    if all(unicodedata.east_asian_width(each) == "F" or not narrow(each) for each in unusual):
        return narrow(text)
    return text.strip()


def describe(character: str) -> str:
    """For a message: `“ (U+201C, left double quotation mark)`."""
    if "\udc80" <= character <= "\udcff":  # how Python keeps a byte that it cannot decode
        return f"a byte that is not UTF-8 (0x{ord(character) - 0xDC00:02X})"
    shown = character if character.isprintable() else "an invisible character"
    name = unicodedata.name(character, "").lower()
    return f"{shown} (U+{ord(character):04X}{name and ', '}{name})"


def with_look_alike(refusal: str, text: str, parse: Callable[[str], object] | None = None) -> str:
    """The refusal of a file's text, with a sentence that names a look-alike if one is why.

    One is why if `parse` gets further without it. With no `parse`, any look-alike is.
    """
    lines = text.split("\n")

    def complaint(index: int, odds: list[str]) -> str:
        changed = [*lines[:index], _mended(lines[index], odds), *lines[index + 1 :]]
        return _complaint("\n".join(changed), parse) if parse else str(odds)

    first = complaint(0, [])
    suspects = [n for n, line in enumerate(lines) if not (line.isascii() and line.isprintable())]
    suspects.sort(key=lambda index: index + 1 != _line_named(first))
    found = ((index, odds) for index in suspects if (odds := _look_alikes(lines[index])))
    for _, (index, odds) in zip(range(_MOST_LINES_TRIED), found, strict=False):
        without = complaint(index, odds)
        if without != first and _line_named(without) >= min(_line_named(first), len(lines)):
            needed = (odd for odd in odds if complaint(index, [*set(odds) - {odd}]) != without)
            return f"{refusal.rstrip('.')}. {_advice(index + 1, next(needed, odds[0]))}"
    return refusal


def _ordinary(character: str) -> str:
    """What was probably meant, which for an invisible character is nothing."""
    if character.isspace():
        return character if character.isascii() else " "
    if unicodedata.category(character) == "Cc":
        return ""
    meant = _ORDINARY.get(character) or narrow(character)
    return meant if meant.isascii() else character


def _look_alikes(line: str) -> list[str]:
    return [each for each in dict.fromkeys(line) if _ordinary(each) != each][:_MOST_LINES_TRIED]


def _mended(text: str, odds: list[str]) -> str:
    return text.translate({ord(odd): _ordinary(odd) for odd in odds})


def _complaint(text: str, parse: Callable[[str], object]) -> str:
    try:
        parse(text)
    except (GameError, ValueError, RecursionError) as error:
        # A complaint that merely quotes the character is still the same complaint.
        return "".join(map(_ordinary, str(error)))
    return ""


def _line_named(complaint: str) -> float:
    found = re.search(r"\bline (\d+)", complaint)
    return int(found[1]) if found else inf


def _advice(line: int, odd: str) -> str:
    meant = {"": "Delete it.", " ": "Type an ordinary space."}.get(_ordinary(odd))
    return f"Line {line} has {describe(odd)}. {meant or f'Type {_ordinary(odd)} instead.'}"
