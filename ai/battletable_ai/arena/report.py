"""A match's result, for people and for programs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from battletable_ai.arena.match import FinishedGame, Match
from battletable_ai.arena.sprt import MARGIN, Sprt
from battletable_ai.arena.standings import forfeit_reasons, standings
from battletable_games.phrases import counted
from battletable_games.plain_text import clean_text
from battletable_games.registry import find_game

_MOST_REASONS = 3


def as_json(
    match: Match, finished: Sequence[FinishedGame], sprt: Sprt | None = None
) -> dict[str, Any]:
    return {
        "game": match.game_id,
        "games": len(finished),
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
            for standing in standings(match, finished)
        ],
        **({} if sprt is None else {"sprt": sprt.finding}),
    }


def as_text(match: Match, finished: Sequence[FinishedGame], sprt: Sprt | None = None) -> str:
    table = standings(match, finished)
    names = [clean_text(standing.name) for standing in table]
    width = max(map(len, ["Player", *names]))
    lines = [*heading(match, finished), "", f"{'Player':<{width}}   Wins   Win rate   95% interval"]
    for name, standing in zip(names, table, strict=True):
        rate = standing.rate
        lines.append(
            f"{name:<{width}} {standing.wins:>6} {rate.mean:>10.1%}   "
            f"{rate.low:.1%} to {rate.high:.1%}"
        )
    below = notes(match, finished)
    if len(finished) == match.games and match.games % match.sides:
        below.append(
            f"The last deal was not played from every seat: use a multiple of {match.sides} games."
        )
    if sprt is not None:
        below.append(_finding(sprt, names))
    return "\n".join([*lines, "", *below] if below else lines)


def heading(match: Match, finished: Sequence[FinishedGame]) -> list[str]:
    game, setup = find_game(match.game_id), match.setup()
    teams = f" in teams of {setup.shape.team_size}" if setup.shape.team_size > 1 else ""
    deal = "" if match.only_deal is None else f", deal {match.only_deal + 1}"
    games = counted(len(finished), "game")
    return [
        f"{game.title}: {games}, {setup.shape.seats} seats{teams}, seed {match.seed}{deal}",
        *(f"  {change}" for change in game.rule_changes(setup.rules)),
    ]


def notes(match: Match, finished: Sequence[FinishedGame]) -> list[str]:
    lines = []
    ordered = sorted(finished, key=lambda game: (game.scheduled.deal, game.scheduled.rotation))
    for index, entrant in enumerate(match.entrants):
        reasons = Counter(forfeit_reasons(index, ordered))
        shown = reasons.most_common(_MOST_REASONS)
        if rest := reasons.total() - sum(times for _, times in shown):
            shown.append(("other reasons.", rest))
        lines += [
            clean_text(f"{entrant.name} forfeited {counted(times, 'game')}: {reason}")
            for reason, times in shown
        ]
    if undecided := sum(game.winner is None for game in finished):
        lines.append(f"{counted(undecided, 'game')} had no winner.")
    return lines


def _finding(sprt: Sprt, names: Sequence[str]) -> str:
    others = names[1] if len(names) == 2 else "the others"
    if sprt.finding is None:
        return "The result is not clear yet."
    if sprt.finding == "even":
        return f"{names[0]} is within {MARGIN * 100:g} points of an even share against {others}."
    return f"{names[0]} is {sprt.finding} than {others}."
