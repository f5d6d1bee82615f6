"""What one more score card can bring a seat, in exact points, which decide at a round's end."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import UNIT, Outlook
from battletable_ai.red_cliffs.engine.policy_weights import PolicyWeights
from battletable_games.red_cliffs.engine.cards import TZQ, TZQ_FACE, WHITE, copies_of, make_card
from battletable_games.red_cliffs.engine.rules import MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.scoring import tally_of
from battletable_games.red_cliffs.engine.stack import Stack

_MOST_POINTS: Final = 24


@final
class Reach:
    """Scratch space, which `look` fills unless the score cards are like the last ones."""

    def __init__(self, weights: PolicyWeights) -> None:
        self._outlook: Final = Outlook(weights.plain_tables)
        self._points_a_unit: i64 = round(weights.scale / UNIT * 65536)
        self._tally: i64 = -1
        self._has_room = True
        # By points, the deck's cards that add at least so many.
        self._outs: Final = vec[i64]([0] * (_MOST_POINTS + 2))

    def look(self, cards: Stack) -> None:
        tally, outlook, outs = tally_of(cards), self._outlook, self._outs
        if tally == self._tally:
            return
        self._tally, self._has_room = tally, cards.size < MOST_SCORE_CARDS
        outlook.look_at(cards, 0, -1)
        for points in range(i64(_MOST_POINTS + 1)):
            outs[points] = 0
        outs[self.gain(TZQ)] = copies_of(TZQ)
        for face in range(i64(TZQ_FACE) if self._has_room else i64(0)):
            face_gain = outlook.face_gain(face)
            for colour in range(i64(WHITE + 1)):
                points = self.points(face_gain + outlook.colour_gain(colour))
                outs[points] += copies_of(make_card(colour, face))
        for points in range(i64(_MOST_POINTS - 1), -1, -1):
            outs[points] += outs[points + 1]

    def points(self, units: i64) -> i64:
        return min(max((units * self._points_a_unit + 32768) >> 16, i64(0)), i64(_MOST_POINTS))

    def gain(self, card: i64) -> i64:
        return self.points(self._outlook.gain(card)) if self._has_room else i64(0)

    def outs(self, points: i64) -> i64:
        """How many of the deck's cards add at least so much."""
        return self._outs[min(max(points, i64(0)), i64(_MOST_POINTS + 1))]
