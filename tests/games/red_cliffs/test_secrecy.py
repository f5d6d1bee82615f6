"""Games that differ only in hidden cards send equal messages (RC-12, RC-18)."""

import random
from collections import Counter

import pytest

from battletable.v1 import update_pb2
from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.messages import write_events
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import EVENT, FROM_HAND, is_zero
from battletable_games.red_cliffs.engine.peng import first_in_line
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.engine.worlds import unseen_cards, visible_state
from battletable_games.red_cliffs.game import GAME as RED_CLIFFS
from battletable_games.red_cliffs.position import position
from battletable_games.state import NOBODY, SPECTATOR, Pause, events_for
from tests.games.conformance.promises import NAMES, choose_move, fields_of, next_to_move
from tests.support.red_cliffs import play, rules, told, with_hidden


def sent(state, notices, viewer):
    """All that a server can tell the viewer after a step."""
    view, names, update = state.view(viewer), NAMES[: state.seats], update_pb2.Update()
    RED_CLIFFS.write_view(view, update)
    write_events(RED_CLIFFS, events_for(viewer, notices), view.rules, names, update)
    if viewer in state.owing():
        update.prompt.text = RED_CLIFFS.question(view, names)
        update.prompt.interrupt = state.is_interrupt(viewer)
        for move in state.moves(viewer):
            RED_CLIFFS.write_move(move, view, names, update.prompt.options.add())
    return update, state.pause()


def steps_of_games(games):
    """Each state of some random games, with the seat and move that come next."""
    for seed in range(games):
        dice, chance = random.Random(seed), SeededChance(seed)
        shape = [Shape(2), Shape(3), Shape(4, 2), Shape(9, 3)][seed % 4]
        state = RED_CLIFFS.new_state(Setup(shape, rules(max_rounds=2)))
        while not state.is_over():
            seat = next_to_move(state, dice)
            move = None if seat is None else choose_move(RED_CLIFFS, state.moves(seat), dice)
            yield state, seat, move, dice
            state.advance(chance) if seat is None else state.apply(seat, move, chance)
        yield state, None, None, dice


def cards_shown_by(move):
    """The hand cards that a move brings into the open."""
    kind = moves.kind_of(move)
    if kind in (moves.SET, moves.PENG):
        return list(moves.cards_of(move))[: 3 if moves.pile_of(move) == FROM_HAND else 2]
    if kind in (moves.DISCARD, moves.PLAY_ZERO):
        return [moves.card_of(move)]
    return [moves.second_of(move)] if kind == moves.REDEPLOY else []


def another_world(state, viewer, dice, shown=None, same_top=0):
    """The hidden cards lie elsewhere, but for the Event, those `shown` and the top of the pile."""
    hands = [list((shown or {}).get(seat, [])) for seat in range(state.seats)]
    split = max(0, len(state.draw_pile) - same_top)
    bottom, top = list(state.draw_pile)[:split], list(state.draw_pile)[split:]
    others = [seat for seat in range(state.seats) if seat != viewer]
    pool = [card for card in [*bottom, *state.trash] if card != EVENT]
    for seat in others:
        pool += (Counter(state.hands[seat]) - Counter(hands[seat])).elements()
    dice.shuffle(pool)
    for seat in others:
        hands[seat] += [pool.pop() for _ in range(len(state.hands[seat]) - len(hands[seat]))]
    bottom, trash = (
        [card if card == EVENT else pool.pop() for card in cards] for cards in (bottom, state.trash)
    )
    if viewer == SPECTATOR:
        return with_hidden(state, hands, bottom + top, trash)
    hands[viewer] = list(state.hands[viewer])
    twin = with_hidden(state, hands, bottom + top, trash)
    twin.claims[viewer] = state.claims[viewer]
    return twin


def test_rc_12_no_view_or_prompt_in_any_phase_depends_on_hidden_cards():
    phases = set()
    for state, _, _, dice in steps_of_games(12):
        for viewer in (SPECTATOR, dice.randrange(state.seats)):
            twin = another_world(state, viewer, dice)
            assert sent(twin, [], viewer) == sent(state, [], viewer)
        phases.add(state.phase)
    assert phases == set(Phase)


def test_rc_12_what_a_step_leads_to_does_not_depend_on_hidden_cards():
    compared = set()
    for state, seat, move, dice in steps_of_games(24):
        if seat is None and (state.phase is not Phase.PENG or first_in_line(state) != NOBODY):
            continue
        for viewer in (SPECTATOR, dice.randrange(state.seats)):
            real, notices = after(state, seat, move)
            # Only the viewer's own draws and Raids rightly show it a card that was hidden.
            drew = any(event.seat == viewer for event in told(notices, events.Drew))
            raided = any(viewer in (e.seat, e.victim) for e in told(notices, events.Raided))
            if raided or (drew and told(notices, events.Reshuffled)):
                continue
            shown = {} if seat is None else {seat: cards_shown_by(move)}
            twin = another_world(state, viewer, dice, shown, same_top=20 if drew else 0)
            if seat is None:
                play(twin, *(f"{other}: pass" for other in twin.owing()))
            elif move not in twin.moves(seat):
                continue
            assert sent(real, notices, viewer) == sent(*after(twin, seat, move), viewer)
            compared.add(moves.kind_of(move or moves.NO_MOVE))
    assert compared == set(range(moves.NO_MOVE, moves.REDEPLOY + 1))


