"""A line of JSON for each finished game: an index to read, and what a tournament resumes from."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from battletable_ai.arena.entrants import Entrant
from battletable_ai.arena.match import FinishedGame, Forfeit, Match, ScheduledGame
from battletable_bot.arena_entrant import FunctionEntrant
from battletable_cli.harness.program_entrant import ProgramEntrant


class ResultsFile:
    """Its methods raise `OSError`."""

    def __init__(self, path: Path, match: Match) -> None:
        self.path = path
        self._match = match
        self._terms = version("battletable"), match.game_id, match.team_size, match.rules
        self._entrants = [_fingerprint(entrant) for entrant in match.entrants]
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            if file.read() not in (b"", b"\n"):
                file.write(b"\n")  # The last run ended in the middle of a line.

    def add(self, game: FinishedGame, record: str | None) -> None:
        scheduled, names = game.scheduled, [entrant.name for entrant in self._match.entrants]
        line = {
            "deal": scheduled.deal + 1,
            "players": [names[entrant] for entrant in scheduled.entrants],
            "winner": None if game.winner is None else names[game.winner],
            "forfeits": {names[forfeit.entrant]: forfeit.reason for forfeit in game.forfeits},
            "record": record,
            "key": self._key(scheduled),
        }
        with self.path.open("a", encoding="utf-8") as file:
            file.write(f"{json.dumps(line)}\n")

    def played(self, schedule: Iterable[ScheduledGame]) -> Iterator[FinishedGame]:
        """Those that it holds, of the same deal and the same code. Names must be unique."""
        lines: dict[str, Any] = {}
        for text in self.path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
            with suppress(ValueError, KeyError, TypeError):
                line = json.loads(text)
                lines[line["key"]] = line["winner"], dict(line["forfeits"])
        for scheduled in schedule if lines else ():
            if (found := lines.get(self._key(scheduled))) is not None:
                winner, reasons = found
                index = {self._match.entrants[each].name: each for each in scheduled.entrants}
                forfeits = (
                    Forfeit(index[name], reasons[name]) for name in index if name in reasons
                )
                yield FinishedGame(scheduled, index.get(winner), tuple(forfeits))

    def _key(self, scheduled: ScheduledGame) -> str:
        return digest(self._terms, scheduled.seed, [self._entrants[n] for n in scheduled.entrants])


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _fingerprint(entrant: Entrant) -> str:
    """Changes with the entrant's code, as far as that can be told, and not with its folder."""
    if isinstance(entrant, FunctionEntrant):
        how: object = entrant.file.name, entrant.file.patience
        files = entrant.sources
    elif isinstance(entrant, ProgramEntrant):
        how, files = entrant, entrant.command
    else:
        how, files = entrant, ()
    contents = []
    for name in files:
        with suppress(OSError):
            if Path(name).is_file():
                with Path(name).open("rb") as file:
                    contents.append(hashlib.file_digest(file, "blake2b").digest())
    return digest(entrant.name, how, contents)
