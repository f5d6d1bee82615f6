"""The actions of Zeros and Beauties (RC-24 to RC-26): Raid, Muster, Salvage and Redeploy."""

from mypy_extensions import i64

from battletable_games.chance import Chance
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.cards import (
    NO_CARD,
    PILE_A,
    PILE_B,
    PILE_C,
    is_beauty,
    is_zero,
)
from battletable_games.red_cliffs.engine.drawing import draw
from battletable_games.red_cliffs.engine.events import (
    ActionTaken,
    BeautyDeclined,
    DrawReason,
    Raided,
    Redeployed,
    Salvaged,
)
from battletable_games.red_cliffs.engine.rules import Effect
from battletable_games.red_cliffs.engine.tableau import Tableau
from battletable_games.red_cliffs.engine.turn import carry_on
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.state import all_but, only


def can_act(state: Tableau, card: i64) -> bool:
    """Whether the action of this Zero in the hand, or of this Beauty, has a target."""
    if state.book.effects[card] is not Effect.REDEPLOY:
        return _might_act(state, card)
    leaving = card if is_zero(card) else i64(NO_CARD)
    hand, scored = state.hands[state.deciding_seat], state.score_cards[state.deciding_seat]
    for place in range(hand.size):
        if hand.at(place) == leaving:
            leaving = NO_CARD
            continue
        for index in range(scored.size):
            if scored.at(index) != hand.at(place):
                return True
    return False


def _might_act(state: Tableau, card: i64) -> bool:
    """The same, as far as public facts tell."""
    seat = state.deciding_seat
    effect = state.book.effects[card]
    if effect is Effect.RAID:
        return any(can_raid(state, victim) for victim in range(i64(state.seats)))
    if effect is Effect.SALVAGE:
        return state.piles[PILE_B].size + state.piles[PILE_C].size > 0
    if effect is Effect.REDEPLOY:
        return state.hands[seat].size > 0 and state.score_cards[seat].size > 0
    return effect is Effect.MUSTER


def can_raid(state: Tableau, victim: i64) -> bool:
    return (
        state.side_of(victim) != state.side_of(state.deciding_seat) and state.hands[victim].size > 0
    )


# Zeros


def zero_moves(state: Tableau) -> list[int]:
    zeros = sorted({card for card in state.hands[state.deciding_seat] if is_zero(card)})
    return [moves.play_zero_move(zero) for zero in zeros if can_act(state, zero)]


def play_zero(state: Tableau, move: i64, chance: Chance) -> None:
    state.hands[state.deciding_seat].remove(moves.card_of(move))
    state.actions_played += 1
    _begin_action(state, moves.card_of(move), chance)


# Beauties


def note_beauty(state: Tableau, card: i64) -> None:
    """Remember a card of the set being made, if it brings an action that no other does."""
    book = state.book
    if not is_beauty(card) or book.effects[card] is Effect.NONE:
        return
    for index in range(state.beauties.size):
        noted = state.beauties.at(index)
        if book.effects[noted] is book.effects[card] and book.amounts[noted] == book.amounts[card]:
            return
    state.beauties.push(card)


def offer_beauty(state: Tableau, chance: Chance) -> None:
    for index in range(state.beauties.size):
        if _might_act(state, state.beauties.at(index)):
            state.phase = Phase.BEAUTY
            return
    state.beauties.clear()
    carry_on(state, chance)


def beauty_moves(state: Tableau) -> list[int]:
    offered: list[int] = [moves.beauty_move(c) for c in state.beauties if can_act(state, c)]
    offered.append(moves.NO_BEAUTY)
    return offered


def choose_beauty(state: Tableau, move: i64, chance: Chance) -> None:
    state.beauties.clear()
    if move != moves.NO_BEAUTY:
        _begin_action(state, moves.card_of(move), chance)
        return
    if state.notices is not None:
        state.tell(BeautyDeclined(state.deciding_seat))
    carry_on(state, chance)


# The actions themselves


