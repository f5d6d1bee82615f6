"""Reading a text file however an editor or a shell saved it."""

from math import inf
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from battletable_games.errors import TextFileError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
#: For files with a zero byte, since without a mark these would read a short password as Chinese.
_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_MISREAD_MARKS = ("ÿþ", "þÿ", "ï»¿")


def read_text_file(path: Path, most_bytes: int) -> str:
    """The file's text, as `decode_text` gives it. A `TextFileError` starts with the path."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise TextFileError(f"{path}: there is no such file") from None
    except OSError as error:
        cause = "this is a folder, not a file" if path.is_dir() else error.strerror
        raise TextFileError(f"{path}: {cause}") from None
    if len(data) > most_bytes:
        raise TextFileError(f"{path}: the file is over the limit of {most_bytes // 1024:,} KiB")
    try:
        return decode_text(data)
    except TextFileError as error:
        raise TextFileError(f"{path}: {error}") from None


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or cp1252. Lines end in a line feed."""
    encodings = _WIDE_ENCODINGS if b"\0" in data else _ENCODINGS
    # A password is not prose, so no reading is refused for looking odd.
    readings = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    best = max(readings, key=_likelihood, default=None)
    if best is None or "\0" in (text := str(best)) or text.startswith(_MISREAD_MARKS):
        raise TextFileError("this is not a text file; save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _likelihood(reading: CharsetMatch) -> tuple[bool, int]:
    """The library's own ranking takes valid UTF-8 for cp1252 when a word mixes scripts."""
    return reading.encoding == "utf_8", len(str(reading).encode("ascii", "ignore"))
