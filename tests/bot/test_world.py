import asyncio
import copy
import pickle
from random import Random

import pytest

from battletable.v1.update_pb2 import PromptOption
from battletable_ai.arena.entrants import parse_bot
from battletable_ai.arena.match import Match
from battletable_ai.arena.referee import play_scheduled
from battletable_ai.search.rng import Rng
from battletable_bot import World, play
from battletable_bot.arena_entrant import function_entrant
from battletable_bot.idle_bots import stop_idle
from battletable_games.game import Setup
from battletable_games.messages import WholeUpdates
from battletable_games.playthrough import Playthrough
from battletable_games.registry import GAMES
from tests.support.commands import PATIENCE
from tests.support.running_server import running_server
from tests.support.tables import connected, new_table
from tests.support.worlds import each_table, everything, moments, play_on, shown

each_game = pytest.mark.parametrize("game", GAMES)


def check_sample(view, prompt, rng):
    """A sampled world gives back the view and the prompt, and takes the prompt's options."""
    world = view.sample_world(rng)
    assert shown(world.view(view.seat)) == shown(view)
    assert world.prompt(view.seat).options == prompt.options
    moves = [(option.red_cliffs, option.battle_of) for option in world.options(view.seat)]
    assert moves == [(option.red_cliffs, option.battle_of) for option in prompt.options]
    if prompt.options:
        index, twin = rng.randrange(len(moves)), world.copy()
        world.apply(view.seat, prompt.options[index])
        twin.apply(view.seat, twin.options(view.seat)[index])
        assert shown(world.view(view.seat)) == shown(twin.view(view.seat))
    return world


@each_table
def test_each_world_gives_back_the_view_that_it_came_from(table):
    rng = Random(1)
    for world in moments(World.new(**table, rng=rng), rng, 60):
        seat = rng.randrange(len(world.view(0).table.seats))
        sampled = check_sample(world.view(seat), world.prompt(seat), rng)
        # And so does a world sampled inside it, by a seat that has only part of a history.
        play_on(sampled, rng, 3)
        seat = (sampled.to_move or [0])[0]
        check_sample(sampled.view(seat), sampled.prompt(seat), rng)


@each_game
def test_a_finished_game_can_be_sampled(game):
    world = World.new(game, 2, rng=Random(2))
    play_on(world, Random(2))
    assert world.to_move == [] == world.options(0)
    assert check_sample(world.view(0), world.prompt(0), Random(2)).winners == world.winners


def test_a_peng_window_waits_for_all_who_can_claim_and_keeps_a_sealed_answer():
    rng = Random(3)
    worlds = moments(World.new("red-cliffs", 7, rng=rng), rng, 1000)
    world = next(world for world in worlds if len(world.to_move) > 1)
    first, *others = sorted(
        world.to_move, key=lambda seat: (seat - world.view(0).red_cliffs.active_seat) % 7
    )
    world.apply(first, world.options(first)[0])
    assert world.to_move == sorted(others)
    for _ in range(20):
        assert first not in check_sample(world.view(first), world.prompt(first), rng).to_move


@each_table
def test_games_that_differ_only_in_hidden_cards_give_the_same_worlds(table):
    rng, differed = Random(4), 0
    for world in moments(World.new(**table, rng=rng), rng, 25):
        seat = world.to_move[0]
        other = world.view(seat).sample_world(rng)
        differed += everything(other) != everything(world)
        samples = [each.view(seat).sample_world(Random(5)) for each in (world, other)]
        for sample in samples:
            play_on(sample, Random(6), 10)
        assert everything(samples[0]) == everything(samples[1])
    assert differed > 5


@each_game
def test_other_seats_of_a_world_are_not_told_the_samplers_past(game):
    view = World.new(game, 2).view(0)
    assert view.events and not view.sample_world(Random(0)).view(1).events


