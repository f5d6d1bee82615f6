"""Plays one game in this process, and shows each seat only its own views and events."""

from contextlib import closing

from battletable_ai.arena.lineup import Lineup
from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_ai.arena.recording import RecordedPlaythrough
from battletable_games.chance_sources import SeededChance
from battletable_games.playthrough import Playthrough
from battletable_games.registry import find_game


def play_scheduled(match: Match, scheduled: ScheduledGame) -> FinishedGame:
    return play_to_end(match, scheduled, new_playthrough(match, scheduled))


def new_playthrough(match: Match, scheduled: ScheduledGame) -> Playthrough:
    game, kind = find_game(match.game_id), RecordedPlaythrough if match.recorded else Playthrough
    return kind(game, game.new_state(match.setup()), SeededChance(scheduled.seed))


def play_to_end(match: Match, scheduled: ScheduledGame, playthrough: Playthrough) -> FinishedGame:
    with closing(Lineup(match, scheduled)) as lineup:
        while (seat := playthrough.next_seat()) is not None:
            playthrough.play(seat, lineup.choose(seat, playthrough.decision(seat)))
        return lineup.finish(playthrough)
