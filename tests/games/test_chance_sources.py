import pytest

from battletable_games.chance_sources import (
    ChanceResult,
    PlaybackChance,
    RecordingChance,
    SeededChance,
    SystemChance,
)
from battletable_games.errors import PlaybackError


def shuffled(chance, purpose="deal", items=range(30)):
    items = list(items)
    chance.shuffle(purpose, items)
    return items


def test_one_purpose_does_not_shift_another():
    raided = SeededChance(1)
    raided.pick("raid", [1, 2, 3])
    assert shuffled(raided) == shuffled(SeededChance(1)) != shuffled(SeededChance(2))


def test_a_seeded_shuffle_does_not_depend_on_the_order_before_it():
    assert shuffled(SeededChance(1), items=range(29, -1, -1)) == shuffled(SeededChance(1))


def test_a_seeded_game_can_be_carried_on():
    chance = SeededChance(1)
    first, second = shuffled(chance), shuffled(chance)
    assert first != second == shuffled(SeededChance(1, used=["deal"]))


def test_recorded_chance_plays_back():
    recorder = RecordingChance(SystemChance())
    results = shuffled(recorder), recorder.pick("raid", [1, 2, 3])
    playback = PlaybackChance(recorder.outcomes)
    assert (shuffled(playback), playback.pick("raid", [3, 2, 1])) == results
    playback.require_used_up()


@pytest.mark.parametrize(
    ("outcomes", "cause"),
    [
        ([], "not recorded"),
        ([ChanceResult("raid", (1,))], "not recorded"),
        ([ChanceResult("deal", (1, 1))], "not of the 2 cards"),
        ([ChanceResult("deal", (2, 1)), ChanceResult("raid", (3,))], "not one that could be drawn"),
        ([ChanceResult("deal", (2, 1)), *[ChanceResult("raid", (1,))] * 2], "draws no 'raid'"),
    ],
)
def test_playback_refuses_what_the_game_cannot_have_had(outcomes, cause):
    playback = PlaybackChance(outcomes)
    with pytest.raises(PlaybackError, match=cause):
        playback.shuffle("deal", [1, 2])
        playback.pick("raid", [1, 2])
        playback.require_used_up()
