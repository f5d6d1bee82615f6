"""The search's speed beside OpenSpiel's, its memory, and how long the levels take.

Run it on the compiled build. `bench.search_strength` has the matches.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import harmonic_mean, median
from typing import Any

from battletable_ai.search import race
from bench.network_speed import evaluation_rates
from bench.search_probes import PENG_MINIMUM, openspiel_rate, rate

ROOT = Path(__file__).resolve().parent.parent
_TITLES = {"red-cliffs": "Red Cliffs, 4 seats", "battle-of": "The Battle Of…"}
_DEALS = list(range(12))
_BUILDS = {"compiled": False, "interpreted": True}


def apart(probe: str, *arguments: object, interpreted: bool = False) -> Any:
    """A probe's result from a new process, which may import the checkout's plain source."""
    source = os.pathsep.join(str(ROOT / folder) for folder in ("games", "ai"))
    environment = os.environ | ({"PYTHONPATH": source} if interpreted else {})
    command = [sys.executable, "-m", "bench.search_probes", probe, json.dumps(arguments)]
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def row(what: str, figure: str, note: str = "") -> None:
    print(f"  {what:<52}{figure:>9}  {note}".rstrip(), flush=True)


def speed() -> None:
    print("Simulations a CPU second, on one core")
    # Deal by deal, so that a change in the machine's load falls on all three alike.
    by_deal = [
        (
            rate("red-cliffs", "whole round", [deal], 4000),
            openspiel_rate("gin_rummy", [deal], 300),
            openspiel_rate("hearts", [deal], 4000),
        )
        for deal in _DEALS
    ]
    ours, gin, hearts = (harmonic_mean(rates) for rates in zip(*by_deal, strict=True))
    row("Red Cliffs, 4 seats, to the round's end", f"{ours:,.0f}")
    row("OpenSpiel C++ ISMCTSBot, gin_rummy", f"{gin:,.0f}", f"we do {ours / gin:.1f}x; floor 20x")
    row("OpenSpiel C++ ISMCTSBot, hearts", f"{hearts:,.0f}", f"we do {ours / hearts:.2f}x; goal 2x")
    plain = apart("rate", "red-cliffs", "whole round", _DEALS, 60, interpreted=True)
    row("Red Cliffs, to the round's end, interpreted", f"{plain:,.0f}", f"1/{ours / plain:.0f}")
    for game, title in _TITLES.items():
        for level in ("normal", "hard"):
            compiled = rate(game, level, _DEALS, 2000)
            plain = apart("rate", game, level, _DEALS, 50, interpreted=True)
            row(f"{title}, as {level} searches", f"{compiled:,.0f}", f"interpreted {plain:,.0f}")


def network() -> None:
    print("Positions that the network rates in a CPU second, in batches of 16")
    for game, title in _TITLES.items():
        kernel, twin, bare = evaluation_rates(game)
        row(f"{title}, the kernel", f"{kernel:,.0f}", f"{kernel / bare:.1f}x the bare products")
        row(f"{title}, its NumPy twin", f"{twin:,.0f}", f"{twin / bare:.1f}x")
        row(f"{title}, bare NumPy products of its shapes", f"{bare:,.0f}")


def memory() -> None:
    print("A worker's memory")
    for game, title in _TITLES.items():
        at_hard, tenfold = (apart("megabytes", game, times) for times in (1, 10))
        row(f"{title}, hard", f"{at_hard:.0f} MB", f"limit 200; at ten times, {tenfold:.0f} MB")


def turns() -> None:
    print("CPU seconds that a seat spends on a turn")
    for game, title in _TITLES.items():
        for level, count, aim in (("normal", 30, 1), ("hard", 10, 3)):
            for build, plain in _BUILDS.items():
                seconds = apart("turn_seconds", game, level, count, interpreted=plain)
                note = f"longest of {len(seconds)}: {seconds[-1]:.2f}; aim about {aim} at most"
                row(f"{title}, {level}, {build}, median", f"{median(seconds):.2f} s", note)


def peng() -> None:
    print(f"Eight hard bots in one Peng window, on two workers: the last answer ({PENG_MINIMUM} s)")
    for build, plain in _BUILDS.items():
        seconds, searched = apart("peng_window", interpreted=plain)
        row(build, f"{seconds:.2f} s", f"{searched} of 8 searched")


def main() -> None:
    if race.__file__.endswith(".py"):
        sys.exit("The search is not compiled here. Run `make bench`, which builds it.")
    speed()
    network()
    memory()
    turns()
    peng()


if __name__ == "__main__":
    main()
