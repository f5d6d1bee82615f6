"""Plays a seeded random game through the game interface alone, and checks each of its promises."""

import random

import pytest

from battletable.v1 import update_pb2
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import IllegalMoveError
from battletable_games.messages import write_events
from battletable_games.plain_text import text_fault
from battletable_games.state import SPECTATOR, Pause, events_for
from battletable_games.steps import end_pause, make_move, replay_step
from tests.support.decisions import view_message

#: Far beyond what any rules allow a game to last.
MOST_STEPS = 2_000_000
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]


def play_quickly(game, setup, seed):
    """Check only that the game keeps its cards, can always go on, and ends."""
    dice, chance = random.Random(seed), SeededChance(seed)
    state = game.new_state(setup)
    cards = sorted(state.all_cards())
    for _ in range(MOST_STEPS):
        if state.is_over():
            check_ending(state)
            return state
        seat = next_to_move(state, dice)
        if seat is None:
            state.advance(chance)
        else:
            state.apply(seat, dice.choice(state.moves(seat)), chance)
        assert sorted(state.all_cards()) == cards
    pytest.fail("the game does not end")


def play_thoroughly(game, setup, seed):
    """Check every promise, at every step."""
    dice, chance = random.Random(seed), SeededChance(seed)
    state = game.new_state(setup)
    assert state.pause() is Pause.START
    assert (state.seats, state.sides) == (setup.shape.seats, setup.shape.sides)
    # One follows the stored steps, and one the unchecked calls that searches make.
    replayed = game.new_state(setup)
    searched, search_chance = game.new_state(setup), SeededChance(seed)
    cards = sorted(state.all_cards())
    views = views_of(game, state)
    for _ in range(MOST_STEPS):
        if state.is_over():
            check_ending(state)
            return state
        witness = dice.randrange(SPECTATOR, state.seats)
        check_prompts(game, state, cards, dice)
        check_view_message(game, setup.rules, state, witness)
        seat = next_to_move(state, dice)
        if seat is None:
            taken = end_pause(game, state, chance)
            searched.advance(search_chance)
        else:
            move = choose_move(game, state.moves(seat), dice)
            taken = make_move(game, state, seat, move, chance)
            searched.apply(seat, move, search_chance)
            check_others_keep_their_options(state, taken.state, seat)
        assert view_message(game, state.view(witness)) == views[witness], "a copy changed it"
        views = check_changes_are_told(game, state, views, taken)
        check_event_messages(game, setup.rules, state.seats, taken.notices)
        again = replay_step(game, replayed, taken.step)
        assert events_for(witness, again.notices) == events_for(witness, taken.notices)
        state, replayed = taken.state, again.state
        for twin in (replayed, searched):
            assert view_message(game, twin.view(witness)) == views[witness]
            assert twin.all_cards() == state.all_cards()
        assert sorted(state.all_cards()) == cards
    pytest.fail("the game does not end")


def next_to_move(state, dice):
    """A seat that owes a decision, or None to end the pause, sometimes with answers still owed."""
    owing = state.owing()
    if state.can_advance() and (not owing or dice.random() < 0.5):
        return None
    assert owing, "nobody can go on"
    return dice.choice(owing)


def choose_move(game, moves, dice):
    """First a kind of move, so that kinds with few options are played as often as the others."""
    kinds = {}
    for move in moves:
        kinds.setdefault(game.format_move(move).split()[0], []).append(move)
    return dice.choice(dice.choice(list(kinds.values())))


def views_of(game, state):
    return {v: view_message(game, state.view(v)) for v in range(SPECTATOR, state.seats)}


def check_ending(state):
    assert not state.owing()
    assert not state.can_advance()
    assert not any(state.moves(seat) for seat in range(state.seats))
    teams = [list(range(side, state.seats, state.sides)) for side in range(state.sides)]
    assert state.winners() in [*teams, []]


def check_prompts(game, state, cards, dice):
    owing = state.owing()
    assert owing == [seat for seat in range(state.seats) if state.moves(seat)]
    if state.can_advance():
        assert state.pause() is not Pause.NONE
    else:
        with pytest.raises(IllegalMoveError):
            state.proceed(SeededChance(0))
    names = NAMES[: state.seats]
    for seat in owing:
        view, moves = state.view(seat), state.moves(seat)
        assert_plain(game.question(view, names))
        assert game.fallback_move(view, moves) in moves
        assert state.is_interrupt(seat) or state.pause() is not Pause.CLAIMS
        labels = {check_option(game, move, view, names) for move in moves}
        assert len(labels) == len(moves), "two options read the same"
        for move in moves:
            tried = state.copy()
            tried.apply(seat, move, SeededChance(0))
            assert sorted(tried.all_cards()) == cards
        outsider = dice.randrange(SPECTATOR, state.seats + 1)
        if outsider not in owing:
            with pytest.raises(IllegalMoveError):
                state.play(outsider, moves[0], SeededChance(0))


def check_option(game, move, view, names):
    option = update_pb2.PromptOption()
    game.write_move(move, view, names, option)
    assert game.read_move(option) == move
    assert_plain(option.label)
    assert option.label == game.describe_move(move, view, names)
    text = game.format_move(move)
    assert text.isascii()
    assert text.split(" ") == text.split()
    assert game.parse_move(text) == move
    return option.label


def check_view_message(game, rules, state, viewer):
    view = state.view(viewer)
    assert view.seat == viewer
    received = update_pb2.Update.FromString(view_message(game, view).SerializeToString())
    read = game.read_view(received, rules)
    assert fields_of(read) == fields_of(view)


def fields_of(value):
    """Views need not be comparable, and compiled ones have no `__dict__`."""
    fields = {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}
    return {name: field for name, field in fields.items() if not callable(field)}


def check_others_keep_their_options(before, after, mover):
    for seat in set(before.owing()) & set(after.owing()) - {mover}:
        assert after.moves(seat) == before.moves(seat)


def check_changes_are_told(game, before, old_views, taken):
    views = views_of(game, taken.state)
    prompted = set(before.owing()) ^ set(taken.state.owing())
    for viewer, view in views.items():
        if viewer == taken.step.seat or viewer in prompted or events_for(viewer, taken.notices):
            continue
        assert view == old_views[viewer], f"viewer {viewer} is not told of {taken.step}"
    if not events_for(SPECTATOR, taken.notices):
        assert taken.state.pause() is before.pause() or taken.step.seat is None
    return views


def check_event_messages(game, rules, seats, notices):
    for notice in notices:
        write_events(game, [notice.event], rules, NAMES[:seats], update := update_pb2.Update())
        message = update.events[0]
        assert_plain(message.text)
        received = update_pb2.Event.FromString(message.SerializeToString())
        assert game.read_event(received) == notice.event


def assert_plain(text):
    assert text.strip()
    assert text_fault(text, 2000) is None
