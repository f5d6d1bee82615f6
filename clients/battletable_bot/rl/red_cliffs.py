"""Red Cliffs as numbers. docs/simulator.md describes each block."""

from collections.abc import Sequence

from battletable_ai.red_cliffs.engine.memory import Memory
from battletable_bot.rl.encoding import Encoding, Features, Layout
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import (
    BLACK,
    DECK_SIZE,
    NO_CARD,
    PILE_B,
    PILE_C,
    TZQ,
    TZQ_FACE,
    colour_of,
    face_of,
)
from battletable_games.red_cliffs.engine.rulebook import rulebook
from battletable_games.red_cliffs.engine.rules import HAND_LIMIT, MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.scoring import card_tally, tally_points
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.state import Event

# The Event is left out: it is never in a hand, on a pile or among score cards.
_CARDS = TZQ + 1
_MOST_SEATS = 9
_POINTS = 10
_PHASES = (Phase.PENG, Phase.ACTIONS, Phase.LEFTOVERS, Phase.BEAUTY, Phase.TARGET)
_TALLIES = [card_tally(card) for card in range(_CARDS)]

_ACTIONS = Layout(
    end_turn=1,
    no_peng=1,
    no_beauty=1,
    keep=_CARDS,
    leave=_CARDS,
    discard=_CARDS,
    act=_CARDS,
    take=_CARDS,
    pile=4,
    copy=2,
    raid=_MOST_SEATS - 1,
)
SEAT = Layout(role=4, standing=4, abilities=13, score_cards=_CARDS, known_hand=_CARDS)
_FEATURES = Layout(
    phase=len(_PHASES),
    turn=7,
    progress=4,
    effect=4,
    hand=_CARDS,
    hand_faces=TZQ_FACE + 1,
    hand_colours=BLACK + 1,
    gains=_CARDS,
    leftovers=_CARDS,
    piles=3 * _CARDS,
    tops=4 * _CARDS,
    trash=_CARDS,
    actions_taken=_ACTIONS.size,
    seats=_MOST_SEATS * SEAT.size,
)


class RedCliffsEncoding(Encoding[RedCliffsView]):
    features = _FEATURES
    actions = _ACTIONS

    def write(self, view: RedCliffsView, history: Sequence[Event], features: Features) -> None:
        memory, points = Memory(view.seats, history), rulebook(view.rules).points
        _write_turn(view, features)
        _write_hand(view, points, features)
        for pile, cards in enumerate(view.piles):
            features.count("piles", cards, pile * _CARDS)
        for number, pile in enumerate((PILE_B, PILE_C)):
            for depth, card in enumerate(reversed(view.piles[pile][-2:])):
                features.count("tops", [card], (2 * number + depth) * _CARDS)
        features.count("trash", [card for card in memory.trash if card < _CARDS])
        for distance in range(view.seats):
            seat, row = (view.seat + distance) % view.seats, features.row("seats", distance, SEAT)
            _write_seat(view, seat, points, row)
            if seat != view.seat:
                sightings = memory.hands[seat]
                row.count("known_hand", [seen.card for seen in sightings if seen.chance == 1.0])

    def actions_of(self, move: int, view: RedCliffsView) -> tuple[int, ...]:
        at, card, pile = _ACTIONS.starts, moves.card_of(move), moves.pile_of(move)
        match moves.kind_of(move):
            case moves.DISCARD | moves.PLACE:
                return at["discard"] + card, at["pile"] + pile
            case moves.SET | moves.PENG:
                left = [at["leave"] + other for other in sorted(moves.leftovers_of(move))]
                return at["keep"] + moves.kept_of(move), at["pile"] + pile, *left
            case moves.PLAY_ZERO | moves.BEAUTY:
                return (at["act"] + card,)
            case moves.RAID:
                return (at["raid"] + (moves.victim_of(move) - view.seat) % view.seats - 1,)
            case moves.SALVAGE:
                return at["take"] + card, at["pile"] + pile, at["copy"] + moves.is_lower(move)
            case moves.REDEPLOY:
                return at["keep"] + moves.second_of(move), at["take"] + card
            case moves.NO_PENG:
                return (at["no_peng"],)
            case moves.NO_BEAUTY:
                return (at["no_beauty"],)
        return (at["end_turn"],)


def _write_turn(view: RedCliffsView, features: Features) -> None:
    rules = view.rules
    features.put("phase", [view.phase is phase for phase in _PHASES])
    counts = (
        view.sets_made,
        view.actions_played,
        view.discards,
        view.action_left,
        len(view.beauties),
    )
    features.put("turn", [*(n / 2 for n in counts), view.after_peng, view.last_lap])
    features.put(
        "progress",
        [
            view.round / rules.max_rounds,
            view.turn / (rules.max_turns * view.seats),
            view.draw_pile_size / DECK_SIZE,
            view.target / 50,
        ],
    )
    if view.action_card != NO_CARD:
        # Raid is the first effect after `NONE`.
        features.count("effect", [rules.action_of(view.action_card).effect.value - 2])


def _write_hand(view: RedCliffsView, points: bytes, features: Features) -> None:
    features.count("hand", view.hand)
    features.count("hand_faces", map(face_of, view.hand))
    features.count("hand_colours", map(colour_of, view.hand))
    features.count("leftovers", view.leftovers)
    scored = view.score_cards[view.seat]
    if len(scored) < MOST_SCORE_CARDS:
        tally = _tally(scored)
        now = tally_points(tally, points)
        gains = [max(tally_points(tally + card, points) - now, 0) / _POINTS for card in _TALLIES]
        features.put("gains", gains)


def _write_seat(view: RedCliffsView, seat: int, points: bytes, row: Features) -> None:
    side, scored = seat % view.sides, view.score_cards[seat]
    own_side = side == view.seat % view.sides
    row.put("role", [own_side, not own_side, seat == view.active_seat, seat == view.starter])
    row.put(
        "standing",
        [
            view.scores[side] / view.target,
            tally_points(_tally(scored), points) / _POINTS,
            len(scored) / MOST_SCORE_CARDS,
            view.hand_sizes[seat] / HAND_LIMIT,
        ],
    )
    if (command := view.command_of(seat)) is not None:
        row.count("abilities", [ability.kind.value - 1 for ability in command.abilities])
    row.count("score_cards", scored)


def _tally(cards: Sequence[int]) -> int:
    return sum(_TALLIES[card] for card in cards)


ENCODING = RedCliffsEncoding()
