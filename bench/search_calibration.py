"""How often a side wins, by the chance that a hint gave it, in games between `hard` bots.

Run it on the compiled build.
"""

import argparse
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

from battletable_ai import Budget, analyse
from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import Match, ScheduledGame
from battletable_ai.arena.referee import new_playthrough
from battletable_ai.arena.standings import paired_rate
from battletable_ai.arena.workers import run_locally
from battletable_games.registry import GAMES

_HINTED_SHARE = 0.1


def hints_of_a_game(
    simulations: int, match: Match, scheduled: ScheduledGame
) -> list[tuple[float, bool]]:
    """At some decisions a hint is followed: its chance, and whether that side went on to win."""
    playthrough, random = new_playthrough(match, scheduled), Random(scheduled.seed)
    choose = match.entrants[0].sit(0, scheduled.seed, match.setup().shape)
    hints: list[tuple[int, float]] = []
    while (seat := playthrough.next_seat()) is not None:
        decision = playthrough.decision(seat)
        if random.random() < _HINTED_SHARE:
            # The search that chose an option overrates it, so as in a hint another rates it.
            budget, seed = Budget(simulations).scaled(0.5), random.getrandbits(31)
            move = analyse(decision, seed, budget)[0].move
            rated = analyse(replace(decision, moves=[move]), seed + 1, budget)[0]
            hints.append((seat, rated.chance))
        else:
            move = choose(decision)
        playthrough.play(seat, move)
    return [(chance, seat in playthrough.state.winners()) for seat, chance in hints]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), required=True)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--sides", type=int, default=2)
    parser.add_argument("--play", type=int, default=100, help="simulations of each move")
    parser.add_argument("--hint", type=int, default=2000, help="simulations of each hint")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    bots = (Bot("hard", options.play),) * options.sides
    match = Match(options.game, bots, options.games * options.sides, seed=2025)
    deals = match.schedule()[:: options.sides]
    play = partial(hints_of_a_game, options.hint)
    games = list(run_locally(match, play, options.workers, deals))
    for tenth in range(10):
        within = [[each for each in game if min(int(10 * each[0]), 9) == tenth] for game in games]
        if chances := [chance for game in within for chance, _ in game]:
            won = paired_rate([(sum(won for _, won in game), len(game)) for game in within if game])
            print(f"{len(chances):>6} hints of {fmean(chances):.1%} on average: won {won}")


if __name__ == "__main__":
    # Workers import `hints_of_a_game` by its module's name, which must not be `__main__`.
    from bench import search_calibration

    search_calibration.main()
