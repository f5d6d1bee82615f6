"""Why a move may be good, in a few words, from what the player can see."""

from collections.abc import Sequence
from itertools import combinations

from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import (
    completes_a_set,
    gain,
    gain_words,
    prospect,
)
from battletable_games.phrases import counted
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import FROM_HAND, PILE_A, face_of, is_wild
from battletable_games.red_cliffs.engine.rules import LAST_LAP_CARDS, MOST_SCORE_CARDS, Effect
from battletable_games.red_cliffs.engine.sets import completions
from battletable_games.red_cliffs.engine.view import RedCliffsView
from battletable_games.red_cliffs.engine.worlds import unseen_cards
from battletable_games.red_cliffs.notation import PILE_LETTERS, format_card, format_cards
from battletable_games.red_cliffs.words.moves import label


def describe(scene: CliffsScene, series: Sequence[int]) -> tuple[str, str]:
    """A name short enough to share a row with its reason. A series is one move in this game."""
    move = series[0]
    kind, pile = moves.kind_of(move), moves.pile_of(move)
    if move == moves.NO_PENG:
        return "No Peng", reason(scene, move)
    if kind not in (moves.SET, moves.PENG):
        return label(move, scene.view, scene.names), reason(scene, move)
    source = "" if pile == FROM_HAND else f" on {PILE_LETTERS[pile]}"
    cards, kept = format_cards(moves.cards_of(move)), format_card(moves.kept_of(move))
    verb = "Peng" if kind == moves.PENG else "Set"
    return f"{verb} {cards}{source}, keep {kept}", reason(scene, move)


def reason(scene: CliffsScene, move: int) -> str:
    view, card = scene.view, moves.card_of(move)
    match moves.kind_of(move):
        case moves.SET | moves.PENG:
            return _keeping(view, move)
        case moves.DISCARD:
            return _discarding(view, card)
        case moves.PLACE:
            return _placing(view, card, moves.pile_of(move))
        case moves.PLAY_ZERO | moves.BEAUTY:
            return acting(view, card)
        case moves.RAID:
            victim = moves.victim_of(move)
            held = counted(view.hand_sizes[victim], "card")
            return f"holds {held}, and has {view.worth_of(victim):+} on the table"
        case moves.SALVAGE:
            value = f"{gain(view, card):+} if kept"
            return f"completes a set; {value}" if completes_a_set(view, card) else value
        case moves.REDEPLOY:
            return _points(view, moves.second_of(move), card) or "no change in points"
        case moves.NO_PENG:
            return "keeps your cards for your own turn"
        case moves.NO_BEAUTY:
            return "leaves every card where it is"
    return _ending(view)


def _points(view: RedCliffsView, card: int, instead_of: int | None = None) -> str:
    sources = gain_words(view, card, instead_of).lower().replace("beaut", "Beaut")
    if len(sources) <= 45:
        return sources
    return f"{gain(view, card, instead_of):+} points, in several categories"


def _keeping(view: RedCliffsView, move: int) -> str:
    kept = moves.kept_of(move)
    if gained := _points(view, kept):
        return gained
    if near := prospect(view, kept).lower().split(" or ")[0]:
        return near
    count = len(view.score_cards[view.seat]) + 1
    if count >= LAST_LAP_CARDS and not view.last_lap:
        return "no points, but it starts the last lap"
    wilds = sum(map(is_wild, moves.cards_of(move)))
    spent = f"spends {counted(wilds, 'wild card')}" if wilds else "spends no wild card"
    if not wilds and moves.pile_of(move) != FROM_HAND:
        spent = "spends only two cards"
    return f"score card {count} of {MOST_SCORE_CARDS}; {spent}"


def _discarding(view: RedCliffsView, card: int) -> str:
    rest = list(view.hand)
    rest.remove(card)
    table, unseen = view.powers_of(view.seat).sets, unseen_cards(view)

    def outs(pair: tuple[int, int]) -> int:
        return sum(completions(table, *pair) >> face_of(other) & 1 for other in unseen)

    pairs = [pair for pair in combinations(rest, 2) if not any(map(is_wild, pair))]
    best = max(pairs, key=outs, default=None)
    kept = f"keeps {format_cards(best)}" if best and outs(best) else ""
    return "; ".join(filter(None, [kept, _feeding(view, card)]))


def _placing(view: RedCliffsView, card: int, pile: int) -> str:
    if completes_a_set(view, card):
        return f"leaves {format_card(card)} for a set of your own"
    covered = "".join(f"covers {format_card(top)}" for top in view.piles[pile][-1:])
    return "; ".join(filter(None, [covered if pile != PILE_A else "", _feeding(view, card)]))


def _feeding(view: RedCliffsView, card: int) -> str:
    """How likely a discard is to feed a Peng."""
    if is_wild(card):
        return "nobody can take it from A"
    alike = unseen_alike(view, card)
    return f"{alike} unseen could Peng it" if alike else "all others like it are seen"


def unseen_alike(view: RedCliffsView, card: int) -> int:
    return sum(face_of(other) == face_of(card) for other in unseen_cards(view))


def acting(view: RedCliffsView, card: int) -> str:
    action = view.rules.action_of(card)
    if action.effect is Effect.MUSTER:
        return f"draws {counted(action.amount, 'card')}"
    if action.effect is Effect.RAID:
        return f"takes {counted(action.amount, 'card')} from an opponent"
    if action.effect is Effect.SALVAGE:
        fitting = [c for pile in view.piles[1:] for c in pile if completes_a_set(view, c)]
        best = max(fitting, key=lambda c: gain(view, c), default=None)
        return "takes a card from B or C" if best is None else f"can take {format_card(best)}"
    swaps = [
        gain(view, held, scored) for held in view.hand for scored in view.score_cards[view.seat]
    ]
    return f"scores {max(swaps, default=0):+} by its best swap"


def _ending(view: RedCliffsView) -> str:
    missing = view.powers_of(view.seat).hand_limit - len(view.hand)
    if len(view.score_cards[view.seat]) >= LAST_LAP_CARDS and not view.last_lap:
        return f"starts the last lap, with {view.worth_of(view.seat):+} on the table"
    return f"keeps your hand, and draws {missing}" if missing > 0 else "keeps your whole hand"
