"""Plays one game in this process, and shows each seat only its own views and events."""

from battletable_ai.arena.match import Fixture, Match, Outcome, derive_seed
from battletable_ai.arena.players import ForfeitError
from battletable_games.chance_sources import SeededChance
from battletable_games.decision import Decision
from battletable_games.registry import find_game
from battletable_games.state import Event, State, events_for


def play_fixture(match: Match, fixture: Fixture) -> Outcome:
    return play_to_end(match, fixture)[0]


def play_to_end(match: Match, fixture: Fixture) -> tuple[Outcome, State]:
    game = find_game(match.game_id)
    state = game.new_state(match.setup())
    chance = SeededChance(fixture.seed)
    seats = range(state.seats)
    players = [fixture.players[state.side_of(seat)] for seat in seats]
    choosers = [
        match.players[players[seat]].sit(seat, derive_seed(fixture.seed, seat), state)
        for seat in seats
    ]
    histories: list[list[Event]] = [[] for _ in seats]
    while not state.is_over():
        if state.can_advance():
            notices = state.proceed(chance)
        else:
            seat = state.owing()[0]
            decision = Decision(game, state.view(seat), tuple(histories[seat]), state.moves(seat))
            try:
                move = choosers[seat](decision)
            except ForfeitError as error:
                return forfeit(fixture, players[seat], str(error)), state
            notices = state.play(seat, move, chance)
        for viewer in seats:
            histories[viewer] += events_for(viewer, notices)
    winners = state.winners()
    return Outcome(fixture, players[winners[0]] if winners else None), state


def forfeit(fixture: Fixture, player: int, reason: str) -> Outcome:
    others = [other for other in fixture.players if other != player]
    return Outcome(fixture, others[0] if len(others) == 1 else None, (player, reason))
