"""What the TUI remembers, in a TOML file that a person may edit."""

import json
import tomllib
from dataclasses import asdict, dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from battletable_games.errors import TextFileError
from battletable_games.look_alikes import with_look_alike
from battletable_games.manifest import manifests
from battletable_games.plain_text import text_fault
from battletable_games.text_file import read_text_file
from battletable_tui.look.themes import THEMES

VERSION = 1
LONGEST_NAME = 24
LEVELS = ("easy", "normal", "hard")
_LARGEST_FILE = 64 << 10
_CHOICES = {"theme": tuple(THEMES), "game": tuple(manifests()), "level": LEVELS}
_KINDS = {str: "text in quotes", bool: "true or false", int: "a whole number"}


@dataclass
class LastTable:
    game: str = "red-cliffs"
    #: 0: the game's usual number.
    seats: int = 0
    team_size: int = 1
    level: str = "normal"


@dataclass
class Preferences:
    name: str = ""
    theme: str = "dark"
    ascii: bool = False
    bell: bool = True
    tutorial_offered: bool = False
    last_address: str = ""
    last_table: LastTable = field(default_factory=LastTable)


class PreferencesError(Exception):
    """The message names the file and the fault."""


def read_preferences(path: Path) -> Preferences:
    """The defaults, if there is no file."""
    try:
        if not path.exists():
            return Preferences()
        text = read_text_file(path, _LARGEST_FILE)
    except TextFileError as error:
        raise PreferencesError(f"{error}.") from None
    except OSError as error:
        raise PreferencesError(f"{path} cannot be used: {error.strerror}.") from None
    try:
        return _parsed(text)
    except (ValueError, RecursionError) as error:
        cause = with_look_alike(f"{error}.", text, _parsed)
        raise PreferencesError(f"{path} cannot be used: {cause}") from None


def _parsed(text: str) -> Preferences:
    table = _lower_keys(tomllib.loads(text))
    if (version := table.pop("version", VERSION)) != VERSION:
        _checked("version", version, VERSION)
        raise ValueError(f"it has version {version!r}, and this program reads {VERSION}")
    return _filled(Preferences(), table)


def write_preferences(path: Path, preferences: Preferences) -> None:
    values = asdict(preferences)
    last_table = values.pop("last_table")
    lines = [f"version = {VERSION}", *_lines(values), "", "[last_table]", *_lines(last_table), ""]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = path.resolve()  # a link to a file kept elsewhere stays a link
        draft = target.with_suffix(".new")
        draft.write_text("\n".join(lines), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise PreferencesError(f"{path} cannot be written: {error.strerror}.") from None


def _lines(values: dict[str, Any]) -> list[str]:
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]


def _lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in table.items()}


_Section = TypeVar("_Section", Preferences, LastTable)


def _filled(section: _Section, table: dict[str, Any]) -> _Section:
    known = [entry.name for entry in fields(section)]
    for key, value in table.items():
        if key not in known:
            guess = "".join(f" (did you mean {near}?)" for near in get_close_matches(key, known, 1))
            raise ValueError(f"there is no setting {key!r}{guess}")
        setattr(section, key, _checked(key, value, getattr(section, key)))
    return section


def _checked(key: str, value: Any, default: Any) -> Any:
    if isinstance(default, LastTable):
        if not isinstance(value, dict):
            raise ValueError(f"{key} must be a section")
        return _filled(default, _lower_keys(value))
    if type(value) is not type(default):
        raise ValueError(f"{key} must be {_KINDS[type(default)]}")
    if not isinstance(value, str):
        return value
    value = value.strip()
    if key in _CHOICES:
        if value.lower() not in _CHOICES[key]:
            raise ValueError(f"{key} must be one of {', '.join(_CHOICES[key])}")
        return value.lower()
    if fault := text_fault(value, LONGEST_NAME if key == "name" else 300):
        raise ValueError(f"{key} {fault}")
    return value
