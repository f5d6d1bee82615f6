"""A tournament's ratings and crosstable, for people and for programs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from battletable_ai.arena.match import FinishedGame, Match
from battletable_ai.arena.ratings import ratings
from battletable_ai.arena.report import heading, notes
from battletable_ai.arena.standings import forfeit_reasons
from battletable_games.plain_text import clean_text


def as_json(match: Match, finished: Sequence[FinishedGame]) -> dict[str, Any]:
    names = [entrant.name for entrant in match.entrants]
    rated = ratings(len(names), finished)
    played = Counter(entrant for game in finished for entrant in game.scheduled.entrants)
    beaten = Counter((game.winner, each) for game in finished for each in game.scheduled.entrants)
    ranked = sorted(range(len(names)), key=lambda entrant: -round(rated[entrant].value, 3))
    return {
        "game": match.game_id,
        "games": len(finished),
        "seed": match.seed,
        "players": [
            {
                "name": names[entrant],
                "rating": round(rated[entrant].value),
                "low": round(rated[entrant].low),
                "high": round(rated[entrant].high),
                "games": played[entrant],
                "wins": beaten[entrant, entrant],
                "forfeits": len(forfeit_reasons(entrant, finished)),
                "wins_against": {names[n]: beaten[entrant, n] for n in ranked if n != entrant},
            }
            for entrant in ranked
        ],
    }


def as_text(match: Match, finished: Sequence[FinishedGame]) -> str:
    players = as_json(match, finished)["players"]
    table = [["Player", "Rating", "95% interval", "Games", "Wins", "Forfeits"]]
    crosstable = [["Won-lost against", *(str(rank + 1) for rank in range(len(players)))]]
    for rank, player in enumerate(players, 1):
        name = f"{rank:>{len(str(len(players)))}}  {clean_text(player['name'])}"
        counts = (str(player[field]) for field in ("games", "wins", "forfeits"))
        table.append([name, str(player["rating"]), "{low} to {high}".format(**player), *counts])
        crosstable.append([name, *(_score(player, other) for other in players)])
    parts = [
        heading(match, finished),
        _columns(table),
        _columns(crosstable),
        notes(match, finished),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first is set to the left, and the others to the right."""
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    return [
        name
        + " " * (first - cell_len(name))
        + "".join(cell.rjust(width + 3) for cell, width in zip(cells, widths, strict=True))
        for name, *cells in rows
    ]


def _score(player: dict[str, Any], other: dict[str, Any]) -> str:
    if player is other:
        return "."
    return f"{player['wins_against'][other['name']]}-{other['wins_against'][player['name']]}"
