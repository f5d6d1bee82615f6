"""A match's result, for people and for programs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from battletable_ai.arena.match import Match
from battletable_ai.arena.standings import Standing
from battletable_games.plain_text import clean_text
from battletable_games.registry import find_game


def as_json(match: Match, table: Sequence[Standing]) -> dict[str, Any]:
    return {
        "game": match.game_id,
        "games": match.games,
        "seed": match.seed,
        "players": [
            {
                "name": standing.name,
                "win_rate": standing.rate.mean,
                "low": standing.rate.low,
                "high": standing.rate.high,
                "wins": standing.wins,
                "forfeits": len(standing.forfeits),
            }
            for standing in table
        ],
    }


def as_text(match: Match, table: Sequence[Standing]) -> str:
    game, setup = find_game(match.game_id), match.setup()
    teams = f" in teams of {setup.shape.team_size}" if setup.shape.team_size > 1 else ""
    names = [clean_text(standing.name) for standing in table]
    width = max(map(len, ["Player", *names]))
    lines = [
        f"{game.title}: {_games(match.games)}, {setup.shape.seats} seats{teams}, seed {match.seed}",
        *(f"  {change}" for change in game.rule_changes(setup.rules)),
        "",
        f"{'Player':<{width}}   Wins   Win rate   95% interval",
    ]
    for name, standing in zip(names, table, strict=True):
        rate = standing.rate
        lines.append(
            f"{name:<{width}} {standing.wins:>6} {rate.mean:>10.1%}   "
            f"{rate.low:.1%} to {rate.high:.1%}"
        )
    notes = [
        f"{name} forfeited {_games(times)}: {clean_text(reason)}"
        for name, standing in zip(names, table, strict=True)
        for reason, times in Counter(standing.forfeits).most_common()
    ]
    if undecided := match.games - sum(standing.wins for standing in table):
        notes.append(f"{_games(undecided)} had no winner.")
    if match.games % len(table):
        notes.append(
            f"The last deal was not played from every seat: use a multiple of {len(table)} games."
        )
    return "\n".join([*lines, "", *notes] if notes else lines)


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count} games"
