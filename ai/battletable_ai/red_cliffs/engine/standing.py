"""How the sides stand within a round, by the score cards that everybody can see."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.evaluator import Evaluator
from battletable_ai.red_cliffs.engine.outlook import UNIT, Outlook
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import has_played
from battletable_ai.search.ratings import rating_of
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS, SETS_PER_TURN
from battletable_games.red_cliffs.engine.scoring import tally_of, tally_points
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.view import Phase


@final
class Standing:
    """Scratch space for one table: `look` fills it, and it holds until the state changes."""

    def __init__(self, weights: PolicyWeights, evaluator: Evaluator, seats: int) -> None:
        self._evaluator: Final = evaluator
        self._points_a_unit = weights.scale / UNIT
        #: By seat: its score cards, and the `UNIT`s that it can hope to add to them.
        self.outlooks: Final = [Outlook(weights.plain_tables) for _ in range(seats)]
        self.hopes: Final = vec[i64]([0] * seats)
        #: By side: its score if the round ended now, and with those hopes.
        self.totals: Final = vec[i64]([0] * seats)
        self.expected: list[float] = []
        # By seat: the cards and slots that were last looked at, which seldom change; their points.
        self._keys: Final = vec[i64]([-1] * seats)
        self._points: Final = vec[i64]([0] * seats)

    def look(self, state: Tableau) -> None:
        sides: i64 = state.sides
        self.expected = expected = [float(score) for score in state.scores]
        for side in range(sides):
            self.totals[side] = state.scores[side]
        if state.phase is Phase.ROUND_END:
            return
        for seat in range(i64(state.seats)):
            cards, outlook = state.score_cards[seat], self.outlooks[seat]
            slots = min(MOST_SCORE_CARDS - cards.size, _slots_ahead(state, seat))
            tally, side = tally_of(cards), seat % sides
            if self._keys[seat] != tally << 3 | slots:
                self._keys[seat] = tally << 3 | slots
                outlook.look_at(cards, max(slots - 1, i64(0)), -1)
                self.hopes[seat] = outlook.worth(slots) - outlook.worth(0)
                self._points[seat] = tally_points(tally, state.book.points)
            points = self._points[seat] + state.powers[seat].bonus(cards.size)
            hope = self.hopes[seat]
            self.totals[side] += points
            expected[side] = expected[side] + float(points) + float(hope) * self._points_a_unit

    def guess(self, state: Tableau, side: i64) -> float:
        """A rough rating, which the network corrects."""
        evaluator = self._evaluator
        odds = evaluator.between if state.phase is Phase.ROUND_END else evaluator.in_round
        return rating_of(odds.of(self.expected, side, state.round))

    def best_side(self, but: i64, nor: i64) -> i64:
        """-1 if there is no other."""
        best: i64 = -1
        for side in range(i64(len(self.expected))):
            is_other = side != but and side != nor
            if is_other and (best < 0 or self.expected[side] > self.expected[best]):
                best = side
        return best


def is_done(state: Tableau, seat: i64) -> bool:
    """Whether the seat has had its last turn of the round."""
    return state.last_lap and has_played(state, seat)


def _slots_ahead(state: Tableau, seat: i64) -> i64:
    if not state.last_lap:
        return SETS_PER_TURN + 1
    if has_played(state, seat):
        return 0
    return max(SETS_PER_TURN - (state.sets_made if seat == state.active_seat else 0), i64(0))
