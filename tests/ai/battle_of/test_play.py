"""The bots in positions with an obvious move, and what their choices give away."""

import pytest

from battletable_ai.battle_of import GAME_AI
from battletable_ai.bots import choose_within
from battletable_ai.levels import LEVELS, Budget
from battletable_games.battle_of.engine.cards import listed
from battletable_games.battle_of.engine.rules import BattleRules
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.notation import format_move
from battletable_games.battle_of.position import play, position
from battletable_games.state import events_for
from tests.ai.battle_of.seats import decision_in, decisions_of_a_game
from tests.support.compiled import compiled_only

HARD = pytest.param("hard", marks=compiled_only)
LAST, EVEN = (8, 8), (4, 4)
# The hand of the seat that is not on trial. The bot sees only its size.
OTHER = "4H 5H 6H 7H 4S 5S 6S"
ATTACK = "attack 1 1"

# The name, the lines, the bot's seat and hand, the points, the moves so far, and the right moves.
# fmt: off
OBVIOUS = [
    ("attack where the win is sure", ("KD - - 2S", "2C - - KC"), 0, "9D 8D 3D", LAST,
     [], [ATTACK]),
    ("lay the winning card", ("6C - - -", "5C - - -"), 0, "2D KH", LAST,
     [ATTACK], ["power KH"]),
    ("add the advantage's card to win", ("2D - - -", "7C - - -"), 0, "9H 8S", LAST,
     [ATTACK, "power 9H"], ["power 8S"]),
    ("add the King's card to win", ("2C KC - -", "7C - - -"), 0, "9H 8C", LAST,
     [ATTACK, "power 9H"], ["king 8C"]),
    ("attack with the Jack to win", ("2C JC - -", "8C - - -"), 0, "10C 9D", LAST,
     [ATTACK], ["jack 10C"]),
    ("shoot to win", ("KH - - -", "10H - - -"), 0, "AH 3D", LAST,
     [], ["shoot 1 AH"]),
    ("never rout the last point away", ("5C - - -", "6C - - -"), 1, "2D KH", LAST,
     [ATTACK, "power 7H"], ["power KH"]),
    ("defend with the Jack to win", ("8C - - -", "2C JC - -"), 1, "10C 9D", LAST,
     [ATTACK, "power 7H"], ["jack 10C"]),
    ("defend with both cards to win", ("9S - - -", "3C - - -"), 1, "9D 8D", LAST,
     [ATTACK, "power 7H", "power 9D"], ["power 8D"]),
    ("meet Cavalry with Spears", ("- KS 3C 4C", "KD - - -"), 0, "2H 10S 9D 9C", LAST,
     ["done"], ["reinforce 1 10S"]),
    ("never rout a sure win", ("2H 7D 7S 7C", "KC 8D 8S 8C"), 1, "3D 9D 9S 2S 3S 9C", EVEN,
     [ATTACK, "power 7H"], ["power 3D", "power 2S", "power 3S"]),
    ("throw no Royal at a lost defense", ("KC 7D 7S 7C", "AH 8D 8S 8C"), 1, "KD QS JC 2D", EVEN,
     [ATTACK, "power 7H", "power 6H"], ["rout", "power 2D"]),
    ("throw no Royal at a lost attack", ("AS - - -", "KC 8D 8S 8C"), 0, "KD QS 2H 9S 9D", EVEN,
     [ATTACK], ["power 2H"]),
    ("spend no Royal on a sure win", ("KC 7D 7S 7C", "AH 8D 8S 8C"), 0, "3D 2S KD QS", EVEN,
     [ATTACK], ["power 3D", "power 2S"]),
    ("take the ten back", ("5C QC 7S 7D", "3C 8D 8S 8C"), 0, "10C 2D 3D", EVEN,
     [ATTACK, "power 10C", "power 4H"], ["queen 10C"]),
    ("shoot a King for an Ace", ("KC 10H 7S 7D", "3C 8C KD 8S"), 0, "9C AD 3H", EVEN,
     [ATTACK, "power 9C", "rout"], ["shoot 3 AD"]),
    ("give no King for a two", ("KC 10H 7S 7D", "3C - 2D -"), 0, "9C KD", EVEN,
     [], [ATTACK, "attack 2 1", "attack 2 3", "attack 3 3", "attack 4 3"]),
]
# fmt: on


def chosen(battle, seed, notices=(), simulations=120, level="normal"):
    decision = decision_in(battle, events_for(battle.owing()[0], list(notices)))
    assert len(decision.moves) > 1
    return format_move(choose_within(level, decision, seed, Budget(simulations)))


@pytest.mark.parametrize("case", OBVIOUS, ids=lambda case: case[0])
@pytest.mark.parametrize("level", ["normal", HARD])
def test_no_blunder(case, level):
    simulations = GAME_AI.simulations[level]
    _, lines, seat, hand, points, before, right = case
    battle = position(lines, (OTHER, hand) if seat else (hand, OTHER), points=points)
    notices = play(battle, *before)
    assert battle.owing() == [seat]
    assert {chosen(battle, seed, notices, simulations, level) for seed in range(2)} <= set(right)


def test_a_bot_follows_the_tables_worth_of_an_ace():
    def card(rules):
        battle = position(("6C - - -", "6D - - -"), ("AS 9S", "2H"), points=LAST, rules=rules)
        play(battle, ATTACK)
        return chosen(battle, 1)

    assert (card(BattleRules()), card(BattleRules(ace_worth=15))) == ("power 9S", "power AS")


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_view_and_seed_give_the_same_legal_move_in_every_phase(level):
    waiting = set(Phase) - {Phase.START, Phase.LINE_UP, Phase.REVEAL, Phase.OVER}
    for seed in range(10):
        for _, decision in decisions_of_a_game(seed):
            if decision.view.phase in waiting and len(decision.moves) > 1:
                waiting.remove(decision.view.phase)
                first, again = (choose_within(level, decision, 7, Budget(30)) for _ in range(2))
                assert first == again and first in decision.moves
        if not waiting:
            return
    pytest.fail(f"no game reached {waiting}")


@pytest.mark.parametrize("level", ["greedy", "easy", HARD])
def test_a_defender_chooses_alike_whatever_lies_face_down(level):
    choices = []
    for card in ("AD", "KD"):
        battle = position(("8C - - -", "7C - - -"), (f"{card} 2D", "3H 9H QH"))
        history = events_for(1, play(battle, ATTACK, f"power {card}"))
        decision = decision_in(battle, history)
        choices.append([choose_within(level, decision, seed, Budget(60)) for seed in range(4)])
    assert choices[0] == choices[1]


@pytest.mark.parametrize("level", ["normal", HARD])
def test_the_number_of_face_down_cards_does_not_give_the_hand_away(level):
    def plays(hand):
        for seed in range(8):
            battle = position(("9D 7C 7S 6H", "8C 9S 7D 6S"), (hand, "2H 3H 4H 5H 7H 8H 9H"))
            play(battle, ATTACK)
            while battle.phase is Phase.POWER:
                play(battle, chosen(battle, seed, simulations=60, level=level))
            yield tuple(listed(battle.attacker.power))

    for hand in ("AS AC 2S 2C 3S 3C 4S", "KS QC JS 10C 9C 3C 2S"):
        laid = set(plays(hand))
        assert len(laid) > 1
        assert 2 in map(len, laid)
