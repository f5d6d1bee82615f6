"""Win rates, with 95% intervals that count the games of one deal as one observation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from battletable_ai.arena.match import FinishedGame, Match

Z_95 = 1.959964


@dataclass(frozen=True)
class Rate:
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.1%} ({self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    rate: Rate
    #: The reason for each game that the entrant forfeited.
    forfeits: tuple[str, ...]


def paired_rate(deals: Sequence[tuple[int, int]]) -> Rate:
    """From each deal's wins and games.

    This is the Agresti-Coull interval with deals as the unit: about two imagined deals all won and
    two all lost join the real ones, which keeps it honest for few deals and at 0% and 100%.
    """
    wins, games = sum(won for won, _ in deals), sum(played for _, played in deals)
    size = games / len(deals)
    imagined = Z_95**2 / 2
    all_games = games + 2 * imagined * size
    centre = (wins + imagined * size) / all_games
    squares = sum((won - centre * played) ** 2 for won, played in deals)
    squares += imagined * size**2 * (centre**2 + (1 - centre) ** 2)
    reach = Z_95 * sqrt(squares) / all_games
    mean = wins / games
    return Rate(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))


def standings(match: Match, finished: Iterable[FinishedGame]) -> list[Standing]:
    """In the order of the match's entrants, whatever order the games ended in."""
    ordered = sorted(finished, key=lambda game: (game.scheduled.deal, game.scheduled.entrants))
    played = Counter(game.scheduled.deal for game in ordered)
    table = []
    for index, entrant in enumerate(match.entrants):
        won = Counter(game.scheduled.deal for game in ordered if game.winner == index)
        rate = paired_rate([(won[deal], games) for deal, games in played.items()])
        table.append(Standing(entrant.name, won.total(), rate, forfeit_reasons(index, ordered)))
    return table


def forfeit_reasons(entrant: int, finished: Iterable[FinishedGame]) -> tuple[str, ...]:
    forfeits = (forfeit for game in finished for forfeit in game.forfeits)
    return tuple(forfeit.reason for forfeit in forfeits if forfeit.entrant == entrant)
