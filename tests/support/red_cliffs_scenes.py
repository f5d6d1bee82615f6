"""Set positions as scenes. Their Command cards are their own, so the defaults may change."""

from dataclasses import replace

from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.playthrough import SceneBuilder
from battletable_games.red_cliffs.engine.rules import (
    DEFAULT_RULES,
    Ability,
    AbilityKind,
    Action,
    CommandCard,
    Effect,
)
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.notation import parse_move
from battletable_games.red_cliffs.position import position
from tests.support.names import HOSTILE, NAMES

COMMANDS = [
    CommandCard(name, (Ability(AbilityKind[kind], amount),))
    for name, kind, amount in (
        ("Rally", "PENG_REFILL", 0),
        ("Banner", "FULL_BONUS", 2),
        ("Hold the Line", "HOLD_SCORE", 0),
        ("Forage", "EXTRA_DRAW", 1),
        ("Chained Ships", "WIDE_STRAIGHTS", 2),
        ("Decoy", "WILD_ZEROS", 0),
        ("Ambush", "PENG_ANY_SET", 0),
        ("Pursuit", "SET_DRAW", 1),
        ("Reserves", "HAND_LIMIT", 1),
    )
]
SCORED = (
    "B7 G6 R8",
    "Rma Bma Gwa Wds",
    "R1 R4",
    "TZQ TZQ W9 W3",
    "G0 G1 G2 B3 R3",
    "Bda",
    "",
    "R9 B9 G9",
    "W0 B1 G5 Rds",
)
OTHER_HANDS = (
    "R2 B4 G8 Wwa Rda",
    "B2 R5 G4 Bds W1 R0",
    "R6 G3 B8 Gma",
    "W2 B6 Gda Rwa",
    "B0 W8 Bwa",
    "W6 Gds Wma",
    "G0 W4",
    "Wda W5 TZQ",
)

HAND = "R0 B3 R4 R7 B9 Bda TZQ"

USUAL = replace(DEFAULT_RULES, commands=tuple(COMMANDS), max_rounds=2)
PLAIN = replace(USUAL, actions_enabled=False, event_enabled=False, commands_enabled=False)
#: Huge hands and scores, every ability at once, and names that try to be markup.
LAVISH = replace(
    DEFAULT_RULES,
    actions=(
        Action(Effect.RAID, 3),
        Action(Effect.MUSTER, 6),
        Action(Effect.SALVAGE, 3),
        Action(Effect.REDEPLOY),
    )
    * 2,
    score_table=tuple(tuple(4 * points for points in row) for row in DEFAULT_RULES.score_table),
    levels=tuple(range(0, 300, 7)),
    max_rounds=2,
    target_alone=200,
    target_pairs=250,
    target_trios=300,
    event_name="[/]火烧连营[@click=app.quit]",
    commands=tuple(
        CommandCard(name, tuple(card.abilities[0] for card in COMMANDS[first::2]))
        for first, name in enumerate(
            ("[b]連環計連環計連環計連環計連環計[/]", "[@click=app.quit]x[/]")
        )
    ),
)
HOSTILE_NAMES = (*HOSTILE, "W" * 24, "赤" * 24, "")


def random_scenes(shape, rules, *, seed=1, viewer=0, names=NAMES, **options):
    """Each scene of a game in which every seat plays at random."""
    state, chance = RED_CLIFFS.new_state(Setup(Shape(*shape), rules)), SeededChance(seed)
    stage = SceneBuilder(RED_CLIFFS, rules, names[: state.seats], viewer)
    yield stage.scene(state, **options)
    while not state.is_over():
        if owing := state.owing():
            notices = state.play(owing[0], chance.pick("moves", state.moves(owing[0])), chance)
        else:
            notices = state.proceed(chance)
        yield stage.scene(state, notices, **options)


def scene_of(state, *played, viewer=0, names=NAMES, **options):
    """The scene after the moves `played`, each by the seat that owes one."""
    stage = SceneBuilder(RED_CLIFFS, state.book.rules, names[: state.seats], viewer)
    notices = []
    for text in played:
        notices += state.play(state.owing()[0], parse_move(text), SeededChance(0))
    return stage.scene(state, notices, **options)


def table(hand, seats=4, **options):
    """A round in full swing, in which the viewer holds this hand."""
    usual = {
        "scored": SCORED[:seats],
        "commands": dict(enumerate(COMMANDS[:seats])),
        "a": "B0 TZQ",
        "b": "R2 G8 B5",
        "c": "Gwa G7",
        "round": 2,
        "scores": (6, 10, 3, 0, 15, 3, 6)[: seats // options.get("team_size", 1)],
    }
    return position(hand, *OTHER_HANDS[: seats - 1], **usual | options)
