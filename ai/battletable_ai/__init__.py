"""Search, policies and the arena. Knows no network."""

from battletable_ai.analysis import Estimate, analyse
from battletable_ai.bots import choose
from battletable_ai.levels import LEVELS, Budget, check_level, usual_seconds

__all__ = ["LEVELS", "Budget", "Estimate", "analyse", "check_level", "choose", "usual_seconds"]
