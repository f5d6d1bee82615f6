"""The tutorial: short lessons, each a few moves on a set deal."""

from collections.abc import Callable
from functools import partial
from itertools import permutations

from battletable_coach.lesson import Advance, Do, Lesson, LessonPart, Other, Read
from battletable_games.battle_of.position import dealt, play, position
from battletable_games.state import State

_RIVAL = 1


def _lesson(title: str, start: Callable[[], State], *script: LessonPart) -> Lesson:
    return Lesson(title, start, script, ("Learner", "Rival"))


def _after(
    lines: tuple[str, str], hands: tuple[str, str], *moves: str, active_seat: int = 0
) -> Callable[[], State]:
    def start() -> State:
        battle = position(lines, hands, active_seat=active_seat)
        play(battle, *moves)
        return battle

    return start


def _laying(*choices: str) -> tuple[str, ...]:
    return tuple(", ".join(f"power {card}" for card in cards.split()) for cards in choices)


_ATTACK = _lesson(
    "The attack",
    _after(("8S 3C 4S 5D", "6S 9C 7S 10D"), ("2C 3D 4H 6C 10H", "2S 3H 5H 7C 8D")),
    Read(
        "Two lines of four *units* face each other. Yours is the lower one, and under it is "
        "your hand. A card's number is its strength, and its suit is its kind: [8S], the eight of "
        "Spades, is Spears.\n"
        "Each enemy unit that you take is a point, and nine points win."
    ),
    Do(
        "On your turn you attack once. Your [8S] in lane 1 is stronger than the "
        "[6S] ahead of it.\n"
        "To pick a card, <how to pick>. "
        "Nothing is sent until <confirm>, and <back> takes a pick back.",
        "Pick your 8S<shortcut to lane 1>, then press <confirm>.",
        ("attack 1 1",),
        "That unit is weaker than its target. Press <back>, and pick the 8S in lane 1.",
    ),
    Do(
        "Now lay a hand card face down as *Combat Power*. Its number is added to your unit's, "
        "whatever its suit. The defender will add a card too: the box beside the lanes shows that "
        "they can reach 16 at most.",
        "Pick the card that makes sure of the win, then press <confirm>.",
        _laying("10H"),
        "That might do, but they could reach 16. With the 10H you have 18.",
    ),
    Other(_RIVAL, "power 5H"),
    Read("The rival *Defends* with a 5, and your card is turned up: 18 against 11."),
    Advance(),
    Read(
        "The higher total takes the other unit: your first point. A tie would have left both.\n"
        "The Combat Power is gone, so a sure win costs a good card. Since yours lies face down, "
        "you can also bluff with a poor one."
    ),
)

_ADVANTAGE = _lesson(
    "Reach and advantage",
    _after(("4S 7D 3C 2S", "9S 10S 6C 8C"), ("2H 3S 5C 6H 9C", "3H 4C 5H 8H 10H")),
    Read(
        "[Infantry] and [Spears] attack straight ahead. "
        "[Cavalry] and [Archers] also reach diagonally.\n"
        "Cavalry have the *advantage* over Infantry, Infantry over Spears, and Spears over "
        "Cavalry. Cavalry and Infantry also have it over Archers."
    ),
    Do(
        "A unit with the advantage may add a *second card*, whether it attacks or defends.\n"
        "Pick your Cavalry, and the arrows between the lines show its three targets. "
        "<how to aim>, and the box compares the two sides.",
        "Attack with 7D where it has the advantage.",
        ("attack 2 3",),
        "That unit has no advantage worth using. Press <back>, and pick the 7D in lane 2.",
        dict.fromkeys(
            ("attack 2 1", "attack 2 2"),
            "Spears have the advantage over Cavalry, so the defender would get the second card. "
            "Aim at the Infantry in lane 3.",
        ),
    ),
    Do(
        "With two cards, middling ones are enough. The Infantry has only one, and so at most 16.",
        "Pick two cards that make 17 or more, then press <confirm>.",
        _laying("5C 6H", "2H 9C", "3S 9C", "5C 9C", "6H 9C"),
        "They could match or beat that. Pick two cards that add 10 or more, such as 5C and 6H.",
    ),
    Other(_RIVAL, "power 10H"),
    Advance(),
    Read(
        "Even their 10 was not enough. Look for fights where the advantage is yours.\n"
        "In a game, the top row reminds you who has it over whom, and <how to explain>."
    ),
)

