"""The tutorial: six short lessons, each a few moves on a set deal."""

from collections.abc import Callable
from functools import partial

from battletable_coach.lesson import Advance, Do, Lesson, Other, Read
from battletable_coach.red_cliffs.spots import CliffsScene
from battletable_coach.red_cliffs.worth import gain
from battletable_games.red_cliffs.engine import moves
from battletable_games.red_cliffs.engine.rules import DEFAULT_RULES
from battletable_games.red_cliffs.notation import format_card
from battletable_games.red_cliffs.position import position
from battletable_games.red_cliffs.words.cards import explain_event

_TWO = ("You", "Cao Cao")
_RIVAL = "R1 B3 W6 G9 Rwa Bwa"


def _any_keep(cards: str, verb: str = "set", pile: str = "") -> tuple[str, ...]:
    source = f" from {pile}" if pile else ""
    return tuple(f"{verb} {cards}{source} keep {kept}" for kept in dict.fromkeys(cards.split()))


def _instead(*, of_a_set: str, of_another: str) -> Callable[[CliffsScene, int], str]:
    """One answer to the wrong set, and one to a move that is no set at all."""
    return lambda scene, move: of_a_set if moves.kind_of(move) == moves.SET else of_another


_NOT_A_DISCARD = "Sets are the only way to score, and no set can follow a discard. Make one first."

_SETS = Lesson(
    "Sets",
    partial(position, "B1 R4 G5 B6 R8 B8 G8", _RIVAL, draw="R2 W4 G7 Gma Bds"),
    (
        Read(
            "You score by making *sets* of three cards. From each set you keep one card, and "
            "the cards that you keep earn points when the round ends.\n"
            "Your hand is above: [R4] is a red 4, [B6] a blue 6, "
            "[G5] a green 5."
        ),
        Do(
            "Three numbers in a row are a *straight*, whatever their colours.\n"
            "To pick a card, <how to pick>. The cards that can join it get "
            "a *<fitting mark>*. <back> puts them back.",
            "Pick the 4, 5 and 6<shortcuts to the straight>. Then keep any one, with <confirm>.",
            _any_keep("R4 G5 B6"),
            _instead(
                of_a_set="That is a set too, and it comes next. Press <back>, and pick 4, 5 and 6.",
                of_another=_NOT_A_DISCARD,
            ),
        ),
        Do(
            "The card that you kept is now your first *score card*, beside your name. The "
            "other two were discarded to piles B and C.\n"
            "You may make two sets in a turn. Three of one number are *trips*.",
            "Make trips of your three 8s, and keep one.",
            _any_keep("R8 B8 G8"),
            "Do not stop yet: your three 8s are a second set, and so a second score card.",
        ),
        Do(
            "Once B and C both have cards, you choose where the rest of a set goes. Only the top "
            "card of a pile can be used, so each discard covers one card and offers another.",
            "<how to choose a pile> to put an 8 there.",
        ),
        Do("Either pile will do for now.", "Place the other 8."),
        Do("That is all that you can do this turn.", "End your turn: press <end turn>."),
        Read(
            "Your hand was refilled to six, so spending cards costs you nothing. That is a whole "
            "turn: *draw* one card, make up to *two sets*, and *refill*."
        ),
    ),
    _TWO,
)

_WILD_CARDS = Lesson(
    "Wild cards",
    partial(position, "R0 B3 G5 R9 B9 Gma TZQ", "R1 B2 W6 G7 Rwa Bwa"),
    (
        Do(
            "A *Zero* stands for any number, but only in a straight.\n"
            "So 3 0 5 is a set, and 9 9 0 is not. When a card does not fit, the board says why.",
            "Make a straight of the 3, the Zero and the 5.",
            _any_keep("B3 G5 R0"),
            _instead(
                of_a_set="That is a set, but it spends the TZQ, your best card. The Zero can fill "
                "the gap between 3 and 5. Press <back>, and try that.",
                of_another="Keep the Zero for a set this time: it fills the gap between 3 and 5.",
            ),
        ),
        Do(
            "The black *TZQ* stands for any card in any set. Everybody starts each round with one.",
            "Make trips of your two 9s and the TZQ.",
            _any_keep("R9 B9 TZQ"),
            "Your two 9s need a third, and the TZQ can be it.",
        ),
        Read(
            "Wild cards that you do not keep go to pile A, where nobody can take them.\n"
            "[Gma] is a *Beauty*: the green Maiden. There are also Warriors "
            "(wa), Dancers (da) and Damsels (ds). Three the same, or three different, are a set."
        ),
    ),
    _TWO,
)

_DISCARDS = Lesson(
    "Discards",
    partial(position, "R1 B4 G4 R7 B8 Gda Wma", _RIVAL, b="B2", c="Gma", draw="Gds W1"),
    (
        Do(
            "You have drawn a seventh card, and have no set. A turn must end with six or fewer, so "
            "discard one or two. Keep the cards that are one short of a set: 4 4, 7 8, and two "
            "different Beauties.",
            "Discard the card that goes with nothing: <how to discard>.",
            ("discard R1 B", "discard R1 C"),
            "That card has a partner, and they need only one more for a set. The 1 has none.",
        ),
        Do(
            "You could discard a second card, and refill. But the rest are all worth keeping.",
            "End your turn: press <end turn>.",
            ("end",),
            "Each of your cards has a partner now. Keep them.",
        ),
        Other(1, "discard G9 C"),
        Other(1, "end"),
        Do(
            "Cao Cao has discarded a 9. On your turn, *one* card of a set may be the top card "
            "of pile B or C.",
            "Pick your 7 and 8, then the 9 on pile C (press <pile C>). Keep any one.",
            _any_keep("R7 B8 G9", pile="C"),
            "Look at pile C first: its 9 makes a straight with your 7 and 8.",
        ),
        Read(
            "Your discards feed the others in the same way, so watch what they collect. Press "
            "*<piles>* at any time to look through the piles.\n"
            f"One card in the deck is the *Event*, {DEFAULT_RULES.event_name}. Whoever draws "
            f"it draws again. {explain_event(DEFAULT_RULES)}"
        ),
    ),
    _TWO,
)

