import hashlib
import pickle
import subprocess
import sys
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from battletable_bot import View, World, rl
from battletable_bot.rl.encoding import find_encoding
from battletable_bot.rl.question import Question
from battletable_games.chance_sources import SeededChance
from battletable_games.game import Setup
from battletable_games.messages import WholeUpdates
from battletable_games.playthrough import Playthrough
from battletable_games.registry import GAMES
from tests.support.worlds import each_table, moments

each_game = pytest.mark.parametrize("game", GAMES)


def short_env(game, shape):
    rules = GAMES[game].write_rules(GAMES[game].default_rules)
    if game == "red-cliffs":
        rules.red_cliffs.max_rounds, rules.red_cliffs.max_turns = 1, 3
    return rl.env(game, *shape, rules=rules)


def at_random(rng):
    return lambda seen: rng.choice(np.flatnonzero(seen["action_mask"]))


def same(seen, other):
    return all(np.array_equal(seen[key], other[key]) for key in ("observation", "action_mask"))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
@pytest.mark.parametrize(
    ("game", "shape"), [(game.id, shape) for game in GAMES.values() for shape in game.shapes]
)
def test_every_table_passes_pettingzoos_own_tests(game, shape):
    api_test(short_env(game, shape), num_cycles=1000)
    seed_test(lambda: short_env(game, shape), num_cycles=20)


@each_table
def test_every_option_is_reached_by_unmasked_actions(table):
    rng, encoding = Random(1), find_encoding(table["game"])
    for world in moments(World.new(**table, rng=rng), rng, 60):
        view = world.view(world.to_move[0])
        position, moves = view._decision.view, view._decision.moves
        series = sorted(encoding.actions_of(move, position) for move in moves)
        assert all(b[: len(a)] != a for a, b in pairwise(series))
        for move in rng.sample(moves, min(3, len(moves))):
            question, actions, made = Question(view), encoding.actions_of(move, position), None
            while made is None:
                seen = question.observation()
                start = encoding.features.starts["actions_taken"]
                taken = int(seen["observation"][start : start + encoding.actions.size].sum())
                assert seen["action_mask"][actions[taken]]
                assert not taken or seen["action_mask"].sum() > 1
                made = question.take(actions[taken])
            assert made == move


@each_table
def test_games_that_differ_only_in_hidden_cards_give_the_same_observation(table):
    rng = Random(2)
    for world in moments(World.new(**table, rng=rng), rng, 30):
        view = world.view(world.to_move[-1])
        assert same(rl.observe(view), rl.observe(view.sample_world(rng).view(view.seat)))


@each_game
def test_a_policy_sees_in_choose_what_it_saw_in_the_environment(game):
    env, world, policy = rl.env(game), World.new(game, rng=Random(3)), at_random(Random(3))
    env.reset(seed=3)

    def in_both(seen):
        assert same(seen, env.last()[0])
        env.step(action := policy(seen))
        return action

    for _ in range(80):
        seat = world.to_move[0]
        assert env.agent_selection == f"seat_{seat}"
        # Through its messages, as from a table.
        view = pickle.loads(pickle.dumps(world.view(seat)))
        world.apply(seat, rl.choose_with(in_both, view, world.prompt(seat)))


@pytest.mark.parametrize(
    ("shape", "expected"), [((4, 1), [-1 / 3] * 3 + [1]), ((6, 2), [-0.5] * 4 + [1] * 2)]
)
def test_winners_get_one_and_the_losers_share_the_opposite(shape, expected):
    env, policy, rewards = short_env("red-cliffs", shape), at_random(Random(4)), []
    env.reset(seed=4)
    for _ in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        assert over or reward == 0
        rewards += [reward] * over
        env.step(None if over else policy(seen))
    assert sorted(rewards) == expected


def views_of_a_game(game_id, count):
    game, rng = GAMES[game_id], Random(6)
    shape = game.usual_shape
    real = Playthrough(game, game.new_state(Setup(shape, game.default_rules)), SeededChance(6))
    updates = [WholeUpdates(["A"] * shape.seats, shape.sides) for _ in range(shape.seats)]
    for _ in range(count):
        seat = real.next_seat()
        decision = real.decision(seat)
        yield View(seat, updates[seat].write(decision))
        real.play(seat, rng.choice(sorted(decision.moves)))


def red_cliffs_cards(names):
    faces = [*"0123456789", "wa", "da", "ma", "ds"]
    indices = [56 if n == "TZQ" else 4 * faces.index(n[1:]) + "RBGW".index(n[0]) for n in names]
    return np.bincount(indices, minlength=57).tolist()


def test_a_red_cliffs_observation_has_cards_and_seats_where_the_manual_says():
    *_, view = views_of_a_game("red-cliffs", 70)
    numbers, position = rl.observe(view)["observation"].tolist(), view.red_cliffs
    assert numbers[20:77] == red_cliffs_cards(position.hand)
    assert numbers[268:325] == red_cliffs_cards(position.pile_b)
    assert numbers[382:439] == red_cliffs_cards(position.pile_b[-1:])
    assert view.seat and position.pile_b and any(each.cards for each in position.score_cards)
    for distance in range(4):
        start, seat = 969 + 135 * distance + 21, (view.seat + distance) % 4
        assert numbers[start : start + 57] == red_cliffs_cards(position.score_cards[seat].cards)
    assert not any(numbers[969 + 135 * 4 :])


@pytest.mark.parametrize(
    ("game", "digest"), [("red-cliffs", "99bd1bc21ae0"), ("battle-of", "e527fa97f568")]
)
def test_the_encodings_that_policies_were_trained_on_stay(game, digest):
    seen, policy = hashlib.sha256(), at_random(Random(7))

    def noting(observation):
        seen.update(b"".join(array.tobytes() for array in observation.values()))
        return policy(observation)

    for view in views_of_a_game(game, 300 if game == "red-cliffs" else 80):
        option = rl.choose_with(noting, view, view._update.prompt)
        seen.update(GAMES[game].format_move(GAMES[game].read_move(option)).encode())
    assert seen.hexdigest()[:12] == digest


def test_a_masked_action_is_refused_and_changes_nothing():
    env = pickle.loads(pickle.dumps(rl.env("battle-of")))
    env.reset(seed=5)
    before = env.last()[0]
    with pytest.raises(ValueError, match=r"Action 0 is masked. Legal now: \[\d+"):
        env.step(0)
    assert same(env.last()[0], before)
    assert not env.observe("seat_1")["action_mask"].any()


def test_without_the_extra_the_error_names_it():
    code = "import sys; sys.modules['pettingzoo'] = None; from battletable_bot import World, rl"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "needs the `rl` extra" in done.stderr
