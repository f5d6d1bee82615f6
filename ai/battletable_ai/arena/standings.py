"""Win rates, with 95% intervals that count the games of one deal as one observation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from battletable_ai.arena.match import Match, Outcome

_Z = 1.959964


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
    #: The reason for each game that the player forfeited.
    forfeits: tuple[str, ...]


def paired_rate(deals: Sequence[tuple[int, int]]) -> Rate:
    """From each deal's wins and games.

    This is the Agresti-Coull interval with deals as the unit: about two imagined deals all won and
    two all lost join the real ones, which keeps it honest for few deals and at 0% and 100%.
    """
    wins, games = sum(won for won, _ in deals), sum(played for _, played in deals)
    size = games / len(deals)
    imagined = _Z**2 / 2
    all_games = games + 2 * imagined * size
    centre = (wins + imagined * size) / all_games
    squares = sum((won - centre * played) ** 2 for won, played in deals)
    squares += imagined * size**2 * (centre**2 + (1 - centre) ** 2)
    reach = _Z * sqrt(squares) / all_games
    mean = wins / games
    return Rate(mean, max(0.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach)))


def standings(match: Match, outcomes: Iterable[Outcome]) -> list[Standing]:
    """In the order of the match's players, whatever order the outcomes come in."""
    ordered = sorted(outcomes, key=lambda outcome: (outcome.fixture.deal, outcome.fixture.players))
    played = Counter(outcome.fixture.deal for outcome in ordered)
    table = []
    for index, player in enumerate(match.players):
        won = Counter(outcome.fixture.deal for outcome in ordered if outcome.winner == index)
        rate = paired_rate([(won[deal], games) for deal, games in played.items()])
        forfeits = tuple(o.forfeit[1] for o in ordered if o.forfeit and o.forfeit[0] == index)
        table.append(Standing(player.name, won.total(), rate, forfeits))
    return table