_PENG = Lesson(
    "Peng!",
    partial(
        position,
        "R2 B4 R7 B7 G9 Gda",
        "R1 B3 W6 G7 G9 Rwa Bwa",
        "B1 G2 R5 B8 Rma Wds",
        b="G1",
        c="W3",
        active_seat=1,
        starter=1,
    ),
    (
        Read(
            "You need not always wait for your turn. Before each turn, *anybody* may claim "
            "the top card of B or C to make *trips*. That is a *Peng!*\n"
            "You hold two 7s. Watch what Cao Cao discards."
        ),
        Other(1, "discard G7 B"),
        Other(1, "end"),
        Do(
            "A 7! It is Sun Quan's turn, but you can take it first. The board has picked the "
            "cards for you. Against other people you have a few seconds, and a bar counts them "
            "down.",
            "Call Peng: press <peng>.",
            _any_keep("R7 B7 G7", "peng", "B"),
            "You may let a Peng go, but this one is a free score card, out of turn. Take it.",
        ),
        Advance(),
        Read(
            "You kept one 7, and the other two went to the Trash. Your hand stays short until the "
            "end of your own turn.\n"
            "If several call, the player whose turn it is wins, and then the next one clockwise."
        ),
    ),
    (*_TWO, "Sun Quan"),
)


def _weaker_keep(scene: CliffsScene, move: int) -> str:
    if moves.kind_of(move) != moves.SET:
        return _NOT_A_DISCARD
    kept = moves.kept_of(move)
    return (
        f"{format_card(kept)} adds {gain(scene.view, kept)}, for the straight 6 7 8 9. One of the "
        "9s does that and also makes three blue cards."
    )


_SCORING = Lesson(
    "Scoring",
    partial(
        position,
        "R1 G2 B5 R9 B9 G9 Wda",
        "R2 B3 W6 G8 Rwa Bds",
        scored=("B7 B7 G6 R8", "R3 G3 Rma"),
        scores=(3, 6),
        draw="W4 Gma B1",
        round=2,
    ),
    (
        Read(
            "Score cards earn points when they *go together*: two of a number, two Beauties, "
            "three of a colour, four colours, or four numbers in a row. More cards earn far more, "
            "and one card can count in several ways. Yours are worth 2 so far, for the two 7s."
        ),
        Do(
            "So the card that you keep matters more than the set. Before you confirm, the board "
            "shows what each would add, and why.",
            "Make trips of your 9s, and keep the one that adds the most.",
            ("set R9 B9 G9 keep B9",),
            _weaker_keep,
        ),
        Do(
            "Now they are worth 10: two 7s (2), three blue (2) and 6 7 8 9 (6).\n"
            "When somebody ends a turn with *five* score cards, the *last lap* begins: "
            "those who have had one turn fewer get theirs.",
            "End your turn: press <end turn>.",
            ("end",),
        ),
        Other(1, "discard Bds B"),
        Other(1, "end"),
        Read(
            "The first to *20* wins. Until then, each score *falls back* to the last "
            "level that it reached, so your 13 becomes 10. One big round beats two small ones! "
            "New hands are dealt from what is left of the draw pile; when that runs out, the "
            "Trash is shuffled. In teams, partners add up their points."
        ),
    ),
    _TWO,
)

_ACTIONS = Lesson(
    "Actions and Command cards",
    partial(
        position,
        "B0 R2 G5 B8 R8 Rwa Gma",
        "R1 B3 W6 G9 Bwa TZQ",
        draw="Bds W1",
        commands=dict(enumerate(DEFAULT_RULES.commands[:2])),
    ),
    (
        Do(
            "A Zero that you do not need in a set can be *played for its action*, which "
            "depends on its colour. Pick a Zero, and the board tells you what it does.",
            "Pick the blue Zero, and press <play zero> to play Muster.",
            ("play B0",),
            "You have no set yet. The blue Zero draws two cards, which may bring one.",
        ),
        Do(
            "You drew a Damsel, and so hold three different Beauties.",
            "Make a set of the three Beauties. <best set> picks your best set for you.",
            _any_keep("Rwa Gma Bds"),
            _NOT_A_DISCARD,
        ),
        Do(
            "After a set of Beauties, one of them acts for free. They have the same four actions "
            "as the Zeros. <how to preview> each to read it.",
            "Take the Warrior's action: Raid.",
            ("beauty Rwa",),
            "That is allowed. But try the Raid: it takes a card out of Cao Cao's hand.",
        ),
        Read(
            "Last, each player has a *Command card* for the whole game, which bends the rules. "
            "<how to read a Command card>.\n"
            "<how to explain>, and *<help>* shows the rules."
        ),
    ),
    _TWO,
)


LESSONS = (_SETS, _WILD_CARDS, _DISCARDS, _PENG, _SCORING, _ACTIONS)
