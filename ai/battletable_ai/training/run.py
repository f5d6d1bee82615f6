"""A training run: learn by self-play, match the result against the best so far, keep what wins."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

from battletable_ai.arena.standings import Rate, paired_rate
from battletable_ai.network import files
from battletable_ai.network.layers import random_layers
from battletable_ai.training.course import find_course
from battletable_ai.training.descent import Descent
from battletable_ai.training.lessons import Plan, compete, learn
from battletable_games.registry import find_game

#: Runs the calls, perhaps elsewhere, and gives their results in the same order.
RunTasks: TypeAlias = Callable[[Sequence[Callable[[], Any]]], Iterable[Any]]

_MATCHES = 5
_LESSONS_A_TASK = 50


@dataclass(frozen=True)
class Progress:
    games: int
    #: After a match: the wins against the best network so far, and whether that was replaced.
    rate: Rate | None = None
    kept: bool = False


class Run:
    """Goes on from its checkpoint, if the folder has one."""

    def __init__(self, plan: Plan, folder: Path, command: str) -> None:
        game, course, rules = find_game(plan.game_id), find_course(plan.game_id), plan.read_rules()
        self.file = folder / files.file_name(game, rules)
        self.checkpoint = self.file.with_suffix(".checkpoint")
        self.games = 0
        self._improved = False
        self._plan, self._command, self._sizes = plan, command, course.sizes
        self._step_games = plan.tasks * _LESSONS_A_TASK * course.lesson_games
        if self.checkpoint.exists():
            self._resume()
            return
        if plan.fresh:
            self._best = random_layers(self._sizes, plan.seed)
        else:
            present = files.own_file(game, rules, folder) or files.shipped_file(game)
            self._best = files.read_layers(present, self._sizes)
        self._descent = Descent.start(self._best)
        self._save()  # A folder that cannot be written should fail now.

    def steps(self, run_tasks: RunTasks) -> Iterator[Progress]:
        plan = self._plan
        while self.games < plan.games:
            start, stop = self.games, min(self.games + self._step_games, plan.games)
            tasks = [partial(learn, plan, self._descent, part) for part in self._parts(start, stop)]
            self._descent, self.games = Descent.mean(list(run_tasks(tasks))), stop
            match_due = _MATCHES * start // plan.games < _MATCHES * stop // plan.games
            progress = self._match(run_tasks) if match_due else Progress(stop)
            self._save()
            yield progress
        self.checkpoint.unlink()

    def _match(self, run_tasks: RunTasks) -> Progress:
        plan, new = self._plan, self._descent.layers
        deals = -(-plan.match_games // 2)
        parts = self._parts(self.games * deals, (self.games + 1) * deals)
        results = run_tasks([partial(compete, plan, new, self._best, part) for part in parts])
        rate = paired_rate([(wins, 2) for result in results for wins in result])
        # The run's later networks are mostly better than its earlier ones, by less than a match
        # can show. Only the one that it began with must be clearly beaten.
        kept = (rate.high if self._improved else rate.low) > 0.5
        if kept:
            self._best, self._improved = new, True
            files.write_layers(self.file, new, self._command)
        return Progress(self.games, rate, kept)

    def _parts(self, start: int, stop: int) -> list[range]:
        tasks = min(self._plan.tasks, stop - start)
        bounds = [start + (stop - start) * task // tasks for task in range(tasks + 1)]
        return [range(*pair) for pair in pairwise(bounds)]

    def _save(self) -> None:
        arrays = {"plan": repr(self._plan), "command": self._command, "games": self.games}
        arrays["improved"] = self._improved
        for name, layers in (vars(self._descent) | {"best": self._best}).items():
            arrays |= files.named(name, layers)
        files.write_arrays(self.checkpoint, arrays)

    def _resume(self) -> None:
        with files.opened(self.checkpoint) as arrays:
            if str(arrays["plan"]) != repr(self._plan):
                raise files.NetworkFileError(
                    f"{self.checkpoint} is from a run with other options. "
                    f"Delete it, or finish that run: {arrays['command']}"
                )
            self.games, self._improved = int(arrays["games"]), bool(arrays["improved"])
            self._best, *descent = (
                files.layers_in(arrays, name, self._sizes)
                for name in ("best", "layers", "slopes", "squares")
            )
            self._descent = Descent(*descent)
