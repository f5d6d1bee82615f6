"""House rules in TOML files, for any game. It brings in pydantic, so import it only when needed."""

from pathlib import Path
from typing import Any, NamedTuple

from battletable_games.errors import GameError, RulesError
from battletable_games.game import AnyGame
from battletable_games.house_rules.schema import RulesSchema, choose, nearest, shown
from battletable_games.house_rules.toml_text import parse_toml
from battletable_games.look_alikes import with_look_alike
from battletable_games.manifest import manifests
from battletable_games.plain_text import clean_text
from battletable_games.registry import GAMES
from battletable_games.text_file import read_text_file

#: A file without a `format` is of format 1.
FORMAT = 1
MOST_BYTES = 64 * 1024

_SCHEMAS: dict[str, type[RulesSchema[Any]]] = {
    game_id: manifest.load("battletable_games.{}.rules_file:Schema")
    for game_id, manifest in manifests().items()
}

_HEADING = """\
# House rules for Battle Table. Use them with: battletable play --rules FILE
# Keep only the lines that you change, if you like. The others take their default.
# (S) is from the game's source, (R) is our ruling, and (H) is a house rule of ours.

game = "{game}"
format = {format}

"""


class RulesFile(NamedTuple):
    game: AnyGame
    rules: Any


def load_rules(path: Path, game: AnyGame | None = None, base: Any = None) -> RulesFile:
    """The file's game, and `base` (or its defaults) with what the file sets.

    Given a `game`, a file for another is refused. A `GameError` is one line, led by the path.
    """
    text = read_text_file(path, MOST_BYTES)
    try:
        return parse_rules(text, game, base)
    except RulesError as error:
        cause = with_look_alike(str(error), text, lambda text: parse_rules(text, game, base))
        raise RulesError(clean_text(f"{path}: {cause}")) from None


def parse_rules(text: str, game: AnyGame | None = None, base: Any = None) -> RulesFile:
    document = parse_toml(text)
    _check_format(document.pop("format", 1))
    found = _named_game(document) or game or _likeliest_game(document)
    if game is not None and found.id != game.id:
        raise RulesError(f"these rules are for {found.id}, and the game is {game.id}")
    document.pop("game", None)
    _check_top_keys(document, found)
    schema = _SCHEMAS[found.id].read(document)
    return RulesFile(found, schema.applied_to(found.default_rules if base is None else base))


def game_of(path: Path) -> AnyGame | None:
    """The game that a file is meant for, even if it has faults; None if it is no rules file."""
    try:
        text = read_text_file(path, MOST_BYTES)
    except GameError:
        return None
    for part in (text, *(line for line in text.split("\n") if line.lower().startswith("game"))):
        try:
            return _named_game(parse_toml(part))
        except RulesError:
            continue
    return None


def export_rules(game: AnyGame, rules: Any = None) -> str:
    """A whole rules file, in ASCII: of `rules`, or of the defaults."""
    body = _SCHEMAS[game.id].export(game.default_rules if rules is None else rules)
    return _HEADING.format(game=game.id, format=FORMAT) + body


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise RulesError(f"format must be the number {FORMAT}, without quotes, not {shown(number)}")
    if number > FORMAT:
        raise RulesError(f"format {shown(number)} needs a newer version of Battle Table")


def _named_game(document: dict[str, Any]) -> AnyGame | None:
    """By its `game` key, or else by keys that only one game has."""
    if "game" in document:
        try:
            return choose(document["game"], dict(GAMES))
        except ValueError as error:
            raise RulesError(f"game {error}") from None
    fitting = [name for name, each in _SCHEMAS.items() if document.keys() & each.model_fields]
    return GAMES[fitting[0]] if len(fitting) == 1 else None


def _likeliest_game(document: dict[str, Any]) -> AnyGame:
    """For a file with no right key, so that its fault can name the nearest one."""
    owners = {key: name for name, each in _SCHEMAS.items() for key in each.model_fields}
    meant = nearest(next(iter(document), ""), owners)
    return GAMES[owners[meant]] if meant else next(iter(GAMES.values()))


def _check_top_keys(document: dict[str, Any], game: AnyGame) -> None:
    """The faults that a game's own keys cannot explain."""
    for key in document:
        if key in _SCHEMAS[game.id].model_fields:
            continue
        for other, schema in _SCHEMAS.items():
            if key in schema.model_fields:
                raise RulesError(f"{key} is a key of {other}, and the game is {game.id}")
        if meant := nearest(key, ("game", "format"), 0.7):
            raise RulesError(f"there is no key '{key}'. Did you mean '{meant}'?")
