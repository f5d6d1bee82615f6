"""A record, moment by moment."""

from battletable_coach.timeline import Timeline
from tests.support.coaching import every_game, recorded


@every_game
def test_a_seats_stops_tell_it_everything_once_and_skip_others_private_steps(game_id):
    timeline = Timeline(recorded(game_id))
    stops = timeline.stops(0, open_hands=False)
    scenes = [timeline.scene(moment, 0) for moment in stops]
    assert [event for scene in scenes for event in scene.events] == scenes[-1].all_events
    assert scenes[-1].winners == timeline.record.winners
    assert len(stops) < len(timeline.stops(0, open_hands=True)) == timeline.last + 1
    assert not any(scene.open_views for scene in scenes)