def after(state, seat, move):
    twin, chance = state.copy(), SeededChance(0)
    return twin, twin.proceed(chance) if seat is None else twin.play(seat, move, chance)


def test_rc_12_a_deal_shows_a_seat_only_its_own_cards():
    hand = "R1 R2 R4 R5 R7 R8"
    updates = []
    for others in ("B1 B2 B3 B4 B5", "W1 W2 W3 W4 W5"):
        draw = f"{others} G1 G2 G3 G4 G5"
        state = position("", hand, draw=draw, trash="TZQ TZQ", active_seat=1, last_lap=True)
        notices = play(state, "end", "go")
        updates.append([sent(state, notices, viewer) for viewer in (SPECTATOR, 0)])
    assert updates[0] == updates[1]


@pytest.mark.parametrize("viewer", [SPECTATOR, 0, 2])
@pytest.mark.parametrize("claimed", [False, True])
def test_rc_18_nobody_could_and_somebody_passed_or_lost_look_the_same(viewer, claimed):
    claim = ["0: peng R7 R7 B7 from B keep B7" if claimed else "0: pass"]
    answers = {"G1 G9": [[]], "G7 G7": [["1: pass"]]}
    if claimed:
        answers["G7 G7"] += [[], ["1: peng G7 G7 B7 from B keep G7"]]
    transcripts = []
    for hand, ways in answers.items():
        for answer in ways:
            state = position("R7 R7", hand, "W1 W2", b="B7", draw="B9", peng=True)
            transcript = [sent(state, [], viewer)]
            assert sent(state, play(state, *answer), viewer) == transcript[0]
            transcripts.append(
                transcript + [sent(state, play(state, m), viewer) for m in [*claim, "go"]]
            )
    assert all(transcript == transcripts[0] for transcript in transcripts)
    assert transcripts[0][0][1] is Pause.CLAIMS


@pytest.mark.parametrize(
    ("hands", "steps"),
    [
        # A Zero or none, after the turn's last set.
        (("R1 B1 G1 B0", "R1 B1 G1 B9"), ["set R1 B1 G1 keep R1"]),
        # A card that the Damsel could exchange, or none.
        (("Rds Bds Gds B9", "Rds Bds Gds Rds"), ["set Rds Bds Gds keep Rds"]),
        # Several cards to exchange, or one.
        (
            ("Rds Bds Gds B8 B9", "Rds Bds Gds B9 B9"),
            ["set Rds Bds Gds keep Rds", "beauty Rds"],
        ),
    ],
)
def test_rc_12_a_seat_is_asked_even_when_its_hand_leaves_no_choice(hands, steps):
    first, second = (position(hand, "W1", sets_made=1) for hand in hands)
    assert sent(first, play(first, *steps), 1) == sent(second, play(second, *steps), 1)
    assert len(first.moves(0)) > len(second.moves(0)) == 1


def test_rc_12_hands_go_to_the_trash_unseen():
    hands = ("R1 R2 R4 R5 R7 R8", "B1 B2 B4 B5 B7 B8")
    first, second = (position("W1", hand, active_seat=1, last_lap=True) for hand in hands)
    assert sent(first, play(first, "end"), 0) == sent(second, play(second, "end"), 0)
    assert first.pause() is Pause.ROUND


def test_a_view_and_the_hidden_cards_make_the_same_game_again():
    for state, seat, move, _ in steps_of_games(4):
        if seat is None:
            continue
        view = state.view(seat)
        others = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
        assert unseen_cards(view) == sorted([*others, *state.draw_pile, *state.trash])
        rebuilt = with_hidden(visible_state(view), state.hands, state.draw_pile, state.trash)
        assert rebuilt.moves(seat) == state.moves(seat)
        real = state.copy()
        for each in (real, rebuilt):
            each.apply(seat, move, SeededChance(1))
        assert fields_of(rebuilt.view(seat)) == fields_of(real.view(seat))


def test_a_spectators_events_account_for_every_card_that_moves():
    state, chance = RED_CLIFFS.new_state(Setup(Shape(9, 3), rules(max_rounds=6))), SeededChance(3)
    dice, sizes, draw_pile_size = random.Random(3), [0] * 9, 117
    while not state.is_over():
        seat = next_to_move(state, dice)
        if seat is None:
            notices = state.proceed(chance)
        else:
            notices = state.play(seat, choose_move(RED_CLIFFS, state.moves(seat), dice), chance)
        for event in events_for(SPECTATOR, notices):
            match event:
                case events.RoundBegan():
                    sizes, draw_pile_size = [1] * 9, draw_pile_size - event.tzqs_from_draw_pile
                case events.Drew():
                    sizes[event.seat] += event.count
                    draw_pile_size -= event.count
                case events.Reshuffled():
                    draw_pile_size += event.size
                case events.EventResolved():
                    draw_pile_size -= 1
                case events.SetMade():
                    sizes[event.seat] -= len(cards_shown_by(event.move))
                case events.Discarded(leftover=False):
                    sizes[event.seat] -= 1
                case events.ActionTaken() if is_zero(event.card):
                    sizes[event.seat] -= 1
                case events.Salvaged():
                    sizes[event.seat] += 1
                case events.Raided():
                    sizes[event.seat] += 1
                    sizes[event.victim] -= 1
                case events.RoundScored():
                    sizes = [0] * 9
        assert (sizes, draw_pile_size) == (list(map(len, state.hands)), len(state.draw_pile))
