"""Every game in the registry, at every shape, keeps the promises of the game interface."""

import contextlib
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battletable.v1 import table_pb2, update_pb2
from battletable_games.chance_sources import RecordingChance, SeededChance
from battletable_games.errors import NotationError, RulesError, SetupError
from battletable_games.game import Setup
from battletable_games.manifest import Shape
from battletable_games.registry import GAMES
from tests.games.conformance.promises import assert_plain, play_quickly, play_thoroughly
from tests.support.rule_variants import variants_of

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def tables(shapes_for_variants):
    return [
        pytest.param(game, Setup(shape, rules), id=f"{game.id}-{name}-{shape[0]}x{shape[1]}")
        for game in GAMES.values()
        for name, rules in variants_of(game).items()
        for shape in (game.shapes if name == "default" else shapes_for_variants(game.shapes))
    ]


@pytest.mark.parametrize(("game", "setup"), tables(lambda shapes: sorted({shapes[0], shapes[-1]})))
def test_a_game_keeps_every_promise(game, setup):
    for seed in range(max(1, 6 // len(game.shapes))):
        play_thoroughly(game, setup, seed + 100 * sum(setup.shape))


@pytest.mark.parametrize(("game", "setup"), tables(list))
def test_games_keep_their_cards_and_end(game, setup):
    for seed in range(max(2, 20 // len(game.shapes))):
        play_quickly(game, setup, seed)


@pytest.mark.long
@pytest.mark.timeout(7200)
@each_game
def test_twenty_thousand_games(game, scaled):
    variants = list(variants_of(game).values())
    # Half are played by the default rules.
    rules = [game.default_rules] * max(0, len(variants) - 2) + variants
    setups = [Setup(shape, each) for each in rules for shape in game.shapes]
    for seed, setup in zip(range(scaled(20_000)), itertools.cycle(setups)):
        (play_thoroughly if seed % 199 == 0 else play_quickly)(game, setup, seed)


@each_game
def test_rules_read_back_the_same_over_any_base(game):
    variants = variants_of(game).values()
    for rules, base in itertools.product(variants, repeat=2):
        sent = game.write_rules(rules).SerializeToString()
        assert game.read_rules(table_pb2.Rules.FromString(sent), base) == rules


@each_game
def test_an_empty_message_changes_no_rule(game):
    for rules in variants_of(game).values():
        assert game.read_rules(table_pb2.Rules(), rules) == rules


@each_game
def test_changed_rules_are_listed_and_change_the_text_to_read(game):
    usual = game.rulebook_text(game.default_rules)
    for name, rules in variants_of(game).items():
        changes = game.rule_changes(rules)
        assert bool(changes) == (game.rulebook_text(rules) != usual) == (name != "default")
        for change in changes:
            assert_plain(change)


@pytest.mark.parametrize(("game", "other"), list(itertools.permutations(GAMES.values(), 2)))
def test_another_games_rules_are_refused(game, other):
    with pytest.raises(RulesError):
        game.read_rules(other.write_rules(other.default_rules))
    with pytest.raises(RulesError):
        game.new_state(Setup(game.usual_shape, other.default_rules))


@each_game
def test_impossible_tables_are_refused(game):
    for shape in itertools.starmap(Shape, itertools.product(range(-1, 12), range(1, 5))):
        if shape not in game.shapes:
            with pytest.raises(SetupError, match=f"with {shape.seats} seat"):
                game.new_state(Setup(shape, game.default_rules))
    for seat in (-1, game.usual_shape.seats):
        with pytest.raises(SetupError):
            game.new_state(Setup(game.usual_shape, game.default_rules, seat))


@each_game
def test_an_event_from_a_later_version_is_skipped(game):
    assert game.read_event(update_pb2.Event(text="Something new happened.")) is None


def first_steps(game):
    """The words of the moves offered early in a game, and the purposes of its chance."""
    state, chance = (
        game.new_state(Setup(game.usual_shape, game.default_rules)),
        RecordingChance(SeededChance(1)),
    )
    texts = set()
    for step in range(300):
        if state.owing():
            moves = state.moves(seat := state.owing()[0])
            texts.update(map(game.format_move, moves))
            state.apply(seat, moves[step % len(moves)], chance)
        elif state.can_advance():
            state.advance(chance)
    return sorted(texts), sorted({outcome.purpose for outcome in chance.outcomes})


@each_game
def test_any_text_is_a_move_or_a_notation_error(game):
    texts, purposes = first_steps(game)
    words = st.sampled_from(sorted({word for text in texts for word in text.split()}))
    odd = words | st.text(max_size=4) | st.sampled_from(["-1", "²", "٣", "9" * 5000, "Event"])

    @given(st.sampled_from(texts), st.integers(0, 8), st.integers(0, 1), st.lists(odd, max_size=2))
    def check(text, at, cut, inserted):
        parts = text.split()
        at %= len(parts) + 1
        parts[at : at + cut] = inserted
        with contextlib.suppress(NotationError):
            move = game.parse_move(" ".join(parts))
            assert game.parse_move(game.format_move(move)) == move
        for purpose, word in itertools.product(purposes, inserted):
            with contextlib.suppress(NotationError):
                item = game.parse_item(purpose, word)
                assert game.parse_item(purpose, game.format_item(purpose, item)) == item

    check()
