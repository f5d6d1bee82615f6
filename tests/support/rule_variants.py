"""Rules other than the defaults that the suite plays, by game. A new game needs no entry."""

from google.protobuf.json_format import ParseDict

from battletable.v1 import table_pb2

_OFF = {"enabled": False}
_GREEDY_CARD = {
    "name": "Everything",
    "abilities": [
        *({"kind": kind} for kind in ("KIND_PENG_REFILL", "KIND_WILD_ZEROS", "KIND_PENG_ANY_SET")),
        *(
            {"kind": f"KIND_{kind}", "amount": 4}
            for kind in ("HAND_LIMIT", "EXTRA_DRAW", "EXTRA_DEAL", "SET_DRAW", "PENG_DRAW")
        ),
    ],
}

VARIANTS = {
    "red-cliffs": {
        "plain": {"actions": _OFF, "event": _OFF, "commands_enabled": False, "max_rounds": 2},
        "long": {"long_game": True, "max_rounds": 2},
        "hurried": {"max_turns": 1, "max_actions": 1, "max_rounds": 4},
        # Hands so large that the deck runs dry.
        "famine": {
            "commands": [_GREEDY_CARD],
            "actions": {
                "red_zero": {"amount": 6},
                "blue_zero": {"amount": 6},
                "green_zero": {"amount": 6},
            },
            "max_turns": 2,
            "max_rounds": 1,
        },
    },
    "battle-of": {
        "discard": {"damage_from": "BATTLE_OF_DAMAGE_FROM_DISCARD"},
        "high-aces": {"ace_worth": 11, "arrow_range": 0, "points_to_win": 3},
    },
}


def variants_of(game):
    """By name, the game's default rules and each variant."""
    arm = game.write_rules(game.default_rules).WhichOneof("game")
    return {"default": game.default_rules} | {
        name: game.read_rules(ParseDict({arm: changes}, table_pb2.Rules()))
        for name, changes in VARIANTS.get(game.id, {}).items()
    }
