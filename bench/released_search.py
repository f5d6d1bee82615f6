"""Runs on release 1.0.0, and answers each line of input with the move that its `hard` makes.

A line has the game, the milliseconds, a seed and a whole update. The answer is an option's index.
"""

import sys
import time

from battletable.v1.update_pb2 import Update
from battletable_ai.bots import choose_within
from battletable_ai.levels import Budget
from battletable_games.decision import read_decision  # type: ignore[attr-defined]
from battletable_games.registry import find_game

for line in sys.stdin:
    game, milliseconds, seed, update = line.split()
    decision = read_decision(find_game(game), Update.FromString(bytes.fromhex(update)))
    budget = Budget(10**9, int(milliseconds) / 1000, time.thread_time)
    print(decision.moves.index(choose_within("hard", decision, int(seed), budget)), flush=True)
