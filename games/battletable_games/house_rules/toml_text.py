"""TOML as people type it: any letter case, and a word processor's quotes and spaces."""

import re
import tomllib
import unicodedata
from typing import Any

from battletable_games.errors import RulesError

# tomllib takes time that grows with the square of a dotted key's length.
_LONGEST_LINE = 1000

_TOKEN = re.compile(
    r"""(?P<string> \"\"\"(?s:.*?)\"\"\" | '''(?s:.*?)''' | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+')
      | (?P<comment> \#.*)
      | [“„] (?P<curly> [^“”„\n]*+) [”“]
      | (?P<boolean> \b(?i:true|false)\b)
      | (?P<space> [^\S\n])""",
    re.VERBOSE,
)


def parse_toml(text: str) -> dict[str, Any]:
    """The document, with its keys in the form of `plain_word`. Raises `RulesError`."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise RulesError(f"line {number} is longer than {_LONGEST_LINE} characters")
    # macOS and word processors have their own ways to write an accent and a space.
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ")
    try:
        return _with_plain_keys(tomllib.loads(_TOKEN.sub(_standard, text)))
    except tomllib.TOMLDecodeError as error:
        raise RulesError(_explain(str(error), text)) from None
    except RecursionError:
        raise RulesError("its brackets are nested too deeply") from None


def plain_word(text: str) -> str:
    """`Same-Number` and `same number` are both `same_number`."""
    return re.sub(r"[-\s]+", "_", text.strip().lower())


def quoted(text: str) -> str:
    """A TOML string in ASCII, which reads the same whichever encoding it is saved in."""
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    code = ord(character)
    if character in '"\\':
        return "\\" + character
    if 32 <= code < 127:
        return character
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _standard(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "comment":
            return ""
        case "curly":
            return quoted(token["curly"])
        case "boolean":
            return token[0].lower()
        case "space":
            return " "
    return token[0]


def _with_plain_keys(table: dict[str, Any], path: str = "") -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for written, value in table.items():
        key = plain_word(written)
        if isinstance(value, dict):
            value = _with_plain_keys(value, f"{path}{key}.")
        elif any(map(_is_absurd, value if isinstance(value, list) else [value])):
            raise RulesError(f"{(path + key)[:60]} has a number that is far too large")
        plain[key] = _merged(plain[key], value, path + key) if key in plain else value
    return plain


def _is_absurd(value: object) -> bool:
    return isinstance(value, int) and abs(value) >= 2**31


def _merged(first: Any, second: Any, path: str) -> dict[str, Any]:
    """One table out of two spellings of its name, such as `Event.name` and `event.piles`."""
    if not (isinstance(first, dict) and isinstance(second, dict)):
        raise RulesError(f"{path[:60]} is given twice")
    both = {key: _merged(first[key], second[key], f"{path}.{key}") for key in first.keys() & second}
    return first | second | both


def _explain(complaint: str, text: str) -> str:
    """Lead with the line, and show it."""
    lines = text.rstrip().split("\n")
    cause, _, place = complaint.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate", "Cannot redefine")):
        cause = "this key is already set above"
    shown = lines[number - 1].strip()[:60]
    return f"line {number} is not valid TOML ({cause[:1].lower()}{cause[1:80]}): {shown}"
