"""The rules files that a table's form offers."""

from pathlib import Path

from battletable_client.folders import rules_folder
from battletable_games.game import AnyGame
from battletable_games.house_rules.file import game_of

_MOST_FILES = 40


def rules_files(game: AnyGame) -> list[tuple[str, Path]]:
    """This game's files in the rules folder and the current one, each with a name to show.

    A faulty file is offered too, so that choosing it tells what is wrong with it.
    """
    kept = [path for path in _toml_files(rules_folder()) if game_of(path) in (game, None)]
    here = [path for path in _toml_files(Path()) if game_of(path) is game]
    return [(path.stem, path) for path in kept] + [(f"./{path.stem}", path) for path in here]


def _toml_files(folder: Path) -> list[Path]:
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() == ".toml" and p.is_file()]
    except OSError:
        return []
    return sorted(found)[:_MOST_FILES]
