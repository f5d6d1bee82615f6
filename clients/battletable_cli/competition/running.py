"""Plays a match's games with a progress bar, keeps each as it ends, and stops at Ctrl-C."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from battletable_ai.arena.match import FinishedGame, Match, ScheduledGame
from battletable_ai.arena.workers import run_locally, run_on_cluster
from battletable_bot.idle_bots import stop_idle
from battletable_cli.competition.game_files import save_game, unsaved_lines
from battletable_cli.competition.results_file import ResultsFile
from battletable_cli.errors import CommandError
from battletable_cli.harness.program_entrant import ProgramEntrant

RESULTS_NAME = "results.jsonl"
#: As a shell reports a command that Ctrl-C ended.
INTERRUPTED_STATUS = 130


@dataclass
class Run:
    match: Match
    workers: int | None
    scheduler: str | None
    #: The folder for records and logs.
    records: Path | None
    results: ResultsFile | None = None
    finished: list[FinishedGame] = field(default_factory=list)
    interrupted: bool = False

    def __post_init__(self) -> None:
        if self.scheduler is not None and self.workers is not None:
            raise CommandError("--workers is for this machine, so it does not go with --scheduler.")
        if self.scheduler is not None and self._has_program():
            raise CommandError("A program runs only on this machine, so not with --scheduler.")
        if self.records is not None:
            self.keep_results_in(self.records / RESULTS_NAME)

    def keep_results_in(self, path: Path) -> None:
        with _saving(path.parent):
            self.results = ResultsFile(path, self.match)

    def resume(self, schedule: Sequence[ScheduledGame]) -> list[ScheduledGame]:
        """Take in the games that were played before, and give the rest."""
        assert self.results is not None
        with _saving(self.results.path.parent):
            self.finished += self.results.played(schedule)
        played = {game.scheduled for game in self.finished}
        return [scheduled for scheduled in schedule if scheduled not in played]

    def play(
        self,
        games: Sequence[ScheduledGame],
        wanted: Callable[[Iterable[FinishedGame]], Iterable[FinishedGame]] = iter,
    ) -> None:
        """The bar is on standard error, and only in a terminal, so that the result can be piped."""
        progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            disable=not sys.stderr.isatty(),
        )
        before = len(self.finished)
        bar = progress.add_task("Playing", total=before + len(games), completed=before)
        failures_shown: set[object] = set()
        try:
            with closing(self._start(games)) as running, progress:
                for game in wanted(running):
                    self._keep(game, failures_shown)
                    progress.advance(bar)
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            stop_idle()

    def _start(self, games: Sequence[ScheduledGame]) -> Generator[FinishedGame]:
        if self._has_program():
            from battletable_cli.harness.referee import play_scheduled
        else:
            from battletable_ai.arena.referee import play_scheduled

        if self.scheduler is None:
            return run_locally(self.match, play_scheduled, self.workers, games)
        return run_on_cluster(self.match, play_scheduled, self.scheduler, games, stop_idle)

    def _keep(self, game: FinishedGame, failures_shown: set[object]) -> None:
        if self.records is None and (lines := unsaved_lines(self.match, game, failures_shown)):
            print("\n".join(lines), file=sys.stderr)
        if self.results is not None:
            with _saving(self.results.path.parent):
                record = save_game(self.match, game, self.records).name if self.records else None
                self.results.add(game, record)
        forfeits = tuple(replace(forfeit, trace="") for forfeit in game.forfeits)
        self.finished.append(FinishedGame(game.scheduled, game.winner, forfeits))

    def _has_program(self) -> bool:
        return any(isinstance(entrant, ProgramEntrant) for entrant in self.match.entrants)


@contextmanager
def _saving(folder: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise CommandError(f"Cannot save games in {folder}: it is not a folder.") from None
    except OSError as error:
        raise CommandError(f"Cannot save games in {folder}: {error.strerror}.") from None
