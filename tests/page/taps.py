"""What a player would touch to make a move: its cards, piles and lanes, as selectors."""

from collections import Counter

from battletable.v1.red_cliffs_pb2 import RedCliffsPile


def taps_for(option):
    game = option.WhichOneof("move")
    kind = getattr(option, game).WhichOneof("kind")
    move = getattr(getattr(option, game), kind)
    listed = f'[data-pick="option:{option.id}"]'
    return _red_cliffs(kind, move, listed) if game == "red_cliffs" else _battle_of(kind, move)


def spot(name):
    return f'[data-spot="{name}"]'


def _control(name):
    return f'[data-control="{name}"]'


def _held(*cards):
    seen = Counter()
    for card in cards:
        yield spot(f"hand:{card}:{seen[card]}" if seen[card] else f"hand:{card}")
        seen[card] += 1


def _red_cliffs(kind, move, listed):
    match kind:
        case "peng" | "create_set" if move.pile:
            pile = spot(f"pile:{RedCliffsPile.Name(move.pile)[-1]}")
            return [*_held(*move.cards[:2]), pile, listed]
        case "create_set":
            return [*_held(*move.cards), listed]
        case "discard":
            return [*_held(move.card), _control("discard"), listed]
        case "play_zero":
            return [*_held(move.card)]
        case "raid":
            return [spot(f"seat:{move.victim}")]
        case "redeploy":
            return [*_held(move.hand_card), listed]
        case "place" | "beauty" | "salvage":
            return [listed]
    return []


def _battle_of(kind, move):
    def own(lane):
        return spot(f"own:{lane - 1}")

    def enemy(lane):
        return spot(f"enemy:{lane - 1}")

    match kind:
        case "deploy" | "reinforce":
            return [own(move.lane), *_held(move.card)]
        case "shoot":
            return [_control("arrow"), enemy(move.target_lane), *_held(move.card)]
        case "attack":
            return [own(move.lane), enemy(move.target_lane)]
        case "exchange":
            return [_control("jack"), *_held(move.card)]
        case "add_power" | "add_king_card":
            return [*_held(move.card)]
        case "rout":
            return [_control("rout")]
        case "take_back":
            return [f'[data-pick="hand:{move.card}"]']
        case "move":
            return [own(move.lane), own(move.target_lane)]
        case "regroup":
            return [own(move.lane)]
    return []
