"""The coach of The Battle of Red Cliffs."""

from battletable_coach.game_coach import GameCoach
from battletable_coach.red_cliffs.reasons import describe

GAME_COACH = GameCoach(describe=describe)
