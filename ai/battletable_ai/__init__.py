"""Search, policies and the arena. It uses no network.

This package is internal, and may change in any version. To write a bot, use `battletable_bot`.
"""

from battletable_ai.analysis import Estimate, analyse
from battletable_ai.bots import choose
from battletable_ai.levels import LEVELS, Budget, check_level, usual_seconds

__all__ = ["LEVELS", "Budget", "Estimate", "analyse", "check_level", "choose", "usual_seconds"]
