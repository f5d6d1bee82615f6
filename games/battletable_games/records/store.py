"""Records as files in a folder."""

import itertools
import re
from collections.abc import Mapping
from pathlib import Path

from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.look_alikes import with_look_alike
from battletable_games.records.record import Record
from battletable_games.records.text import (
    MOST_BYTES,
    RecordError,
    format_record,
    parse_heading,
    parse_record,
)
from battletable_games.text_file import read_text_file


def read_record(path: Path, games: Mapping[str, AnyGame]) -> Record:
    """Raises a `GameError` that names the file."""
    text = read_text_file(path, MOST_BYTES)
    try:
        return parse_record(text, games)
    except RecordError as error:
        cause = with_look_alike(str(error), text, lambda text: parse_record(text, games))
        raise RecordError(f"{path}, {cause}") from None


def save_record(record: Record, folder: Path) -> Path:
    """Never overwrites another file, and saves one game only once. Raises `OSError`."""
    content = format_record(record).encode()
    table = re.sub("[^A-Za-z0-9]", "", record.table_id)[:6]
    stem = f"{record.finished.astimezone():%Y-%m-%d-%H%M}-{record.game.id}-{table}"
    folder.mkdir(parents=True, exist_ok=True)
    for copy in itertools.count(1):
        path = folder / (f"{stem}.txt" if copy == 1 else f"{stem}-{copy}.txt")
        if _write_new(path, content) or (path.is_file() and path.read_bytes() == content):
            break
    return path


def list_records(folder: Path, games: Mapping[str, AnyGame], most: int = 200) -> dict[Path, Record]:
    """The newest records in a folder, without their steps. Other files are passed over."""
    headings = {}
    for path in sorted(folder.glob("*.txt"), reverse=True)[:most]:
        try:
            headings[path] = parse_heading(read_text_file(path, MOST_BYTES), games)
        except GameError:
            continue
    return dict(sorted(headings.items(), key=lambda entry: entry[1].finished, reverse=True))


def _write_new(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return True