@each_game
def test_a_world_shows_what_the_arena_shows_even_when_read_late(game):
    found, rng = GAMES[game], Random(7)
    state = found.new_state(Setup(found.shape(2, 1), found.default_rules))
    real = Playthrough(found, state, Rng(Random(7).getrandbits(62)))
    world, pairs = World.new(game, 2, rng=rng), []
    updates = [WholeUpdates(["Seat 0", "Seat 1"], 2) for _ in range(2)]
    while world.to_move and len(pairs) < 150:
        while not state.owing():
            real.end_pause()
        seat = world.to_move[0]
        update = updates[seat].write(real.decision(seat))
        assert world.prompt(seat).options == update.prompt.options
        assert world.prompt(seat).interrupt == update.prompt.interrupt
        pairs.append((world.view(seat), update))
        index = rng.randrange(len(update.prompt.options))
        world.apply(seat, update.prompt.options[index])
        real.play(seat, state.moves(seat)[index])
    rng.shuffle(pairs)
    for view, update in pairs:
        assert shown(view)[2:] == (
            update.table,
            update.red_cliffs,
            update.battle_of,
            [*update.events],
        )


@each_game
@pytest.mark.parametrize("duplicate", [World.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_the_same_luck(game, duplicate):
    world = World.new(game, rng=Random(8))
    play_on(world, Random(8), 20)
    before, twin = everything(world), duplicate(world)
    play_on(twin, Random(9), 300)
    assert everything(world) == before != everything(twin)
    play_on(world, Random(9), 300)
    assert everything(world) == everything(twin)


@each_game
def test_views_and_options_can_go_to_another_process(game):
    world = World.new(game)
    seat = world.to_move[0]
    view = world.view(seat)
    for _ in range(2):
        check_sample(view, world.prompt(seat), Random(0))
        view = pickle.loads(pickle.dumps(view))
    assert shown(view) == shown(world.view(seat))
    assert pickle.loads(pickle.dumps(world.options(seat))) == world.options(seat)


def test_a_move_that_was_not_offered_is_refused_and_changes_nothing():
    world, other = World.new("red-cliffs", 2, rng=Random(0)), World.new("battle-of")
    (seat,), before = world.to_move, everything(world)
    unheld = PromptOption(label="Raid myself", red_cliffs={"raid": {"victim": seat}})
    for who, option, cause in [
        (1 - seat, world.options(seat)[0], f"Seat {1 - seat} owes no decision"),
        (-1, world.options(seat)[0], "no seat -1: the seats are 0 to 1"),
        (seat, other.options(0)[0], "deploy 1 .* is not one of the options"),
        (seat, other.prompt(0).options[0], "not one of the options"),
        (seat, unheld, "'Raid myself' is not one of the options"),
        (seat, 0, "0 is not one of the options"),
    ]:
        with pytest.raises(ValueError, match=cause):
            world.apply(who, option)
    assert everything(world) == before


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"game": "battle-of", "seats": 3}, "cannot be played with 3 seats"),
        ({"game": "battle-of", "rules": "missing.toml"}, "missing.toml"),
        ({"game": "battle-of", "rules": World.new("red-cliffs").view(0).table.rules}, "not for"),
    ],
)
def test_a_table_that_cannot_be_is_refused(table, cause):
    with pytest.raises(ValueError, match=cause):
        World.new(**table)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_seed_in_place_of_a_generator_is_refused(seed):
    with pytest.raises(TypeError, match=f"must be a `random.Random`.*not {seed}"):
        World.new("battle-of", rng=seed)
    with pytest.raises(TypeError, match=f"must be a `random.Random`.*not {seed}"):
        World.new("battle-of").view(0).sample_world(seed)


def test_a_new_game_takes_a_rules_file(tmp_path):
    (tmp_path / "short.toml").write_text("points_to_win = 2\n")
    world = World.new("battle-of", rules=tmp_path / "short.toml", rng=Random(1))
    play_on(world, Random(1))
    assert world.view(0).battle_of.armies[world.winners[0]].points == 2


def sampling(view, prompt):
    rng = Random(len(view.events))
    check_sample(view, prompt, rng)
    return prompt.options[0]


@each_game
def test_a_view_from_the_arena_can_be_sampled(game):
    mine = function_entrant(f"{__file__}:sampling", PATIENCE)
    match = Match(game, (mine, parse_bot("random")), 1)
    try:
        assert not play_scheduled(match, match.schedule()[0]).forfeits
    finally:
        stop_idle()


async def test_a_view_from_a_live_table_can_be_sampled(tmp_path):
    async with running_server(tmp_path) as server, await connected(server.address) as connection:
        table = await new_table(connection, seed=3)
        players = [asyncio.to_thread(play, sampling, server.address, table) for _ in range(2)]
        assert sorted(await asyncio.gather(*players)) == [False, True]
