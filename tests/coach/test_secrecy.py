"""Cards that a player could not see change neither a hint nor a review."""

from battletable_coach.hints import find_options
from battletable_coach.review import Findings, judge
from battletable_coach.timeline import Timeline
from tests.support.coaching import every_game, twins


@every_game
async def test_a_hint_is_the_same_whatever_the_unseen_cards(game_id, pool):
    hints = []
    for record in twins(game_id):
        timeline = Timeline(record)
        moments = timeline.decisions(0)
        # Even a replay that shows all hands gives the search the viewer's knowledge alone.
        scenes = [timeline.scene(at, 0, asking=True, open_hands=True) for at in moments[::4]]
        hints.append([await find_options(pool, scene) for scene in scenes])
    assert hints[0] == hints[1]
    assert len({option.chance for options in hints[0] for option in options}) > 2


@every_game
async def test_a_review_is_the_same_whatever_the_unseen_cards(game_id, pool):
    reviews = []
    for record in twins(game_id):
        findings = Findings(Timeline(record), 0)
        await judge(findings, pool, lambda: None)
        assert len(findings.judgements) == len(findings.moments) > 4
        reviews.append((findings.judgements, findings.mistakes()))
    assert reviews[0] == reviews[1]
    assert any(judgement.confirmed for judgement in reviews[0][0].values())


@every_game
async def test_the_same_cards_do_change_a_hint_for_the_seat_that_holds_them(game_id, pool):
    timelines = map(Timeline, twins(game_id))
    scenes = [timeline.scene(timeline.decisions(1)[0], 1, asking=True) for timeline in timelines]
    assert await find_options(pool, scenes[0]) != await find_options(pool, scenes[1])
