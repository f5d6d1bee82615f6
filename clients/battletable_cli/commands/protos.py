"""`battletable protos`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from battletable_cli.errors import CommandError


def protos(
    folder: Annotated[Path, Argument(metavar="DIR", help="Made if it does not exist.")],
) -> None:
    """Write out the .proto files, for a client in any language."""
    from importlib.resources import files

    sources = [file for file in files("battletable.v1").iterdir() if file.name.endswith(".proto")]
    package = folder / "battletable" / "v1"
    try:
        package.mkdir(parents=True, exist_ok=True)
        for source in sources:
            (package / source.name).write_bytes(source.read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot write to {package}: {error.strerror}.") from None
    print(f"Wrote {len(sources)} files to {package}. Their import path is {folder}.")
