"""Where a user's files live. BATTLETABLE_HOME puts them all under one folder instead."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_SYSTEM = PlatformDirs("battletable", appauthor=False)


def config_folder() -> Path:
    """What the user chose: settings."""
    return _under_home("config") or _SYSTEM.user_config_path


def state_folder() -> Path:
    """What lets a client carry on: the tokens of its seats."""
    return _under_home("state") or _SYSTEM.user_state_path


def data_folder() -> Path:
    """What is worth keeping: journals and records."""
    return _under_home("data") or _SYSTEM.user_data_path


def seats_folder() -> Path:
    return state_folder() / "seats"


def seat_files() -> list[Path]:
    return list(seats_folder().glob("*.json"))


def records_folder() -> Path:
    return data_folder() / "records"


def rules_folder() -> Path:
    """Rules files that the new-table form offers."""
    return config_folder() / "rules"


def _under_home(name: str) -> Path | None:
    home = os.environ.get("BATTLETABLE_HOME")
    return Path(home) / name if home else None
