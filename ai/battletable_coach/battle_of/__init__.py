"""The coach of The Battle Of…"""

from battletable_coach.battle_of.reasons import describe
from battletable_coach.game_coach import GameCoach

GAME_COACH = GameCoach(describe=describe)
