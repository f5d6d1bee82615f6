"""Plays one game in this process, and shows each seat only its own views and events."""

from battletable_ai.arena.entrants import ForfeitError
from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import Playthrough
from battletable_games.registry import find_game


def play_scheduled(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    return play_to_end(match, scheduled, new_playthrough(match, scheduled))


def new_playthrough(match: Match, scheduled: ScheduledGame) -> Playthrough:
    game = find_game(match.game_id)
    return Playthrough(game, game.new_state(match.setup()), SeededChance(scheduled.seed))


def play_to_end(match: Match, scheduled: ScheduledGame, playthrough: Playthrough) -> FinishedGame:
    shape = match.setup().shape
    choosers = [
        match.entrants[scheduled.entrant_at(seat)].sit(seat, scheduled.seed_for(seat), shape)
        for seat in range(shape.seats)
    ]
    while (seat := playthrough.next_seat()) is not None:
        try:
            move = choosers[seat](playthrough.decision(seat))
        except ForfeitError as error:
            return scheduled.forfeited_by(seat, str(error))
        playthrough.play(seat, move)
    return scheduled.won_by(playthrough.state.winners())
