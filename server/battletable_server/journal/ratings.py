"""How a result changes its players' standings, by openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from openskill.models import PlackettLuce

from battletable_server.table.credit import Player

_FIRST_MU, _FIRST_SIGMA = 25.0, 25 / 3
#: With results that name only the winner, fewer games than this rank players poorly.
_PROVISIONAL_GAMES = 20


@dataclass(frozen=True)
class Standing:
    name: str
    bot: bool
    games: int = 0
    wins: int = 0
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA

    @property
    def rating(self) -> float:
        """On the scale that people know from chess."""
        return 1500 + 40 * (self.mu - _FIRST_MU)

    @property
    def provisional(self) -> bool:
        return self.games < _PROVISIONAL_GAMES


def rated(
    before: Mapping[str, Standing], sides: Sequence[Sequence[Player | None]], winner: int | None
) -> dict[str, Standing]:
    """The new standings, by player's id. A seat with no player is rated as a newcomer."""

    def standing(player: Player | None) -> Standing:
        return before.get(player.id, Standing("", False)) if player else Standing("", False)

    model = PlackettLuce()
    teams = [[model.rating(each.mu, each.sigma) for each in map(standing, side)] for side in sides]
    new_teams = model.rate(teams, ranks=[float(side != winner) for side in range(len(sides))])
    after: dict[str, Standing] = {}
    for side, (players, ratings) in enumerate(zip(sides, new_teams, strict=True)):
        for player, rating in zip(players, ratings, strict=True):
            if player:
                # A level may have several seats, whose changes add up.
                so_far = after.get(player.id, standing(player))
                after[player.id] = replace(
                    so_far,
                    name=player.name,
                    bot=player.bot,
                    games=so_far.games + 1,
                    wins=so_far.wins + (side == winner),
                    mu=so_far.mu + rating.mu - standing(player).mu,
                    sigma=rating.sigma,
                )
    return after
