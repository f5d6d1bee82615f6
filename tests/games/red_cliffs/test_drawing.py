from battletable_games.red_cliffs.engine import events
from battletable_games.red_cliffs.engine.cards import EVENT, PILE_A
from battletable_games.red_cliffs.position import position
from battletable_games.state import SPECTATOR, events_for
from tests.support.red_cliffs import card_with, cards, piles, play, rules, told


def about_to_draw(*, trash="", draw="", **where):
    """Seat 0's Draw step comes next, and no cards but those named are in the game."""
    state = position("R1", "R2", peng=True, **where)
    state.trash.become(cards(trash))
    state.draw_pile.become(cards(draw))
    return state


def test_rc_9_an_empty_draw_pile_is_made_from_the_trash():
    state = about_to_draw(trash="B1 B2 B3 B4 B5 B6 B7 B8 B9", a="R0", b="G1 G2")
    notices = play(state, "go")
    assert told(notices, events.Reshuffled) == [events.Reshuffled(9, ())]
    assert (len(state.hands[0]), len(state.draw_pile), state.trash) == (2, 8, [])
    assert state.draw_pile != sorted(state.draw_pile)
    assert piles(state) == ("R0", "G1 G2", "")


def test_rc_9_the_trash_waits_until_a_card_is_needed():
    state = about_to_draw(trash="B1 B2", draw="B3")
    play(state, "go")
    assert (state.draw_pile, state.trash) == ([], cards("B1 B2"))


def test_rc_10_without_a_trash_the_buried_discards_are_shuffled_in():
    state = about_to_draw(a="R0 TZQ", b="G1 G2", c="B1 B2 B3")
    notices = play(state, "go")
    assert piles(state) == ("", "G2", "B3")
    assert sorted([*state.draw_pile, *state.hands[0]]) == cards("R1 R0 TZQ G1 B1 B2")
    assert sorted(told(notices, events.Reshuffled)[0].pile_cards) == cards("R0 TZQ G1 B1 B2")


def test_rc_10_a_trash_of_only_the_event_is_shuffled_in_with_them():
    state = about_to_draw(trash="Event", a="R0 B0 G0")
    assert told(play(state, "go"), events.Reshuffled)[0].size == 4
    assert len(state.hands[0]) == 2


def test_rc_10_with_no_card_but_the_event_nothing_is_drawn():
    state = about_to_draw(trash="Event", b="G2", c="B3")
    notices = play(state, "go")
    assert (state.hands[0], state.trash, piles(state)) == (cards("R1"), [EVENT], ("", "G2", "B3"))
    assert events_for(0, notices) == [events.Drew(0, 0, (), events.DrawReason.DRAW)]


def test_rc_11_the_piles_are_open_to_all_and_the_trash_is_a_number():
    view = position("", "", a="R0 TZQ", b="G1 G2", c="B3", trash="R5 R6").view(SPECTATOR)
    assert (piles(view), view.trash_size) == (("R0 TZQ", "G1 G2", "B3"), 2)


def test_rc_19_the_active_player_draws_one_card():
    state = position("R1", "R2", draw="B5 B6", active_seat=1, peng=True)
    play(state, "go")
    assert state.hands == [cards("R1"), cards("R2 B5")]


def test_extra_draw_adds_to_the_draw_step():
    state = position("R1", "R2", draw="B5 B6 B7", peng=True, commands={0: card_with(extra_draw=2)})
    play(state, "go")
    assert state.hands[0] == cards("R1 B5 B6 B7")


def test_rc_28_the_event_is_replaced_then_resolved_then_trashed():
    state = position("R1", "R2", a="R0", b="G1 G2", c="B3", draw="Event B5", peng=True)
    notices = play(state, "go")
    assert (state.hands[0], piles(state)) == (cards("R1 B5"), ("R0", "", ""))
    assert state.trash == [*cards("G1 G2 B3"), EVENT]
    assert [type(event) for event in events_for(0, notices)] == [events.Drew, events.EventResolved]


def test_rc_28_the_event_is_not_in_the_reshuffle_that_replaces_it():
    state = about_to_draw(draw="Event", trash="B5", b="G1")
    play(state, "go")
    assert (state.hands[0], state.draw_pile) == (cards("R1 B5"), [])
    assert state.trash == cards("G1 Event")


def test_rc_28_a_refill_goes_on_after_the_event():
    state = position("R1 R2", "", draw="B1 Event B2 B3 B4 B9", b="G1")
    notices = play(state, "end")
    assert state.hands[0] == cards("R1 R2 B1 B2 B3 B4")
    drawn = [drew.cards for drew in told(notices, events.Drew, 0) if drew.seat == 0]
    assert drawn == [tuple(cards(text)) for text in ("B1", "B2", "B3 B4")]


def test_the_rules_say_which_piles_the_event_takes():
    only_a = rules(event_piles=(PILE_A,))
    state = position("", "", a="R0", b="G1", draw="Event", peng=True, rules=only_a)
    play(state, "go")
    assert piles(state) == ("", "G1", "")
