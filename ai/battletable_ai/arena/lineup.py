"""Who plays each seat of one game, who stands in after a forfeit, and who has then won."""

from dataclasses import replace
from datetime import UTC, datetime

from battletable_ai.arena.entrants import Chooser, ForfeitError, OutsideChooser
from battletable_ai.arena.match import FinishedGame, Forfeit, Match, ScheduledGame
from battletable_ai.arena.recording import RecordedPlaythrough, decisions_in
from battletable_ai.bots import choose
from battletable_games.decision import Decision
from battletable_games.plain_text import clean_text
from battletable_games.playthrough import Playthrough
from battletable_games.records.record import Mover, Record
from battletable_games.records.text import format_record
from battletable_games.state import SPECTATOR

STAND_IN = "greedy"


class Lineup:
    """Close it however the game ends."""

    def __init__(self, match: Match, scheduled: ScheduledGame) -> None:
        self._match, self._scheduled = match, scheduled
        self._setup = match.setup()
        self._choosers: dict[int, Chooser] = {}
        #: By entrant, in the order in which they failed, with the decision if it is known.
        self._failures: dict[int, tuple[Forfeit, Decision | None]] = {}
        #: By seat.
        self.output: dict[int, str] = {}

    def choose(self, seat: int, decision: Decision) -> int:
        scheduled = self._scheduled
        if (entrant := scheduled.entrant_at(seat)) not in self._failures:
            try:
                if seat not in self._choosers:
                    sit = self._match.entrants[entrant].sit
                    self._choosers[seat] = sit(seat, scheduled.seed_for(seat), self._setup.shape)
                return self._choosers[seat](decision)
            except ForfeitError as error:
                self.forfeit(seat, error, decision)
        return choose(STAND_IN, decision, 0)

    def forfeit(self, seat: int, error: ForfeitError, decision: Decision | None = None) -> None:
        entrant = self._scheduled.entrant_at(seat)
        forfeit = Forfeit(entrant, str(error), seat, error.trace)
        self._failures.setdefault(entrant, (forfeit, decision))

    def finish(self, ended: Playthrough) -> FinishedGame:
        scheduled, seats = self._scheduled, range(self._setup.shape.seats)
        record = None
        if self._match.recorded and isinstance(ended, RecordedPlaythrough):
            record = self._record(ended)
        forfeits = [_placed(*failure, record) for failure in self._failures.values()]
        if record is not None:
            for forfeit in forfeits:
                record = _with_stand_in(record, forfeit)
        if len(forfeits) == len(scheduled.entrants):
            late = forfeits.pop()
            self.output[late.seat] = (
                f"{self.output.get(late.seat, '')}"
                f"It failed too, but had won by then:\n{late.trace or late.reason}\n"
            )
        winner = self._winner(ended, {forfeit.entrant for forfeit in forfeits})
        winners = [seat for seat in seats if scheduled.entrant_at(seat) == winner]
        for seat, chooser in self._choosers.items():
            failed = scheduled.entrant_at(seat) in self._failures
            if isinstance(chooser, OutsideChooser) and not failed:
                chooser.game_over(ended.decision(seat), winners)
        self.close()
        return FinishedGame(
            scheduled,
            winner,
            tuple(forfeits),
            tuple((seat, text) for seat, text in sorted(self.output.items()) if text),
            "" if record is None else format_record(record),
        )

    def close(self) -> None:
        while self._choosers:
            seat, chooser = self._choosers.popitem()
            if isinstance(chooser, OutsideChooser):
                self.output[seat] = chooser.leave() + self.output.get(seat, "")

    def _winner(self, ended: Playthrough, forfeited: set[int]) -> int | None:
        entrants = self._scheduled.entrants
        left = [entrant for entrant in entrants if entrant not in forfeited]
        if len(left) == 1:
            return left[0]
        winners = ended.state.winners()
        winner = self._scheduled.entrant_at(winners[0]) if winners else None
        if winner not in forfeited:
            return winner
        scores = dict(
            zip(entrants, ended.game.side_scores(ended.state.view(SPECTATOR)), strict=True)
        )
        best, second = sorted(left, key=scores.__getitem__, reverse=True)[:2]
        return best if scores[best] > scores[second] else None

    def _record(self, ended: RecordedPlaythrough) -> Record:
        scheduled, seats = self._scheduled, range(self._setup.shape.seats)
        entrants = (self._match.entrants[scheduled.entrant_at(seat)] for seat in seats)
        return Record(
            game=ended.game,
            setup=self._setup,
            names=tuple(clean_text(entrant.name, 100) for entrant in entrants),
            steps=tuple(ended.steps),
            winners=tuple(ended.state.winners()),
            table_id="",
            title=f"Deal {scheduled.deal + 1} of seed {self._match.seed}",
            finished=datetime.now(UTC).replace(microsecond=0),
        )


def _placed(forfeit: Forfeit, failed: Decision | None, record: Record | None) -> Forfeit:
    """Counting would not do: through a server, a seat also answers prompts that then lapse."""
    if failed is not None and record is not None:
        for place, (decision, _) in enumerate(decisions_in(record, forfeit.seat)):
            if len(decision.history) >= len(failed.history) and decision.moves == failed.moves:
                return replace(forfeit, decision=place)
    return forfeit


def _with_stand_in(record: Record, forfeit: Forfeit) -> Record:
    """Marks the side's moves from the failed decision on, or its names if that is not known."""
    shape, names = record.setup.shape, record.names
    seats = range(forfeit.seat % shape.sides, shape.seats, shape.sides)
    if forfeit.decision is None:
        marked = (
            f"{name} (then a stand-in)" if n in seats else name for n, name in enumerate(names)
        )
        return replace(record, names=tuple(marked))
    own = [index for index, step in enumerate(record.steps) if step.seat == forfeit.seat]
    stand_in = Mover(f"{names[forfeit.seat]}'s stand-in", stand_in=True)
    later = range(own[forfeit.decision], len(record.steps))
    movers = {index: stand_in for index in later if record.steps[index].seat in seats}
    return replace(record, other_movers={**record.other_movers, **movers})
