"""Compile the rules and the search into a folder, to put on PYTHONPATH while tuning them."""

import argparse
import tomllib
from pathlib import Path

from tools.build_hook import compile_copy, modules_to_compile

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument(
        "--skip", action="append", default=[], help="leave paths with this text interpreted"
    )
    options = parser.parse_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    config = project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
    modules = [
        module
        for module in modules_to_compile(ROOT, config)
        if not any(text in module for text in options.skip)
    ]
    compile_copy(ROOT, options.out.resolve(), modules)


if __name__ == "__main__":
    main()
