"""The coach of The Battle Of…"""

from battletable_coach.battle_of.facts import facts
from battletable_coach.battle_of.lessons import LESSONS
from battletable_coach.battle_of.reasons import describe
from battletable_coach.game_coach import GameCoach
from battletable_games.battle_of.words.guide import guide

GAME_COACH = GameCoach(describe=describe, facts=facts, guide=guide, lessons=LESSONS)
