"""Learning environments, and their encoding for use at a table; see docs/simulator.md."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ModuleNotFoundError(
        "battletable_bot.rl needs the `rl` extra. In the checkout, run: pip install '.[rl]'",
        name="pettingzoo",
    )

from battletable_bot.rl.environment import env
from battletable_bot.rl.question import choose_with, observe

__all__ = ["choose_with", "env", "observe"]
