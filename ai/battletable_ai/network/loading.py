"""The network for a table, ready to run. NumPy is imported only once a search asks for one."""

from functools import cache, lru_cache
from typing import Any

from battletable_ai.search.rows import RunRows
from battletable_games.game import AnyGame


@cache
def shipped_network(game: AnyGame, sizes: tuple[int, ...]) -> RunRows:
    from battletable_ai.network import files

    return files.read_network(files.shipped_file(game), sizes)


@lru_cache(maxsize=16)
def own_network(game: AnyGame, rules: Any, sizes: tuple[int, ...]) -> RunRows | None:
    """The one that the user trained for these rules, or for every table."""
    from battletable_ai.network import files

    file = files.chosen_file(game, rules)
    return None if file is None else files.read_network(file, sizes)
