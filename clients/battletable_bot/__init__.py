"""Headless bots. The names below are the Python API for writing one; see docs/python-bots.md."""

from battletable.v1.update_pb2 import Prompt, PromptOption
from battletable_bot.api import BotError, play
from battletable_bot.view import View

__all__ = ["BotError", "Prompt", "PromptOption", "View", "play"]
