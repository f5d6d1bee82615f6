"""Generate the Python stubs from the .proto files, or check that the committed ones are current."""

import argparse
import sys
import sysconfig
import tempfile
from importlib.resources import files
from pathlib import Path
from shutil import which

from grpc_tools import protoc

PROTOS = Path(__file__).resolve().parent.parent / "protos"


def generate(out: Path) -> None:
    sources = sorted(PROTOS.rglob("*.proto"))
    services = [source for source in sources if source.stem.endswith("_service")]
    scripts = sysconfig.get_path("scripts")
    common = [
        "protoc",
        f"-I{PROTOS}",
        f"-I{files('grpc_tools') / '_proto'}",
        f"--plugin=protoc-gen-mypy={which('protoc-gen-mypy', path=scripts)}",
        f"--plugin=protoc-gen-mypy_grpc={which('protoc-gen-mypy_grpc', path=scripts)}",
    ]
    for outputs, inputs in (
        ([f"--python_out={out}", f"--mypy_out=quiet:{out}"], sources),
        ([f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}"], services),
    ):
        if protoc.main([*common, *outputs, *map(str, inputs)]):
            sys.exit("protoc failed")


def stubs_in(folder: Path) -> dict[Path, str]:
    return {
        path.relative_to(folder): path.read_text(encoding="utf-8")
        for path in folder.rglob("*_pb2*")
        if path.suffix in (".py", ".pyi")
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if out of date")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh = stubs_in(Path(scratch))
    committed = stubs_in(PROTOS)
    stale = sorted(path for path in fresh | committed if fresh.get(path) != committed.get(path))
    if check and stale:
        sys.exit(f"Out of date; run `make protos`: {', '.join(map(str, stale))}")
    for path in stale:
        if path in fresh:
            (PROTOS / path).write_text(fresh[path], encoding="utf-8", newline="\n")
        else:
            (PROTOS / path).unlink()


if __name__ == "__main__":
    main()
