"""What the forecast sees of one seat at the start of a turn, before the last lap.

Points are in units of the score table's scale, so that the fitted weights suit other tables too.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from battletable_ai.red_cliffs.engine.outlook import UNIT, Outlook
from battletable_ai.red_cliffs.engine.policy_weights import REDEPLOYS, PolicyWeights
from battletable_ai.red_cliffs.engine.prospects import NEVER, Prospects, has_played, wanted_faces
from battletable_ai.red_cliffs.engine.set_choice import SetChoice
from battletable_games.red_cliffs.engine.cards import TZQ, TZQ_FACE, is_beauty, is_zero
from battletable_games.red_cliffs.engine.rules import HAND_LIMIT, MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.stack import Stack
from battletable_games.red_cliffs.engine.tableau import Tableau

FEATURES: Final = 54


@final
class Features:
    """Reused between calls."""

    def __init__(self, weights: PolicyWeights) -> None:
        self.values: Final = vec[float]([0.0] * FEATURES)
        self._count: i64 = 0
        self._outlook: Final = Outlook(weights.plain_tables)
        self._prospects: Final = Prospects(weights)
        self._sets: Final = SetChoice(self._prospects)

    def read(self, state: Tableau, seat: i64) -> None:
        self._count = 0
        self._read_score_cards(state.score_cards[seat])
        self._read_hand(state, seat)
        self._read_tempo(state, seat)

    def _add(self, value: float) -> None:
        self.values[self._count] = value
        self._count += 1

    def _add_flag(self, flag: bool) -> None:
        self._add(1.0 if flag else 0.0)

    def _add_units(self, rating: i64) -> None:
        self._add(float(rating) * (1.0 / UNIT))

    def _read_score_cards(self, cards: Stack) -> None:
        held = cards.size
        for count in range(i64(MOST_SCORE_CARDS + 1)):
            self._add_flag(held == count)
        room = MOST_SCORE_CARDS - held
        near, far = min(room, i64(1)), min(room, i64(3))
        outlook = self._outlook
        outlook.look_at(cards, min(max(room - 2, i64(0)), i64(2)), -1)
        self._add_growth(
            outlook.worth_of_numbers(0),
            outlook.worth_of_numbers(near),
            outlook.worth_of_numbers(far),
        )
        self._add_growth(
            outlook.worth_of_straight(0),
            outlook.worth_of_straight(near),
            outlook.worth_of_straight(far),
        )
        self._add_growth(
            outlook.worth_of_beauties(0),
            outlook.worth_of_beauties(near),
            outlook.worth_of_beauties(far),
        )
        self._add_growth(
            outlook.worth_of_colours(0),
            outlook.worth_of_colours(near),
            outlook.worth_of_colours(far),
        )

    def _add_growth(self, now: i64, near: i64, far: i64) -> None:
        self._add_units(now)
        self._add_units(near - now)
        self._add_units(far - near)

    def _read_hand(self, state: Tableau, seat: i64) -> None:
        hand, powers = state.hands[seat], state.powers[seat]
        best = second = i64(0)
        tzqs = musters = raids = salvages = redeploys = beauties = swappers = 0.0
        for in_hand in range(hand.size):
            card = hand.at(in_hand)
            gain = self._outlook.gain(card)
            second = max(second, min(best, gain))
            best = max(best, gain)
            if card == TZQ:
                tzqs += 1.0
            elif is_zero(card):
                effect = state.book.effects[card]
                if effect is Effect.MUSTER:
                    musters += 1.0
                elif effect is Effect.RAID:
                    raids += 1.0
                elif effect is Effect.REDEPLOY:
                    redeploys += 1.0
                else:
                    salvages += 1.0
            elif is_beauty(card):
                beauties += 1.0
                swappers += float(self._prospects.weights.actions[card] & REDEPLOYS)
        self._add_units(best)
        self._add_units(second)
        self._add(tzqs)
        self._add(musters)
        self._add(raids)
        self._add(salvages)
        self._add(redeploys)
        self._add(float(hand.size - HAND_LIMIT))
        wanted = wanted_faces(hand, powers.sets)
        self._add(float(count_faces(wanted)) / 15.0)
        self._add(float(count_faces(wanted_faces(hand, powers.pengs))) / 15.0)

        self._prospects.look(state, seat)
        rating = self._sets.find(state, seat, False)
        can_set = rating != NEVER and state.has_room(seat)
        self._add_flag(can_set)
        self._add_flag(can_set and self._sets.has_second)
        self._add_units(rating >> 1 if can_set else i64(0))
        self._add_units(self._sets.gain if can_set else i64(0))
        self._add(float(self._prospects.slots) / MOST_SCORE_CARDS)
        self._add(beauties / 3.0)
        self._add_flag(swappers > 0.0)
        self._read_outs(wanted)
        # House rules may give far more than any card that the network was fitted on.
        extra_cards = powers.draws - 1 + powers.set_draw + powers.hand_limit - HAND_LIMIT
        self._add(min(float(extra_cards), 2.0))
        self._add_flag(powers.peng_refill or powers.peng_draw > 0)
        self._add(min(float(powers.full_bonus) / self._prospects.weights.scale, 1.0))

    def _read_outs(self, wanted: i64) -> None:
        """What the faces would add that the seat may draw or pick up."""
        best = best_wanted = total_wanted = i64(0)
        for face in range(i64(TZQ_FACE)):
            gain = self._outlook.face_gain(face)
            best = max(best, gain)
            if wanted >> face & 1:
                best_wanted = max(best_wanted, gain)
                total_wanted += gain
        self._add_units(best)
        self._add_units(best_wanted)
        self._add_units(total_wanted >> 2)

    def _read_tempo(self, state: Tableau, seat: i64) -> None:
        """How many turns the seat can expect before another seat ends the round."""
        seats: i64 = state.seats
        most = most_to_play = i64(0)
        close = 0.0
        for other in range(seats):
            held = state.score_cards[other].size
            if other != seat:
                most = max(most, held)
                if held >= 3:
                    close += 1.0
                if not has_played(state, other):
                    most_to_play = max(most_to_play, held)
        played = has_played(state, seat)
        self._add_flag(seat == state.active_seat)
        self._add_flag(played)
        self._add(2.0 / float(seats))
        self._add(float((seat - state.active_seat + seats) % seats) / float(seats))
        self._add(close / (1.0 + close))
        for cards in range(i64(1), 5):
            self._add_flag(most >= cards)
        for cards in range(i64(2), 5):
            self._add_flag(most_to_play >= cards)


def count_faces(mask: i64) -> i64:
    mask = (mask & 0x5555) + (mask >> 1 & 0x5555)
    mask = (mask & 0x3333) + (mask >> 2 & 0x3333)
    mask = (mask & 0x0F0F) + (mask >> 4 & 0x0F0F)
    return (mask & 0xFF) + (mask >> 8)
