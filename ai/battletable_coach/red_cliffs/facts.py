"""The facts in which two moves may differ, each weighed roughly in points."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from battletable_coach.contrast import ONLY, Fact, Facts
from battletable_coach.red_cliffs.outcome import Outcome
from battletable_coach.red_cliffs.reasons import acting, unseen_alike
from battletable_coach.red_cliffs.worth import added_points, points_of, prospect, side_worth
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import EVENT, FROM_HAND, is_wild
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS, MOST_SCORE_CARDS
from battletable_games.red_cliffs.engine.sets import completions, face_bit
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.engine.worlds import unseen_cards
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card, format_cards

_Topics: TypeAlias = Iterator[tuple[str, Fact]]
_SETS = (moves.SET, moves.PENG)
_TO_A_PILE = (moves.DISCARD, moves.PLACE)


def facts(view: RedCliffsView, series: Sequence[int], rival: Sequence[int]) -> Facts:
    own, other = Outcome(view, series[0]), Outcome(view, rival[0])
    parts = _scoring, _last_lap, _next_set, _hand, _offers, _action
    return dict(topic for part in parts for topic in part(view, own, other))


def _scoring(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    points, is_final = _gain(view, own), not own.puts_off_a_set()
    if own.kind in (*_SETS, moves.REDEPLOY):
        words = f"scores {ONLY if points > 0 else ''}{points:+}" if points else "scores nothing yet"
        yield "points", Fact(points, words)
    if own.kind in _SETS:
        yield "cards", Fact(2, f"makes score card {len(own.scored)} of {MOST_SCORE_CARDS}")
        if near := prospect(view, own.scored[-1]).lower().split(" or ")[0]:
            yield "prospect", Fact(1, f"gets {near}")
    elif rival.kind in _SETS and is_final:
        yield "cards", Fact(0, "passes up a score card")
    total = _total(view, view.seat) + points
    level, rivals = (_level(view, total - points + _gain(view, each)) for each in (own, rival))
    reached = f"takes {_side(view)} to {'the target,' if level >= view.target else 'level'} {level}"
    missed = f"leaves {_side(view)} {rivals - total} short of {rivals}" if is_final else ""
    # Earlier in the round, other cards may yet make up the difference.
    is_late = max(map(len, (*view.score_cards, own.scored, rival.scored))) >= LAST_LAP_CARDS - 1
    holds = any(view.powers_of(seat).holds for seat in (view.seat, *_partners(view)))
    if points != _gain(view, rival) and (not holds or max(level, rivals) >= view.target):
        yield (
            "level",
            Fact(level * (1.5 if is_late else 0.7), reached if level > rivals else missed),
        )


def _last_lap(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    if view.last_lap or (len(own.scored) < LAST_LAP_CARDS) == (len(rival.scored) < LAST_LAP_CARDS):
        return
    others = (seat for seat in range(view.sides) if seat != view.seat % view.sides)
    lead = _total(view, view.seat) + _gain(view, own) - max(_total(view, seat) for seat in others)
    standing = f"with {_side(view)} {abs(lead)} {'ahead' if lead > 0 else 'behind'}"
    if len(own.scored) >= LAST_LAP_CARDS and lead:
        yield "lap", Fact(2.5 if lead > 0 else -2.5, f"brings on the last lap, {standing}")
    elif lead < 0 and not own.puts_off_a_set():
        yield "lap", Fact(0, f"keeps the round going, {standing}")


def _next_set(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    best, rivals = own.next_set(), rival.next_set()
    weight = best.weight if best else 0
    if best and (not rivals or weight > rivals.weight):
        left = format_cards(best.cards)
        if best.pile != FROM_HAND:
            left = f"{format_card(best.cards[-1])} on {PILE_LETTERS[best.pile]}"
        worth = f", worth {best.points:+}" if best.points else ""
        use = "a Peng of yours" if best.is_peng else "your next set"
        yield "next", Fact(weight, f"leaves {left} for {use}{worth}")
    elif rivals:
        card, pile = rivals.cards[-1], rivals.pile
        words = f"gives up the {'Peng' if rivals.is_peng else 'set'} {format_cards(rivals.cards)}"
        was_on_top = pile != FROM_HAND and view.piles[pile][-1:] == (card,)
        if was_on_top and own.kind in _TO_A_PILE and own.tops.get(pile) != card:
            words = f"covers {format_card(card)}, which completes your next set"
        elif own.kind in _SETS or own.kind == moves.NO_PENG:
            words = "leaves a poorer next set" if best else ""
        yield "next", Fact(weight, words)


def _hand(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    wilds, rivals = (sum(map(is_wild, each.hand)) for each in (own, rival))
    held = sum(map(is_wild, view.hand))
    saved = "saves" if rivals < held else "gains"
    words = f"{saved if wilds > rivals else 'spends'} a wild card"
    yield "wilds", Fact(wilds, words if max(wilds, rivals) <= held or wilds > rivals else "")
    if len(own.hand) != len(rival.hand) and {own.kind, rival.kind} <= {*_SETS}:
        yield "size", Fact(len(own.hand) / 3, f"keeps {ONLY}{len(own.hand)} in hand")
    elif len(own.hand) == len(rival.hand):
        outs = _outs(view, own.hand)
        words = f"can make a set with {ONLY if outs else ''}{outs} of the unseen cards"
        yield "outs", Fact(outs / 12, words)
        adds, card = max(((own.would_add(card), card) for card in own.hand), default=(0, 0))
        words = f"holds {format_card(card)}, which would add {ONLY}{adds}"
        yield "fit", Fact(adds / 4, words if adds else "holds no card that would add points")


def _offers(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    """What the piles' top cards are worth to others."""
    if not {own.kind, rival.kind} <= {*_TO_A_PILE, moves.END_TURN}:
        return
    partners = _partners(view)
    takers = [
        ("the next player", [(view.seat + 1) % view.seats], -0.25),
        ("your partner" if len(partners) == 1 else "a partner", partners, 0.25),
    ]
    for who, seats, weight in takers:
        offer, rivals = _best_offer(view, own, seats), _best_offer(view, rival, seats)
        points, card = max(offer, rivals)
        words = f"{'offers' if offer > rivals else 'denies'} {who} {format_card(card)}"
        yield who, Fact(weight * offer[0], f"{words}, worth {points:+} to them")
    if own.kind in _TO_A_PILE and not is_wild(card := moves.card_of(own.move)):
        alike = unseen_alike(view, card)
        unseen = f"{ONLY}{alike}" if alike else "none"
        yield "peng", Fact(-alike / 10, f"risks a Peng, with {unseen} like it unseen")