def _begin_action(state: Tableau, card: i64, chance: Chance) -> None:
    if state.notices is not None:
        state.tell(ActionTaken(state.deciding_seat, card))
    state.action_card = card
    state.action_left = state.book.amounts[card]
    effect = state.book.effects[card]
    if effect is Effect.MUSTER:
        draw(state, state.deciding_seat, state.action_left, DrawReason.MUSTER, chance)
        _end_action(state, chance)
    elif effect is Effect.REDEPLOY:
        # Asked even if there is one choice, since that depends on the hand.
        state.phase = Phase.TARGET
    else:
        _ask_public_target(state, chance)


def _ask_public_target(state: Tableau, chance: Chance) -> None:
    targets = target_moves(state)
    if len(targets) > 1:
        state.phase = Phase.TARGET
    elif targets:
        choose_target(state, targets[0], chance)
    else:
        _end_action(state, chance)


def _end_action(state: Tableau, chance: Chance) -> None:
    if is_zero(state.action_card):
        state.piles[PILE_A].push(state.action_card)
    state.action_card = NO_CARD
    state.action_left = 0
    carry_on(state, chance)


def target_moves(state: Tableau) -> list[int]:
    effect = state.book.effects[state.action_card]
    if effect is Effect.RAID:
        return [moves.raid_move(seat) for seat in range(i64(state.seats)) if can_raid(state, seat)]
    if effect is Effect.SALVAGE:
        return _salvage_moves(state, PILE_B) + _salvage_moves(state, PILE_C)
    return [
        moves.redeploy_move(scored, held)
        for scored in sorted(set(state.score_cards[state.deciding_seat]))
        for held in sorted(set(state.hands[state.deciding_seat]))
        if scored != held
    ]


def _salvage_moves(state: Tableau, pile: i64) -> list[int]:
    """From the top down. Equal cards are one choice only if they lie together."""
    cards = state.piles[pile]
    found: list[int] = []
    one: i64 = 1
    seen: i64 = 0
    above: i64 = NO_CARD
    for index in range(cards.size - 1, -1, -1):
        card = cards.at(index)
        if card != above:
            found.append(moves.salvage_move(card, pile, seen & one << card != 0))
        seen |= one << card
        above = card
    return found


def choose_target(state: Tableau, move: i64, chance: Chance) -> None:
    kind = moves.kind_of(move)
    if kind == moves.RAID:
        _raid(state, moves.victim_of(move), chance)
    elif kind == moves.SALVAGE:
        _salvage(state, moves.card_of(move), moves.pile_of(move), moves.is_lower(move))
        state.action_left -= 1
        if state.action_left > 0:
            _ask_public_target(state, chance)
            return
    else:
        _redeploy(state, moves.card_of(move), moves.second_of(move))
    _end_action(state, chance)


def _raid(state: Tableau, victim: i64, chance: Chance) -> None:
    seat, hand = state.deciding_seat, state.hands[victim]
    for _ in range(min(state.action_left, hand.size)):
        card = chance.pick("raid", hand.listed())
        hand.remove(card)
        state.hands[seat].push_sorted(card)
        if state.notices is not None:
            both = only(seat) | only(victim)
            state.tell(Raided(seat, victim, card), both)
            state.tell(Raided(seat, victim, NO_CARD), all_but(both))


def _salvage(state: Tableau, card: i64, pile: i64, lower: bool) -> None:
    cards = state.piles[pile]
    index = cards.find(card) if lower else cards.size - 1
    while cards.at(index) != card:
        index -= 1
    cards.pop_at(index)
    state.hands[state.deciding_seat].push_sorted(card)
    if state.notices is not None:
        state.tell(Salvaged(state.deciding_seat, card, pile, lower))


def _redeploy(state: Tableau, score_card: i64, hand_card: i64) -> None:
    seat = state.deciding_seat
    scored = state.score_cards[seat]
    scored.put(scored.find(score_card), hand_card)
    state.hands[seat].remove(hand_card)
    state.hands[seat].push_sorted(score_card)
    if state.notices is not None:
        state.tell(Redeployed(seat, score_card, hand_card))
