"""Taps, as a client that knows no rule makes them, in random games."""

import random

import pytest

from battletable.v1.update_pb2 import PromptOption
from battletable_coach.picker import find_picker
from battletable_coach.service.answers import picks_for
from battletable_coach.service.moments import table_scene
from battletable_coach.timeline import Timeline
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import GameError
from battletable_games.messages import whole_update
from battletable_games.playthrough import SceneBuilder
from battletable_games.red_cliffs.position import position
from battletable_games.registry import GAMES
from battletable_games.state import SPECTATOR
from tests.support.coaching import every_game, recorded


def preview(scene, picks=()):
    return find_picker(scene.game.id)(scene).preview(picks)


def text(prose):
    return "".join(span.text for span in prose.spans)


def decisions(game_id, every=1, seed=1):
    """The true state and the scene, before each move."""
    record = recorded(game_id, seed=seed)
    timeline, steps = Timeline(record), list(record.transitions())
    moments = [m for m in range(timeline.last) if steps[m + 1].step.seat is not None]
    for moment in moments[::every]:
        yield steps[moment].state, timeline.scene(moment, steps[moment + 1].step.seat, asking=True)


def taps(shown):
    offers = (*shown.choices, *shown.buttons)
    return [spot.spot for spot in shown.spots] + [offer.pick for offer in offers if offer.pick]


def sent(scene, shown):
    return {scene.moves[button.option_id - 1] for button in shown.buttons if button.option_id}


def cliffs(*hands, **changes):
    game = GAMES["red-cliffs"]
    state = position(*hands, **{"b": "B7", "c": "G1", "draw": "R6 W3 G6 B3", **changes})
    return SceneBuilder(game, game.default_rules, ["Ann", "Bo"], 0).scene(state)


@every_game
def test_random_taps_lead_only_to_legal_series_and_their_picks_can_be_sent_again(game_id):
    rng, series_seen = random.Random(1), 0
    for state, scene in decisions(game_id, every=3):
        shown = preview(scene)
        for _ in range(6):
            fitting = [spot.spot for spot in shown.spots if spot.fits]
            tap = rng.choice(rng.choice([taps(shown), fitting or taps(shown)]))
            before, shown = shown, preview(scene, [*shown.picks, tap])
            assert text(shown.instruction) and len(shown.picks) <= 12
            assert not (tap in fitting and shown.HasField("objection")), (before.picks, tap)
            shown.ClearField("objection")
            assert preview(scene, shown.picks) == shown
            find_picker(game_id)(scene).explain(rng.choice(shown.spots).spot)
        for button in filter(lambda button: button.option_id, shown.buttons):
            played, series_seen = state.copy(), series_seen + 1
            played.play(scene.seat, scene.moves[button.option_id - 1], SeededChance(0))
            for later in button.later_moves:
                move, offered = scene.game.read_move(later), PromptOption()
                scene.game.write_move(move, played.view(scene.seat), scene.names, offered)
                offered.ClearField("label")
                assert offered == later
                played.play(scene.seat, move, SeededChance(0))
    assert series_seen > 20


@every_game
def test_the_picks_for_a_move_bring_it_on_offer(game_id):
    rng = random.Random(2)
    for _, scene in decisions(game_id, every=2):
        move = rng.choice(scene.moves)
        shown = preview(scene, picks_for(scene, [move]))
        # A deployment is sent whole, so its first card alone is only shown in its lane.
        assert move in sent(scene, shown) or any(spot.pending_card for spot in shown.spots)


@every_game
def test_a_viewer_with_no_prompt_is_told_what_goes_on(game_id):
    timeline = Timeline(recorded(game_id, short=True))
    for moment in range(timeline.last + 1):
        for viewer in (SPECTATOR, 1):
            scene = timeline.scene(moment, viewer, open_hands=moment % 2 == 0)
            shown = preview(scene, ["seat:0"])
            assert text(shown.instruction) and not (shown.buttons or shown.choices or shown.picks)
            assert "nothing for you to decide" in text(shown.objection)


@every_game
def test_a_scene_read_on_from_an_earlier_one_is_as_if_read_whole(game_id):
    """Whichever viewer asked last, and also after a move was taken back."""
    timeline, rng = Timeline(recorded(game_id, short=True)), random.Random(3)
    for _ in range(60):
        moment, viewer = rng.randrange(timeline.last), rng.choice([0, 1, SPECTATOR])
        scene = timeline.scene(moment, viewer)
        update, sent = whole_update(scene), whole_update(scene)
        sent.ClearField("events")
        timeline.write_events(range(moment + 1), viewer, sent)  # These say who moved.
        read = table_scene(sent.SerializeToString(), len(sent.events))
        assert (read.history, whole_update(read)) == (scene.history, update)


def test_three_taps_make_a_set_and_a_wrong_card_is_refused_with_the_reason():
    scene = cliffs("R4 G5 B6 W9 R9", "B1 W4 G8")
    shown = preview(scene, ["hand:R4", "hand:G5", "hand:W9"])
    assert shown.picks == ["hand:R4", "hand:G5"]
    assert "R4 and G5 need a 3, a 6" in text(shown.objection)
    assert [spot.spot for spot in shown.spots if spot.fits] == ["hand:B6"]
    shown = preview(scene, [*shown.picks, "hand:B6"])
    (keep,) = [choice.pick for choice in shown.choices if "Keep G5" in text(choice.label)]
    confirm, back = preview(scene, [*shown.picks, keep]).buttons
    assert (confirm.notation, back.pick) == ("set R4 G5 B6 keep G5", "back")


def test_a_tap_on_a_pile_only_aims_a_discard():
    shown = preview(cliffs("R4 G9 W1", "B1 W4 G8"), ["hand:R4", "pile:B", "pile:C"])
    assert {s.spot: s.pending_card for s in shown.spots if s.pending_card} == {"pile:C": "R4"}
    assert shown.buttons[0].notation == "discard R4 C"


@pytest.mark.parametrize("name", ["", "hand:", "hand:XX", "pile:D", "seat:2", "option:0", "own:0"])
def test_a_name_that_means_nothing_is_the_callers_fault(name):
    with pytest.raises(GameError):
        preview(cliffs("R4 G9 W1", "B1 W4 G8"), [name])