def _action(view: RedCliffsView, own: Outcome, rival: Outcome) -> _Topics:
    if own.kind in (moves.PLAY_ZERO, moves.BEAUTY):
        # Under its own topic, since no action is plainly better than another.
        words = acting(view, moves.card_of(own.move))
        yield words, Fact(1.5, words)
    elif own.kind == moves.RAID:
        victim = moves.victim_of(own.move)
        total, cards = _total(view, victim), len(view.score_cards[victim])
        yield "threat", Fact(total / 4, f"hits a side that stands at {ONLY}{total}")
        yield "pace", Fact(cards / 2, f"hits a player with {ONLY}{counted(cards, 'score card')}")


def _best_offer(view: RedCliffsView, outcome: Outcome, seats: Sequence[int]) -> tuple[int, int]:
    """Points, and the card."""
    offers = (
        (added_points(view, seat, view.score_cards[seat], card), card)
        for seat in seats
        for card in outcome.tops.values()
    )
    return max(offers, default=(0, 0))


def _outs(view: RedCliffsView, hand: Sequence[int]) -> int:
    """How many unseen cards make a set with two of the hand, leaving wild cards aside."""
    table, faces = view.powers_of(view.seat).sets, 0
    for pair in combinations([card for card in hand if not is_wild(card)], 2):
        faces |= completions(table, *pair)
    unseen = (card for card in unseen_cards(view) if card != EVENT and not is_wild(card))
    return sum(bool(faces & face_bit(card)) for card in unseen)


def _gain(view: RedCliffsView, outcome: Outcome) -> int:
    return points_of(view, view.seat, outcome.scored) - view.worth_of(view.seat)


def _total(view: RedCliffsView, seat: int) -> int:
    """Of the seat's side, if the round ended now."""
    return view.scores[seat % view.sides] + side_worth(view, seat % view.sides)


def _level(view: RedCliffsView, total: int) -> int:
    return view.target if total >= view.target else view.rules.level_at(total)


def _partners(view: RedCliffsView) -> list[int]:
    return [s for s in range(view.seat % view.sides, view.seats, view.sides) if s != view.seat]


def _side(view: RedCliffsView) -> str:
    return ("you", "you and your partner", "your team")[len(_partners(view))]