_DEFEND = _lesson(
    "Defend",
    _after(
        ("4S 8C 3D 6S", "7S 5C 9D 2S"), ("2D 4H 6H 8H 10D", "3H 4D 7H 9H 10S"), active_seat=_RIVAL
    ),
    Read("Now the rival attacks. You will see how many cards they lay, but not which."),
    Other(_RIVAL, "attack 2 2"),
    Other(_RIVAL, "power 9H"),
    Do(
        "Their 5C and one hidden card make 6 to 15. To *Defend*, add a card of your own, face "
        "up. A defender who wins takes the attacking unit, and scores.",
        "Defend with the lowest card that cannot lose.",
        _laying("8H"),
        "That is a gamble, since they may have 15. Make 16.",
        {
            "power 10D": "That wins, but so does the 8H. Save the 10 for another fight.",
            "rout": "That gives away a unit which can win. Press <back>, and pick the 8H.",
        },
    ),
    Advance(),
    Read(
        "16 beats 14, so the point is yours.\n"
        "You draw only at the end of your own turn. A card spent in defence is therefore missing "
        "from your next attack."
    ),
)

_ROUT = _lesson(
    "Rout",
    _after(
        ("7S 6C 2H 5S", "4S 8C 10D 3C"),
        ("3S 4C 6S 8H 9C", "AS 2C 7H 8S 9H"),
        "attack 3 3",
        "power AS",
        "power 2C",
        active_seat=_RIVAL,
    ),
    Do(
        "Cavalry 10D attack your 2H with two hidden cards: 12 at least. Your best is 11.\n"
        "Rather than waste a card, you can *Rout*: they take the unit and the point, and you "
        "keep your hand.",
        "Press <rout>, then <confirm>.",
        ("rout",),
        "That card would be lost along with the unit. Press <rout> to Rout.",
    ),
    Advance(),
    Read(
        "They laid only an Ace and a 2, since 13 was sure to win.\n"
        "Do not Rout too readily, though. Against a player who always does, the poorest cards "
        "win every fight."
    ),
)

_DAMAGE = _lesson(
    "Damage",
    _after(
        ("6C 3S 7D 5C", "4C 10S 8D 9C"),
        ("2S 3H 4D 5H 6H", "3C 5D 7H 8H 9H"),
        "attack 2 2",
        "power 7H",
        active_seat=_RIVAL,
    ),
    Read(
        "Winning hurts. After a Defend, the winning unit takes *damage*: if either side laid "
        "a lower card of its suit, the highest such card replaces it.\n"
        "So when you expect to win, avoid low cards of your own unit's suit."
    ),
    Do(
        "Their [10S] will beat your 3S whatever you add, and a Rout would leave "
        "it unharmed. But you hold a very low Spade.",
        "Defend with the card that damages the 10S.",
        _laying("2S"),
        "Only a lower card of the winner's own suit does damage. Pick the 2S.",
        {"rout": "A Rout does no damage. Press <back>, and Defend with the 2S."},
    ),
    Advance(),
    Read("They have the point, but their best unit is now a 2, and an easy target for you."),
)

_MANEUVER = _lesson(
    "Move, Regroup, Reinforce",
    _after(
        ("2C 9S 7D 5C", "8D 3S 4C 6S"),
        ("3H 4S 6D 8C 10C", "2H 5H 7H"),
        "attack 2 2",
        "power 3H",
        "rout",
    ),
    Do(
        "After your attack you may *Regroup* one unit into your hand, and *Move* one into "
        "a gap. Your 2C is easy prey for the Cavalry ahead of it.",
        "Regroup the 2C: pick it, then press <confirm>.",
        ("regroup 1",),
        "The unit in danger is the 2C in lane 1. Pick that one.",
    ),
    Do(
        "A unit Moves into a gap beside it; Cavalry into any gap. Your Spears would have the "
        "advantage over their 8D.",
        "Pick the 9S, then the gap in lane 1, then press <confirm>.",
        ("move 2 1",),
        "Spears are the answer to Cavalry. Pick the 9S in lane 2, then the gap.",
    ),
    Do(
        "Last, you must *Reinforce* every gap from your hand, also those left by units that "
        "you lost in the rival's turn.",
        "Pick any card for lane 2, then press <confirm>.",
    ),
    Read(
        "Then you draw back to seven cards, and the turn passes.\n"
        "Move and Regroup are optional: when you want neither, press *<done>*<shortcut to done>."
    ),
)

