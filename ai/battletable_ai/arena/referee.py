"""Plays one game in this process, and shows each seat only its own views and events."""

from battletable_ai.arena.match import Fixture, Match, Outcome, derive_seed
from battletable_ai.arena.players import ForfeitError
from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import Playthrough
from battletable_games.registry import find_game
from battletable_games.state import State


def play_fixture(match: Match, fixture: Fixture) -> Outcome:
    return play_to_end(match, fixture)[0]


def play_to_end(match: Match, fixture: Fixture) -> tuple[Outcome, State]:
    game = find_game(match.game_id)
    state = game.new_state(match.setup())
    playthrough = Playthrough(game, state, SeededChance(fixture.seed))
    seats = range(state.seats)
    players = [fixture.players[state.side_of(seat)] for seat in seats]
    choosers = [
        match.players[players[seat]].sit(seat, derive_seed(fixture.seed, seat), state)
        for seat in seats
    ]
    while (seat := playthrough.next_seat()) is not None:
        try:
            move = choosers[seat](playthrough.decision(seat))
        except ForfeitError as error:
            return forfeit(fixture, players[seat], str(error)), state
        playthrough.play(seat, move)
    winners = state.winners()
    return Outcome(fixture, players[winners[0]] if winners else None), state


def forfeit(fixture: Fixture, player: int, reason: str) -> Outcome:
    others = [other for other in fixture.players if other != player]
    return Outcome(fixture, others[0] if len(others) == 1 else None, (player, reason))
