"""Headless bots. The names below are the Python API for writing one; see docs/python-bots.md."""

from battletable.v1.update_pb2 import Prompt, PromptOption
from battletable_ai.search.simulation import Option
from battletable_bot.api import BotError, play
from battletable_bot.recorded import recorded_decisions
from battletable_bot.view import View
from battletable_bot.world import World

__all__ = [
    "BotError",
    "Option",
    "Prompt",
    "PromptOption",
    "View",
    "World",
    "play",
    "recorded_decisions",
]
