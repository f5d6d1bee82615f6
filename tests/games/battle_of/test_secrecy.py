"""Games that differ only in what one seat hides send everybody else the same messages."""

import pytest

from battletable_games.battle_of.position import dealt, play, position
from battletable_games.state import SPECTATOR
from tests.support.battle_of import update_for


def sent(battle, viewer, moves, seat=None):
    """The updates that a table would send: one whenever anything in it is new."""
    updates = [update_for(battle, viewer)]
    for move in moves:
        before = update_for(battle, viewer)
        update = update_for(battle, viewer, play(battle, move, seat=seat, through_pauses=False))
        if update != before:
            updates.append(update)
    return updates


def assert_alike(lines, secret_seat, public_hand, *games):
    """Each game is the secret hand, and the moves."""
    for viewer in (1 - secret_seat, SPECTATOR):
        streams = []
        for secret_hand, moves in games:
            hands = (public_hand, secret_hand) if secret_seat else (secret_hand, public_hand)
            streams.append(sent(position(lines, hands), viewer, moves))
        assert all(stream == streams[0] for stream in streams)
        assert len(streams[0]) > 1


@pytest.mark.parametrize("viewer", [1, SPECTATOR])
def test_deployment_sends_only_that_it_is_done(viewer):
    streams = []
    for cards in ("KD QD JD 10D 9D 8D 7D", "2C 5H 3C 4C AC 6C 7C"):
        moves = [f"deploy {lane} {card}" for lane, card in enumerate(cards.split()[:4], 1)]
        streams.append(sent(dealt((cards, "AS 2S 3S 4S 5S 6S 7S")), viewer, moves, seat=0))
    assert streams[0] == streams[1]
    assert len(streams[0]) == 2


def test_face_down_combat_power():
    assert_alike(
        ("5C - - -", "7S - - -"),
        0,
        "2H",
        ("KD QD 2D", ["attack 1 1", "power KD", "power QD"]),
        ("AC 2C 9H", ["attack 1 1", "power 2C", "power AC"]),
    )


@pytest.mark.parametrize("royal", ["JC", "KC"])
def test_whether_an_attackers_hand_fits_a_jack_or_a_king(royal):
    moves = ["attack 1 1", "power 2D", *(["commit"] if royal == "KC" else [])]
    assert_alike((f"5C {royal} - -", "7C - - -"), 0, "2H", ("2D 9C", moves), ("2D 9S", moves))


@pytest.mark.parametrize("royal", ["JC", "KC"])
def test_whether_a_defenders_hand_fits_a_jack_or_a_king(royal):
    moves = ["attack 1 1", "power 2H", "power 2D", *(["commit"] if royal == "KC" else [])]
    assert_alike(("7C - - -", f"5C {royal} - -"), 1, "2H", ("2D 9C", moves), ("2D 9S", moves))


def test_whether_the_hand_fits_an_arrow_before_or_after_the_attack():
    lines = ("KH 2C 3C 4C", "7S - - 9S")
    before = ["attack 1 1", "power 2D", "rout"]
    assert_alike(lines, 0, "2H", ("2D 3S", before), ("2D 3D", before))
    streams = []
    for cards in ("2D 3S", "2D 3D"):
        battle = position(lines, (cards, "2H"))
        play(battle, *before)
        streams.append(sent(battle, 1, ["done"]))
    assert streams[0] == streams[1]


@pytest.mark.parametrize(
    ("lines", "before", "steps", "viewer"),
    [
        (("5C KC - -", "7S - - -"), [], ["power 2D", "king 9C"], 1),
        (("7S - - -", "5C KC - -"), ["power 2D"], ["power 2H", "power 8C"], 0),
    ],
)
def test_laying_a_card_sends_others_nothing_until_the_seat_commits(lines, before, steps, viewer):
    for watcher in (viewer, SPECTATOR):
        battle = position(lines, ("2D 9C 3D", "2H 8C 3H"))
        play(battle, "attack 1 1", *before)
        assert len(sent(battle, watcher, steps)) == 1


def test_only_the_drawer_learns_the_cards_drawn():
    streams = {0: [], 1: [], SPECTATOR: []}
    for viewer, seen in streams.items():
        for top in ("KD", "2H"):
            battle = position(("5C 6C 7C 8C", "- - - -"), ("2D 3D 4D 5D 6D 7D", "AS"), draw=top)
            seen.append(sent(battle, viewer, ["done"]))
    assert [first == second for first, second in streams.values()] == [False, True, True]
