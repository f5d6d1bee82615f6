"""How often each Command card's holder wins, at four seats of equal searching bots."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from battletable_ai.arena.entrants import parse_bot
from battletable_ai.arena.match import Match, ScheduledGame, derive_seed
from battletable_ai.arena.referee import new_playthrough, play_to_end
from battletable_ai.arena.standings import paired_rate
from battletable_ai.arena.workers import run_locally
from battletable_games.house_rules.file import load_rules
from battletable_games.red_cliffs.engine.state import RedCliffsState
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS


def play(match: Match, scheduled: ScheduledGame) -> tuple[tuple[int, ...], int]:
    """The Command cards dealt, and the winner's. Equal bots gain nothing by replaying a deal."""
    own_deal = replace(scheduled, seed=derive_seed(scheduled.seed, *scheduled.entrants))
    playthrough = new_playthrough(match, own_deal)
    play_to_end(match, own_deal, playthrough)
    state = playthrough.state
    assert isinstance(state, RedCliffsState)
    return state.commands, state.commands[state.winning_side]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--player", default="normal:30")
    parser.add_argument("--seed", type=int, default=2024)
    parser.add_argument("--rules", type=Path)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    rules = (
        load_rules(options.rules, RED_CLIFFS).rules if options.rules else RED_CLIFFS.default_rules
    )
    written = RED_CLIFFS.write_rules(rules).SerializeToString()
    players = (parse_bot(options.player),) * 4
    match = Match(RED_CLIFFS.id, players, options.games, options.seed, rules=written)
    held: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for commands, winner in run_locally(match, play, options.workers):
        held.update(commands)
        won[winner] += 1
    print(f"{options.games} games of four {options.player}, seed {options.seed}")
    for index, games in sorted(held.items()):
        rate = paired_rate([(1, 1)] * won[index] + [(0, 1)] * (games - won[index]))
        print(f"{rules.commands[index].name:<16}{games:>6} games  {rate}")


if __name__ == "__main__":
    # Workers import `play` by its module's name, which must not be `__main__`.
    from bench import search_balance

    search_balance.main()
