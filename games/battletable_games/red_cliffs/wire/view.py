"""Views to and from their messages."""

from operator import attrgetter

from battletable.v1 import red_cliffs_pb2 as pb
from battletable_games.errors import NotationError
from battletable_games.red_cliffs.engine.moves import NO_MOVE
from battletable_games.red_cliffs.engine.rules import Rules
from battletable_games.red_cliffs.engine.view import Phase, RedCliffsView
from battletable_games.red_cliffs.notation import CARD_TEXT, parse_card
from battletable_games.red_cliffs.wire.moves import read_move, read_optional_card, write_move
from battletable_games.red_cliffs.words.moves import hand_limit
from battletable_games.state import NOBODY, SPECTATOR

_PHASE_VALUES = {phase: pb.RedCliffsView.Phase.Value(f"PHASE_{phase.name}") for phase in Phase}
_text = CARD_TEXT.__getitem__

# Writing views is much of a server's work, so what all viewers share is written once a move.
_PRIVATE = ("seat", "hand", "claim")
_DERIVED = ("target", "hand_limits", "pile_a", "pile_b", "pile_c")
_NAMES = [
    name for name in pb.RedCliffsView.DESCRIPTOR.fields_by_name if name not in _PRIVATE + _DERIVED
]
_shared_fields = attrgetter("piles", *_NAMES)
_recently_written: dict[object, tuple[Rules, bytes]] = {}
_MOST_KEPT = 256


def write_view(view: RedCliffsView, message: pb.RedCliffsView) -> None:
    shared = _shared_fields(view)
    rules, written = _recently_written.get(shared, (None, b""))
    if rules is view.rules:
        message.MergeFromString(written)
    else:
        if len(_recently_written) >= _MOST_KEPT:
            _recently_written.clear()
        _write_shared(view, message)
        _recently_written[shared] = (view.rules, message.SerializeToString())
    if view.seat != SPECTATOR:
        message.seat = view.seat
        message.hand.extend(map(_text, view.hand))
    if view.claim != NO_MOVE:
        write_move(view.claim, message.claim)


def _write_shared(view: RedCliffsView, message: pb.RedCliffsView) -> None:
    # Whatever the message held must not reach the next viewer through the cache.
    message.Clear()
    message.phase = _PHASE_VALUES[view.phase]
    message.round = view.round
    message.turn = view.turn
    message.starter = view.starter
    message.active_seat = view.active_seat
    message.scores.extend(view.scores)
    message.commands.extend(view.commands)
    message.hand_sizes.extend(view.hand_sizes)
    message.hand_limits.extend([hand_limit(view, seat) for seat in range(view.seats)])
    message.target = view.target
    for cards in view.score_cards:
        message.score_cards.add(cards=map(_text, cards))
    message.pile_a.extend(map(_text, view.piles[0]))
    message.pile_b.extend(map(_text, view.piles[1]))
    message.pile_c.extend(map(_text, view.piles[2]))
    message.draw_pile_size = view.draw_pile_size
    message.trash_size = view.trash_size
    message.last_lap = view.last_lap
    if view.deciding_seat != NOBODY:
        message.deciding_seat = view.deciding_seat
        message.sets_made = view.sets_made
        message.actions_played = view.actions_played
        message.discards = view.discards
        if view.phase is not Phase.ACTIONS:
            message.leftovers.extend(map(_text, view.leftovers))
            message.beauties.extend(map(_text, view.beauties))
            message.action_card = _text(view.action_card)
            message.action_left = view.action_left
            message.after_peng = view.after_peng
    if view.winning_side != NOBODY:
        message.winning_side = view.winning_side


def read_view(message: pb.RedCliffsView, rules: Rules) -> RedCliffsView:
    if message.phase not in _PHASE_VALUES.values():
        raise NotationError("The update has no view of Red Cliffs that this version knows.")
    piles = (message.pile_a, message.pile_b, message.pile_c)
    return RedCliffsView(
        seat=message.seat if message.HasField("seat") else SPECTATOR,
        rules=rules,
        phase=Phase(message.phase),
        round=message.round,
        turn=message.turn,
        starter=message.starter,
        active_seat=message.active_seat,
        deciding_seat=message.deciding_seat if message.HasField("deciding_seat") else NOBODY,
        last_lap=message.last_lap,
        scores=tuple(message.scores),
        commands=tuple(message.commands),
        hand=tuple(map(parse_card, message.hand)),
        hand_sizes=tuple(message.hand_sizes),
        score_cards=tuple(tuple(map(parse_card, won.cards)) for won in message.score_cards),
        piles=tuple(tuple(map(parse_card, pile)) for pile in piles),
        draw_pile_size=message.draw_pile_size,
        trash_size=message.trash_size,
        sets_made=message.sets_made,
        actions_played=message.actions_played,
        discards=message.discards,
        leftovers=tuple(map(parse_card, message.leftovers)),
        beauties=tuple(map(parse_card, message.beauties)),
        action_card=read_optional_card(message.action_card),
        action_left=message.action_left,
        after_peng=message.after_peng,
        claim=read_move(message.claim) if message.HasField("claim") else NO_MOVE,
        winning_side=message.winning_side if message.HasField("winning_side") else NOBODY,
    )
