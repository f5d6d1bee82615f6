"""What the coach says holds at every moment of random games."""

from battletable_coach.battle_of.reasons import describe
from battletable_coach.battle_of.recollection import seen_in_hand
from battletable_coach.battle_of.sums import coming_span, laid_span, own_best
from battletable_games.battle_of.engine.cards import set_of
from battletable_games.battle_of.engine.view import Phase
from battletable_games.battle_of.words.moves import shown_total
from tests.support.battle_of_scenes import asks, moments


def test_every_offered_move_has_a_short_reason():
    for _, scene in asks(range(4)):
        for move in scene.moves:
            name, reason = describe(scene, [move])
            assert 0 < len(name) <= 40
            assert 0 < len(reason) <= 48, reason


def test_cards_listed_as_seen_are_in_the_enemys_hand_or_face_down():
    listed = 0
    for seed in range(6):
        for state, scene in moments(seed):
            seen = set_of(seen_in_hand(scene.all_events, 1))
            assert seen & ~(state.army(1).hand | state.fighter(1).power) == 0
            listed += bool(seen)
    assert listed > 100


def test_totals_stay_within_the_spans_that_were_shown():
    fights = 0
    for seed in range(8):
        spans = {}
        for _, scene in moments(seed):
            view = scene.view
            if view.phase is Phase.POWER and view.active_seat == 0:
                spans[1] = coming_span(view.defender, view.attacker.unit, 1, view)[0]
                if not view.attacker.power:
                    spans[0] = (0, own_best(view.attacker, view.defender.unit, view))
            elif view.phase is Phase.DEFEND and view.active_seat == 1:
                spans = {1: laid_span(view.attacker, view)}
            elif view.phase is Phase.REVEAL and not view.routed:
                for seat, (least, most) in spans.items():
                    fighter = view.attacker if seat == view.active_seat else view.defender
                    assert least <= shown_total(fighter, view) <= most
                fights += 1
    assert fights > 50
