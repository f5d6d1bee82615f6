"""Networks on disk: the ones that ship, and those that `battletable train` wrote."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from battletable_ai.network.inference import WholeNetwork
from battletable_ai.network.layers import Layers
from battletable_ai.search.rows import RunRows
from battletable_games.errors import GameError
from battletable_games.game import AnyGame

FOLDER_VARIABLE = "BATTLETABLE_NETWORKS"


class NetworkFileError(GameError):
    """A network's file that cannot be read or written, or that fits another version."""


def file_name(game: AnyGame, rules: Any = None) -> str:
    """Of the network for one set of rules, or with None for every table of the game."""
    if rules is None:
        return f"{game.id}.npz"
    written = game.write_rules(rules).SerializeToString(deterministic=True)
    return f"{game.id}-{hashlib.blake2b(written, digest_size=6).hexdigest()}.npz"


def shipped_file(game: AnyGame) -> Path:
    return Path(__file__).with_name("trained") / file_name(game)


def own_file(game: AnyGame, rules: Any, folder: Path) -> Path | None:
    """The folder's network for exactly these rules, or else its one for the game."""
    return next(filter(Path.exists, (folder / file_name(game, r) for r in (rules, None))), None)


def chosen_file(game: AnyGame, rules: Any) -> Path | None:
    """The user's own network for a table, if the environment names a folder that has one."""
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and not Path(folder).is_dir():
        raise NetworkFileError(f"{FOLDER_VARIABLE} names {folder}, which is not a folder.")
    return own_file(game, rules, Path(folder)) if folder else None


def read_network(file: Path, sizes: Sequence[int]) -> RunRows:
    return WholeNetwork(read_layers(file, sizes)).fastest()


def read_layers(file: Path, sizes: Sequence[int]) -> Layers:
    with opened(file) as arrays:
        return layers_in(arrays, "layer", sizes)


def write_layers(file: Path, layers: Layers, command: str) -> None:
    write_arrays(file, {"command": command} | named("layer", layers))


@contextmanager
def opened(file: Path) -> Iterator[Mapping[str, Any]]:
    try:
        with file.open("rb") as stream:
            yield np.lib.npyio.NpzFile(stream)
    except OSError as error:
        raise NetworkFileError(f"Cannot read {file}: {error.strerror}.") from None
    except (BadZipFile, KeyError, ValueError):
        raise NetworkFileError(
            f"{file} is damaged, or is not from this version's `battletable train`. "
            "Delete it, and train again."
        ) from None


def layers_in(arrays: Mapping[str, Any], name: str, sizes: Sequence[int]) -> Layers:
    shapes = [shape for pair in pairwise([*sizes, 1]) for shape in (pair, pair[1:])]
    layers = [arrays[f"{name}{number}"].astype(np.float32) for number in range(len(shapes))]
    if [layer.shape for layer in layers] != shapes:
        raise ValueError("other sizes")
    return layers


def named(name: str, layers: Layers) -> dict[str, Any]:
    return {f"{name}{number}": layer for number, layer in enumerate(layers)}


def write_arrays(file: Path, arrays: Mapping[str, Any]) -> None:
    """Whoever reads the file, also after a crash, finds the old one or the new one whole."""
    unfinished = file.with_suffix(".tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as stream:
            np.savez(stream, **arrays)
        unfinished.replace(file)
    except OSError as error:
        raise NetworkFileError(f"Cannot write {file}: {error.strerror}.") from None
