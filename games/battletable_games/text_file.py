"""Reading a text file however an editor or a shell saved it."""

import codecs
from pathlib import Path

from battletable_games.errors import TextFileError

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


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
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise TextFileError("this is not a text file; save it as UTF-8")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        # UTF-16 without a mark: in ASCII characters, the high byte is the zero one.
        return ("utf-16-be" if data[0::2].count(0) > data[1::2].count(0) else "utf-16-le",)
    return ("utf-8", "cp1252")
