"""The rules files that the new-table form offers."""

from pathlib import Path

from battletable_games.rules_file import load_rules

from battletable_client.folders import rules_folder
from battletable_games.errors import GameError
from battletable_games.game import AnyGame
from battletable_games.text_file import read_text_file

_MOST_FILES = 40
_MOST_BYTES = 100_000


def rules_files(game: AnyGame) -> list[tuple[str, Path]]:
    """This game's files in the rules folder and the current one, each with a name to show.

    A faulty file is offered too, so that choosing it tells what is wrong with it.
    """
    kept = [path for path in _toml_files(rules_folder()) if _is_for(game, path, if_faulty=True)]
    here = [path for path in _toml_files(Path()) if _is_for(game, path, _names(game, path))]
    return [(path.stem, path) for path in kept] + [(f"./{path.stem}", path) for path in here]


def _toml_files(folder: Path) -> list[Path]:
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() == ".toml" and p.is_file()]
    except OSError:
        return []
    return sorted(found)[:_MOST_FILES]


def _is_for(game: AnyGame, path: Path, if_faulty: bool) -> bool:
    try:
        return load_rules(path)[0] is game
    except GameError:
        return if_faulty


def _names(game: AnyGame, path: Path) -> bool:
    try:
        return game.id in read_text_file(path, _MOST_BYTES).lower()
    except GameError:
        return False
