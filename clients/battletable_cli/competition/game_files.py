"""What is kept of one game besides its result: its record, and its bots' output and failures."""

import itertools
from pathlib import Path

from battletable_ai.arena.match import FinishedGame, Match
from battletable_cli.output import safe_lines


def save_game(match: Match, game: FinishedGame, folder: Path) -> Path:
    """Gives the record's path. Never overwrites a file. Raises `OSError`."""
    stem = f"deal-{game.scheduled.deal + 1:04}-{game.scheduled.rotation + 1}"
    stems = itertools.chain([stem], (f"{stem}-run-{run}" for run in itertools.count(2)))
    path = next(path for stem in stems if not (path := folder / f"{stem}.txt").exists())
    path.write_bytes(game.record.encode())
    if lines := _log(match, game, path):
        path.with_suffix(".log").write_text("\n".join([*lines, ""]), "utf-8", "replace")
    return path


def unsaved_lines(match: Match, game: FinishedGame, seen: set[object]) -> list[str]:
    """For the terminal: what the bots printed, and each failure that has not been `seen`."""
    lines = [
        f"[{_name_at(match, game, seat)}] {line}"
        for seat, text in game.output
        for line in text.splitlines()
    ]
    for forfeit in game.forfeits:
        if (
            forfeit.trace
            and (kind := (forfeit.entrant, *forfeit.trace.splitlines()[:-1])) not in seen
        ):
            seen.add(kind)
            name = _name_at(match, game, forfeit.seat)
            lines.append(f"{name} forfeited in deal {game.scheduled.deal + 1}: {forfeit.reason}")
            lines += forfeit.trace.splitlines()
    return safe_lines("\n".join(lines))


def _log(match: Match, game: FinishedGame, record: Path) -> list[str]:
    lines = []
    for forfeit in game.forfeits:
        seat = forfeit.seat
        lines += [f"Seat {seat}, {_name_at(match, game, seat)}, forfeited: {forfeit.reason}"]
        lines += forfeit.trace.splitlines()
        if forfeit.decision is not None:
            call = f"recorded_decisions({record.as_posix()!r}, seat={seat})[{forfeit.decision}]"
            lines += ["To be asked the same again:", f"  view, prompt, _ = {call}"]
        lines.append("")
    for seat, text in game.output:
        lines += [f"Seat {seat}, {_name_at(match, game, seat)}, printed:", text]
    return lines


def _name_at(match: Match, game: FinishedGame, seat: int) -> str:
    return match.entrants[game.scheduled.entrant_at(seat)].name
