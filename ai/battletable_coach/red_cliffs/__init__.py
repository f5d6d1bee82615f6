"""The coach of The Battle of Red Cliffs."""

from battletable_coach.game_coach import GameCoach
from battletable_coach.red_cliffs.facts import facts
from battletable_coach.red_cliffs.lessons import LESSONS
from battletable_coach.red_cliffs.reasons import describe
from battletable_games.red_cliffs.words.guide import guide

GAME_COACH = GameCoach(describe=describe, facts=facts, guide=guide, lessons=LESSONS)