_ROYALS = _lesson(
    "Royals",
    _after(("3S JS 6D KD", "7S 4C 5C 9D"), ("2H 4D 7C 9H 10S", "2S 3H 6H 8H 10H"), "attack 1 1"),
    Read(
        "Jacks, Queens and Kings are *Royals* (★), worth 10. A Royal in your line helps your "
        "other units of its suit: see the *+J* and *+K* on your cards.\n"
        "The price: while it stands there, none of your units of its suit may Rout."
    ),
    Do(
        "Your 3S attacks, helped by the *Jack* of Spades. Before you lay a card, a Jack may "
        "exchange the unit for a higher one of its suit from your hand.",
        "Press <jack>, then <confirm>, to bring in the 10S.",
        ("jack 10S",),
        "A 3 against a 7 is a poor fight. Press <jack> first.",
    ),
    Do(
        "The 3S is in your hand now, and a 10 is fighting.",
        "Attack with the 9H.",
        _laying("9H"),
        "They could reach 17. The 9H makes 19.",
    ),
    Other(_RIVAL, "rout"),
    Do(
        "The rival Routs.",
        "End your turn: press <done>.",
        ("done",),
        "Not this time. Press <done>.",
    ),
    Other(_RIVAL, "attack 4 3"),
    Other(_RIVAL, "power 6H"),
    Do(
        "Your 6D is attacked, and its King forbids a Rout. But a *King* lets it add one more "
        "card, which must be of its suit. An attacker lays that card face up.",
        "Defend with the 7C and the 4D.",
        _laying("7C 4D"),
        "Pick the 7C and, for the King, the 4D. <back> takes a pick back.",
    ),
    Advance(),
    Read(
        "17 beats 15, though your own 4D did the damage.\n"
        "A *Queen* returns one Combat Power card of the unit's suit to your hand after the "
        "fight. Of several Royals in one suit, only the highest helps."
    ),
)

_ARROWS = _lesson(
    "Arrows",
    _after(("9H 6C 4S 5D", "7D 9C 8S 10D"), ("2C 3H 5H 6H 8H", "2S 3D 4H 7H 10H")),
    Read(
        "With [Archers] in your line, you may shoot one *arrow* a turn, "
        "before or after the attack, at any lane. The enemy unit goes to your hand, and you leave "
        "a card of its suit in its place.\n"
        "If the target is above your Archers, your card may be at most 3 below it."
    ),
    Do(
        "Your 9H is a match for their [9C], so any Club may be left in its place.",
        "Press <arrow>, pick the 9C, then press <confirm>.",
        ("shoot 2 2C",),
        "Soften a target first. Press <arrow> for an arrow.",
    ),
    Do(
        "An arrow scores nothing, but their 9 is now a 2, and their 9C is your Combat Power.",
        "Attack the 2C with your 6C.",
        ("attack 2 2",),
        "That could work too, but try the Infantry in lane 2.",
    ),
    Do(
        "They can reach 12 at most.",
        "Make 13 or more.",
        _laying("8H", "9C"),
        "They could match or beat that. Add the 8H or the 9C.",
    ),
    Other(_RIVAL, "rout"),
    Advance(),
    Read("Archers lose most fights, but an arrow trades a poor card for a good unit."),
)

_DEPLOYMENT = _lesson(
    "Deployment",
    partial(dealt, ("2D 4H 5S 8C 9H 10S KD", "3C 4S 6D 7H 8S 9C QH")),
    Do(
        "A game begins with seven cards each. Both players lay four face down, one in each lane, "
        "and keep the rest. Whoever shows the highest unit starts, which is a real edge.\n"
        "Cards fill the lanes in the order picked. Pick one again to take it back.",
        "Pick the KD and any three others, then press <confirm>.",
        tuple(
            ", ".join(f"deploy {lane} {card}" for lane, card in enumerate(cards, 1))
            for cards in permutations(["KD", "10S", "9H", "8C", "5S", "4H", "2D"], 4)
            if "KD" in cards
        ),
        "Without your King, the rival may well start. Take a card back, and pick the KD.",
    ),
    *(
        Other(_RIVAL, f"deploy {lane} {card}")
        for lane, card in enumerate(("8S", "QH", "9C", "6D"), 1)
    ),
    Read(
        "Your King outranks their Queen, so you would attack first.\n"
        "That is the whole game. At the table, *<hint>* gives a hint, and after the game "
        "*<review>* shows which decisions cost most."
    ),
)


LESSONS = (_ATTACK, _ADVANTAGE, _DEFEND, _ROUT, _DAMAGE, _MANEUVER, _ROYALS, _ARROWS, _DEPLOYMENT)
