"""Today's `hard` against the `hard` of release 1.0.0, at the same CPU time for a decision.

Run it on the compiled build. The seeds are not ones that anything was tuned on.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

from battletable_ai.arena.entrants import Bot, Entrant
from battletable_ai.arena.match import Match
from battletable_ai.arena.referee import play_scheduled
from battletable_ai.arena.standings import paired_rate
from battletable_ai.arena.workers import run_locally
from battletable_ai.training.battle_of_course import COURSE
from battletable_ai.training.red_cliffs_course import varied_rules
from battletable_games.registry import GAMES
from bench.released_bot import Released

SEED = 7301
_VARIED = 10
#: The game, the release's sides, the size of a team, whether the rules vary, and the games.
MATCHES = {
    "battle-of": ("battle-of", 1, 1, False, 400),
    "battle-of-varied": ("battle-of", 1, 1, True, 400),
    "two-seats": ("red-cliffs", 1, 1, False, 1000),
    "against-three": ("red-cliffs", 3, 1, False, 1000),
    "teams": ("red-cliffs", 1, 2, False, 400),
    "two-seats-varied": ("red-cliffs", 1, 1, True, 400),
}


def unusual_rules(game_id: str) -> Iterator[Any]:
    """Varied as in training, but from seeds that training does not use."""
    for seed in count(SEED):
        if game_id == "red-cliffs":
            rules: Any = varied_rules(seed)
        else:
            rules = COURSE.varied_setup(None, Random(seed)).rules
        if rules != GAMES[game_id].default_rules:
            yield rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a folder with the compiled release")
    parser.add_argument("--only", nargs="+", choices=list(MATCHES), default=list(MATCHES))
    parser.add_argument("--milliseconds", type=int, default=30)
    parser.add_argument("--games", type=int, help="in place of each match's own number")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if not (options.release / "battletable_ai").is_dir():
        parser.error(
            f"{options.release} has no release. `make build/released/installed` makes one."
        )
    hard: Entrant = Bot("hard", None, options.milliseconds)
    released: Entrant = Released(options.release.resolve(), options.milliseconds)
    for name in options.only:
        game_id, rivals, team_size, varied, games = MATCHES[name]
        game, players = GAMES[game_id], (hard, *(released,) * rivals)
        rules = list(islice(unusual_rules(game_id), _VARIED)) if varied else [game.default_rules]
        deals: dict[tuple[int, int], list[bool]] = {}
        for seed, each in enumerate(rules, options.seed):
            written = game.write_rules(each).SerializeToString()
            share = -(-(options.games or games) // len(rules))
            match = Match(game_id, players, share, seed, team_size, written)
            for played in run_locally(match, play_scheduled, options.workers):
                deals.setdefault((seed, played.scheduled.deal), []).append(played.winner == 0)
                counts = [(sum(wins), len(wins)) for wins in deals.values()]
                so_far = sum(size for _, size in counts)
                print(f"\r{name:<18}{so_far:>5} games  {paired_rate(counts)}  ", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
