"""The `hard` of release 1.0.0 as an entrant. It searches in a process that runs that release."""

import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

from battletable_ai.arena.entrants import Chooser
from battletable_games.decision import Decision
from battletable_games.manifest import Shape
from battletable_games.messages import WholeUpdates


@cache
def _searcher(packages: Path) -> "subprocess.Popen[str]":
    """It ends with this process, which closes its input."""
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("released_search.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(packages)},
    )


@dataclass(frozen=True)
class Released:
    packages: Path
    milliseconds: int
    name: str = "release"

    def sit(self, seat: int, seed: int, shape: Shape) -> Chooser:
        searcher, seeds = _searcher(self.packages), count(seed)
        updates = WholeUpdates(["Bot"] * shape.seats, shape.sides)

        def choose(decision: Decision) -> int:
            assert searcher.stdout
            update = updates.write(decision).SerializeToString().hex()
            words = decision.game.id, self.milliseconds, next(seeds), update
            print(*words, file=searcher.stdin, flush=True)
            return decision.moves[int(searcher.stdout.readline())]

        return choose
